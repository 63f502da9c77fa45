#include "solids.hpp"
#include "support/catch.hpp"
#include "swatch.hpp"

namespace lanegl::scene::test {
namespace {

// The picture with occlusion, and without.
std::pair<Picture, Picture> withAndWithout(Scene& scene, RenderOptions options) {
    options.shadow = false;
    options.occlusion = true;
    Picture occluded = scene.render(options).color;
    options.occlusion = false;
    return {std::move(occluded), scene.render(options).color};
}

// From above, the step's edge is between pixels 63 and 64, and its top is on the right.
Scene step(const MeshArrays& look = {}) {
    Scene scene;
    addBox(scene, {-3, 0, -3}, {3, 1, 3}, look);
    addBox(scene, {0, 1, -3}, {3, 1.5, 3}, look);
    return scene;
}

}  // namespace

TEST_CASE("nothing occludes a convex solid") {
    Scene scene;
    addBox(scene, {-1, 0, -1}, {1, 2, 1});
    const Orbit orbit{
        .azimuth = GENERATE(10.0, 30.0), .elevation = GENERATE(20.0, 70.0), .orthographic = GENERATE(false, true)};
    const auto [occluded, open] = withAndWithout(scene, {.size = Size{150, 101}, .camera = orbit});
    int worst = 0;
    for (size_t i = 0; i < open.values().size(); ++i)
        worst = std::max(worst, std::abs(open.values()[i] - occluded.values()[i]));
    CHECK(worst <= 2);
}

TEST_CASE("a step that is seen from above darkens the floor at its foot, and not its own top") {
    Scene scene = step();
    const auto [occluded, open] = withAndWithout(scene, topView());
    REQUIRE(open(62, 64) == open(66, 64));
    // A high wall hides half of the sky at its foot, which is 73% in sRGB.
    CHECK(double(occluded(63, 64)) / open(63, 64) == Approx(0.73).margin(0.1));
    for (int x = 20; x < 62; ++x) CHECK(occluded(x, 64) + 1 >= occluded(x + 2, 64));
    CHECK(occluded(24, 64) == open(24, 64));
    for (int x = 64; x < 100; ++x) CHECK(int(occluded(x, 64)) == Approx(open(x, 64)).margin(1));
}

TEST_CASE("occlusion leaves unlit surfaces and emission as they are") {
    Scene unlit = step({.unlit = true});
    const auto [occluded, open] = withAndWithout(unlit, topView());
    CHECK(std::ranges::equal(occluded.values(), open.values()));

    Gltf gltf;
    const std::string glowing =
        pbr("0,0,0", 0, 1) + ",'emissiveFactor':[0.5,0.5,0.5]" + extension("specular", "'specularFactor':0");
    showSwatch(gltf, glowing);
    showSwatch(gltf, glowing, "'translation':[0.5,0,0.2],'scale':[0.5,1,1]");
    Scene scene(gltf.save(Folder()));
    checkNear(pixelAt(withAndWithout(scene, frontView()).first, 19, 20), toneMapped(glm::dvec3(0.5)));
}

TEST_CASE("points without normals are shaded by their depths, except in datasets") {
    std::vector<float> points;
    for (int x = -48; x < 48; ++x)
        for (int z = -48; z < 48; ++z) points.insert(points.end(), {float(x) / 16, x < 0 ? 0 : 0.5f, float(z) / 16});
    Scene scene;
    scene.add(MeshArrays{.positions = points, .color = white});
    RenderOptions options = topView();
    options.background = GENERATE(Rgba8{}, Rgba8{0, 0, 0, 255});
    const Frame picture = scene.render(options);
    CHECK(picture.color(60, 64) < 225);
    CHECK(picture.color(70, 64) >= 254);
    CHECK(picture.color(24, 64) >= 254);
    options.passes.add(Pass::Mask);
    CHECK(scene.render(options).color(60, 64) == 255);
}

}  // namespace lanegl::scene::test
