#include "solids.hpp"
#include "support/catch.hpp"
#include "swatch.hpp"

namespace lanegl::scene::test {
namespace {

RenderOptions plain(RenderOptions options) {
    options.shadow = options.occlusion = false;
    return options;
}

Scene cube() {
    Scene scene;
    addBox(scene, {-1, 0, -1}, {1, 2, 1});
    return scene;
}

}  // namespace

TEST_CASE("a picture has a shadow and occlusion by default, and a dataset has neither") {
    Scene scene = cube();
    RenderOptions options{.size = Size{64, 64}};
    RenderOptions asked = options;
    asked.shadow = asked.occlusion = true;
    CHECK(haveSamePixels(scene.render(options), scene.render(asked)));
    CHECK_FALSE(haveSamePixels(scene.render(options), scene.render(plain(options))));

    SECTION("other passes") { options.passes.add(Pass::Depth); }
    SECTION("a clear background") { options.background = {}; }
    SECTION("a calibrated camera") { options.camera = scene.turntable(1, {64, 64})[0]; }
    SECTION("a fixed studio") { options.look.fixedStudio = true; }
    const Frame dataset = scene.render(options);
    CHECK(haveSamePixels(dataset, scene.render(plain(options))));
    options.shadow = true;
    const Frame shadowed = scene.render(options);
    CHECK_FALSE(haveSamePixels(dataset, shadowed));
    CHECK(std::ranges::equal(dataset.depth.values(), shadowed.depth.values()));
}

TEST_CASE("a shadow is darkest at the foot, alike on every side, and dies away") {
    const Frame frame = cube().render(topView());
    CHECK(frame.color(80, 64) < 180);
    for (int distance = 16; distance < 63; ++distance) {
        CAPTURE(distance);
        const int right = frame.color(64 + distance, 64);
        CHECK(frame.color(65 + distance, 64) >= right);
        for (const int other :
             {frame.color(63 - distance, 64), frame.color(64, 64 + distance), frame.color(64, 63 - distance)})
            CHECK(other == Approx(right).margin(4));
    }
    CHECK(pixelAt(frame.color, 104, 64) == white);
}

TEST_CASE("a shadow lies below what casts it, whichever axis is up") {
    const int axis = GENERATE(0, 1, 2), sign = GENERATE(1, -1);
    const int across = (axis + 1) % 3, along = (axis + 2) % 3;
    const auto point = [&](float a, float height, float b) {
        glm::vec3 result;
        result[across] = a, result[axis] = float(sign) * height, result[along] = b;
        return result;
    };
    Scene scene;
    scene.setUpAxis(UpAxis(axis + (sign < 0 ? 3 : 0)));
    // Three corners of a square have a post, so no turn or mirror of the shadows is right.
    for (const auto& [a, b] : {std::pair(2.0f, 2.0f), {-2.0f, 2.0f}, {2.0f, -1.0f}}) {
        const glm::vec3 first = point(a - 0.4f, 0, b - 0.4f), last = point(a + 0.4f, 1, b + 0.4f);
        addBox(scene, glm::min(first, last), glm::max(first, last));
    }
    const auto brightnessAt = [&](float a, float b) {
        const glm::vec3 eye = point(a, 9, b), target = point(a, 0, b);
        const LookAt camera{.eye = {eye.x, eye.y, eye.z}, .target = {target.x, target.y, target.z}, .fov = 1};
        return scene.render({.size = Size{33, 33}, .camera = camera, .background = white}).color(16, 16);
    };
    for (const auto& [a, b] : {std::pair(1.5f, 2.0f), {-1.5f, 2.0f}, {1.5f, -1.0f}}) CHECK(brightnessAt(a, b) < 215);
    CHECK(brightnessAt(-1.5f, -1) == 255);
}

TEST_CASE("a shadow follows a change, and does not depend on earlier frames") {
    const auto pair = [](double lift) {
        Scene scene;
        addBox(scene, {-3, 0, -1}, {-2, 2, 1});
        Matrix4 matrix = identity;
        matrix[1][3] = lift;
        scene.setTransform(addBox(scene, {1, 0, -1}, {2, 0.2, 1}), matrix);
        return scene;
    };
    Scene scene = pair(0);
    const int standing = scene.render(topView()).color(97, 64);
    scene.render({.size = Size{300, 200}});
    scene.setTransform(2, pair(1.5).transform(2));
    const Frame lifted = scene.render(topView());
    CHECK(lifted.color(97, 64) > standing + 20);
    CHECK(haveSamePixels(lifted, pair(1.5).render(topView())));
}

TEST_CASE("the ground is not seen from below, and the picture's border does not cut its shadow") {
    Scene scene = cube();
    RenderOptions options{
        .size = Size{64, 64}, .camera = Orbit{.elevation = -40}, .background = white, .occlusion = false};
    CHECK(haveSamePixels(scene.render(options), scene.render(plain(options))));
    options.camera = Orbit{.elevation = 60};
    const Frame frame = scene.render(options);
    for (int i = 0; i < 64; ++i) CHECK(std::min({frame.color(i, 63), frame.color(0, i), frame.color(63, i)}) >= 248);
}

TEST_CASE("a shadow that is asked for over a clear background is black, with an alpha") {
    RenderOptions options = topView();
    const int overWhite = cube().render(options).color(82, 64);
    options.background = {};
    options.shadow = true;
    checkNear(pixelAt(cube().render(options).color, 82, 64), {0, 0, 0, uint8_t(255 - overWhite)});
}

TEST_CASE("a model's own picture of a shadow casts none") {
    Scene scene = cube();
    addBox(scene, {2.5, 0, -1}, {3.5, 0, 1}, {.color = Rgba8{255, 255, 255, 100}, .unlit = true});
    CHECK(pixelAt(scene.render(topView()).color, 116, 64) == white);
}

TEST_CASE("a shadow alone leaves a picture blank, and a black model does not") {
    constexpr float corners[] = {-1, 0, -1, 1, 0, -1, 0, 0, 1};
    const bool facesUp = GENERATE(false, true);
    const uint32_t face[] = {0, facesUp ? 2U : 1U, facesUp ? 1U : 2U};
    Scene scene;
    scene.add(MeshArrays{
        .positions = corners, .faces = face, .color = Rgba8{0, 0, 0, 255}, .unlit = true, .doubleSided = false});
    const Frame frame = scene.render(topView());
    CHECK(frame.color(64, 64) < 128);
    CHECK(frame.isBlank == !facesUp);
}

}  // namespace lanegl::scene::test
