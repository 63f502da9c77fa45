// KHR_texture_basisu, from the file to the picture.
#include <algorithm>

#include "looks/swatch.hpp"
#include "model_files/ktx2_file.hpp"
#include "support/catch.hpp"

namespace lanegl::scene::test {
namespace {

constexpr size_t side = 1024;
constexpr uint32_t red = 0xff0000c8, green = 0xff00c800, blue = 0xffc80000;

// Each level has one colour.
Ktx2File levelsOf(const std::vector<uint32_t>& colors) {
    Ktx2File file = uastcFile(side, side, {}, 0);
    for (const uint32_t color : colors)
        file.levels.push_back(solidUastcBlocks(side * side / 16 >> 2 * file.levels.size(), color));
    return file;
}

constexpr const char* unlit =
    "'extensions':{'KHR_materials_unlit':{}},'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}";

Gltf swatchOf(const Ktx2File& file, const std::string& material = unlit) {
    Gltf gltf;
    gltf.topLevel += ",'extensionsUsed':['KHR_texture_basisu'],'extensionsRequired':['KHR_texture_basisu']";
    gltf.add("images", "'name':'paint','mimeType':'image/ktx2','bufferView':" + gltf.view(file.bytes()));
    gltf.add("textures", "'extensions':{'KHR_texture_basisu':{'source':0}}");
    showSwatch(gltf, material);
    return gltf;
}

// At the middle of the square, so that it samples that level alone.
RenderOptions viewOfLevel(int level) {
    constexpr int pixels = 512;
    const double focal = double(side >> level) / 2;
    Matrix4 pose = identity;
    pose[2][3] = 1;
    return {.camera =
                CalibratedCamera{{pixels, pixels}, focal, focal, pixels / 2.0, pixels / 2.0, pose, Convention::OpenGL}};
}

TEST_CASE("a KTX2 texture shows its own levels and then those made from its last, in any order of views", "[ktx2]") {
    const std::string file = swatchOf(levelsOf({red, green, blue})).glb();
    const Rgba8 wanted[] = {{200, 0, 0, 255}, {0, 200, 0, 255}, {0, 0, 200, 255}};
    Scene scene;
    scene.add(ModelBytes{asFile(file)});
    for (const int level : GENERATE(std::vector{5, 2, 1, 0}, std::vector{0, 1, 2, 5}, std::vector{1, 5, 0, 2})) {
        CAPTURE(level);
        checkNear(pixelAt(scene.render(viewOfLevel(level)).color, 256, 256), wanted[std::min(level, 2)], 2);
    }
}

TEST_CASE("a KTX2 texture's first row is at the top, whatever its orientation says", "[ktx2]") {
    Ktx2File file = uastcFile(4, 8, {solidUastcBlocks(1, red) + solidUastcBlocks(1, blue)});
    const bool isFlipped = GENERATE(false, true);
    file.metadata["KTXorientation"] = isFlipped ? "ru" : "rd";
    const Folder folder;
    const Rendering drawn = renderModel(swatchOf(file).save(folder), frontView());
    checkNear(pixelAt(drawn.picture, 20, 11), {200, 0, 0, 255});
    checkNear(pixelAt(drawn.picture, 20, 29), {0, 0, 200, 255});
    REQUIRE(drawn.warnings.size() == (isFlipped ? 1 : 0));
    if (isFlipped) CHECK(drawn.warnings[0].ends_with("its KTXorientation is ignored, as glTF allows only rd"));
}

TEST_CASE("a KTX2 normal map of two channels is left out, with a warning", "[ktx2]") {
    const Folder folder;
    const Ktx2File file = uastcFile(4, 4, {solidUastcBlocks(1, 0x80808080)}, 5);
    const Rendering drawn = renderModel(swatchOf(file, "'normalTexture':{'index':0}").save(folder), frontView());
    REQUIRE(drawn.warnings.size() == 1);
    CHECK(drawn.warnings[0].ends_with("is left out: a normal map needs three channels"));
    CHECK(
        std::ranges::equal(drawn.picture.values(), renderModel(swatch("").save(folder), frontView()).picture.values()));
}

TEST_CASE("a KTX2 texture of another kind is reported as missing", "[ktx2]") {
    const Folder folder;
    const Rendering drawn = renderModel(swatchOf({4, 4, {""}, 145, 134}).save(folder), frontView());
    REQUIRE(drawn.missing.size() == 1);
    CHECK(drawn.missing[0].find("KTX2: BC7 is not supported") != std::string::npos);
}

}  // namespace
}  // namespace lanegl::scene::test
