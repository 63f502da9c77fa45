#include <numeric>

#include "support/catch.hpp"
#include "swatch.hpp"

namespace lanegl::scene::test {
namespace {

constexpr int textureSide = 256;
constexpr double squareShare = 0.81;  // of a framed picture

Scene masked(const std::function<Rgba8(int x, int y)>& texelAt, const std::string& members = "",
             const std::string& sampler = "") {
    std::vector<Rgba8> texels;
    texels.reserve(size_t(textureSide) * textureSide);
    for (int i = 0; i < textureSide * textureSide; ++i) texels.push_back(texelAt(i % textureSide, i / textureSide));
    Gltf gltf;
    const std::string texture = gltf.texture(textureSide, texels, sampler);
    const std::string material =
        gltf.unlit("'baseColorTexture':{'index':" + texture + "}", "'alphaMode':'MASK'" + members);
    gltf.show(gltf.square("'TEXCOORD_0':" + gltf.uprightCoordinates()) + ",'material':" + material);
    return Scene(gltf.save(Folder()));
}

Frame draw(Scene& scene, int side) {
    RenderOptions options = frontView();
    options.size = Size{side, side};
    options.passes.add(Pass::Mask);
    return scene.render(options);
}

// Of the square, by the last channel.
template <size_t channels>
double coverageOf(const Image<uint8_t, channels>& image) {
    double sum = 0;
    for (size_t i = channels - 1; i < image.values().size(); i += channels) sum += image.values()[i];
    return sum / 255 / double(image.size().pixels()) / squareShare;
}

}  // namespace

TEST_CASE("a fence keeps its coverage and its colour at any size") {
    const int side = GENERATE(20, 60, 140, 220, 300, 700);
    const std::string sampler = GENERATE("", "'minFilter':9729");
    CAPTURE(side, sampler);
    const auto wires = [](int x, int y) {
        return x % 16 < 2 || y % 16 < 2 ? Rgba8{255, 0, 0, 255} : Rgba8{0, 0, 255, 0};
    };
    Scene scene = masked(wires, "", sampler);
    const Frame frame = draw(scene, side);
    constexpr double expected = 1 - (14.0 / 16) * (14.0 / 16);
    CHECK(coverageOf(frame.color) == Approx(expected).epsilon(0.12));
    // That pass has one sample in a pixel, and needs several for each wire.
    if (side > 100) CHECK(coverageOf(frame.mask) == Approx(expected).epsilon(0.15));
    if (side < 30) checkNear(pixelAt(frame.color, side / 2, side / 2), {255, 0, 0, uint8_t(255 * expected)}, 12);
}

TEST_CASE("a mask shows what reaches its cutoff, however soft its alpha is") {
    const int side = GENERATE(40, 200, 600);
    const double cutoff = GENERATE(0.0, 0.25, 0.9);
    CAPTURE(side, cutoff);
    const auto ramp = [](int x, int) { return Rgba8{255, 255, 255, uint8_t(x)}; };
    Scene scene = masked(ramp, ",'alphaCutoff':" + std::to_string(cutoff), "'wrapS':33071");
    const Frame frame = draw(scene, side);
    CHECK(coverageOf(frame.color) == Approx(1 - cutoff).margin(0.01));
    int partial = 0;
    for (int x = 0; x < side; ++x) partial += frame.color(x, side / 2, 3) % 255 != 0;
    CHECK(partial <= 4);
}

TEST_CASE("a fine mask is in front of what is behind it, in whatever order the file has them") {
    const std::string behind = GENERATE("'alphaMode':'MASK'", "'alphaMode':'BLEND'",
                                        "'extensions':{'KHR_materials_transmission':{'transmissionFactor':1}}");
    const bool comesFirst = GENERATE(false, true);
    CAPTURE(behind, comesFirst);
    std::vector<Rgba8> texels(size_t(textureSide) * textureSide, {255, 255, 255, 255});
    for (size_t i = 0; i < texels.size(); i += 4) texels[i][3] = 0;
    Gltf gltf;
    const std::string texture = "'baseColorTexture':{'index':" + gltf.texture(textureSide, texels, "") + "}";
    const std::string square = gltf.square("'TEXCOORD_0':" + gltf.uprightCoordinates()) + ",'material':";
    const std::string screen = square + gltf.unlit(texture + ",'baseColorFactor':[1,0,0,1]", "'alphaMode':'MASK'");
    if (comesFirst) gltf.show(screen);
    showSwatch(gltf,
               "'pbrMetallicRoughness':{" + texture + ",'baseColorFactor':[0,0,1,1],'metallicFactor':0}," + behind,
               "'translation':[0,0,-0.2]");
    if (!comesFirst) gltf.show(screen);
    Easel easel(frontView());
    easel.options.background = {0, 0, 0, 255};
    CHECK(easel.centreOf(gltf)[0] >= 0.75 * 255 - 2);
}

TEST_CASE("the edge that a mask cuts is smooth") {
    const auto slope = [](int x, int y) {
        return Rgba8{255, 255, 255, uint8_t(std::clamp(8 * (x - 112) - y / 2, 0, 255))};
    };
    Scene scene = masked(slope);
    const Frame frame = draw(scene, 400);
    // The alpha is a half at x = 128 + y / 16, so each row is a sixteenth of a pixel shorter than the last.
    const auto lengthOf = [&](int y) {
        double sum = 0;
        for (int x = 0; x < 400; ++x) sum += frame.color(x, y, 3) / 255.0;
        return sum;
    };
    for (int y = 100; y < 300; ++y) CHECK(lengthOf(y) == Approx(lengthOf(100) - (y - 100) / 16.0).margin(0.25));
}

}  // namespace lanegl::scene::test
