// Up axes, zoom, and a framing that holds still while a model moves.
#include <limits>

#include "scene/shapes.hpp"

namespace lanegl::scene::test {
namespace {

using Catch::Contains;

Vector3 column(const Matrix4& matrix, int index) { return {matrix[0][index], matrix[1][index], matrix[2][index]}; }

void checkNear(const Vector3& found, const Vector3& expected) {
    for (size_t i = 0; i < 3; ++i) CHECK(found[i] == Approx(expected[i]).margin(1e-9));
}

// The square, which slides 6 along x in a second, and in another rises 3 and comes 2 nearer.
Scene slidingSquare() {
    Gltf gltf;
    gltf.show(gltf.square() + ",'material':" + gltf.unlit("", "'doubleSided':true"));
    const std::string times = gltf.floats(1, {0, 1, 2});
    gltf.add("animations", "'samplers':[{'input':" + times +
                               ",'output':" + gltf.floats(3, {0, 0, 0, 6, 0, 0, 6, 3, 2}) +
                               "}],'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]");
    const std::string file = gltf.glb();
    Scene scene;
    scene.add(ModelBytes{std::as_bytes(std::span(file))});
    return scene;
}

TEST_CASE("each up axis is at the top of the picture, and has its front", "[framing]") {
    struct Axes {
        UpAxis axis;
        Vector3 up, front;
    };
    using enum UpAxis;
    Scene scene;
    scene.add(square());
    for (const auto& [axis, up, front] : {Axes{X, {1, 0, 0}, {0, 0, 1}}, Axes{Y, {0, 1, 0}, {0, 0, 1}},
                                          Axes{Z, {0, 0, 1}, {0, -1, 0}}, Axes{MinusX, {-1, 0, 0}, {0, 0, 1}},
                                          Axes{MinusY, {0, -1, 0}, {0, 0, -1}}, Axes{MinusZ, {0, 0, -1}, {0, 1, 0}}}) {
        CAPTURE(axis);
        scene.setUpAxis(axis);
        const Orbit level{.azimuth = 0, .elevation = 0};
        for (const CalibratedCamera& camera : {shoot(scene, level).camera, scene.turntable(4, {64, 64}, level)[0]}) {
            checkNear(column(camera.pose, 1), up);
            checkNear(column(camera.pose, 2), front);
            // A mirrored camera would have its right on the other side.
            checkNear(column(camera.pose, 0), {up[1] * front[2] - up[2] * front[1], up[2] * front[0] - up[0] * front[2],
                                               up[0] * front[1] - up[1] * front[0]});
        }
    }
}

TEST_CASE("zoom lengthens the lens, and moves nothing", "[framing]") {
    Scene scene;
    scene.add(square());
    const Orbit plain{.orthographic = GENERATE(false, true),
                      .target = GENERATE(std::optional<Vector3>(), std::optional(Vector3{0.5, -0.5, 0}))};
    Orbit zoomed = plain;
    zoomed.zoom = 2.5;
    const auto camerasOf = [&](const Orbit& orbit) {
        return std::array{shoot(scene, orbit).camera, scene.turntable(3, {64, 48}, orbit)[1],
                          scene.sphereOfViews(3, {48, 64}, orbit)[2]};
    };
    const std::array before = camerasOf(plain), after = camerasOf(zoomed);
    for (size_t i = 0; i < before.size(); ++i) {
        CHECK(after[i].fx == Approx(2.5 * before[i].fx));
        CHECK(after[i].fy == Approx(2.5 * before[i].fy));
        CHECK(after[i].cx == Approx(before[i].cx));
        CHECK(after[i].pose == before[i].pose);
    }
    CHECK(std::ranges::equal(shoot(scene, zoomed).mask.values(), shoot(scene, after[0]).mask.values()));
}

TEST_CASE("a held framing is the same in every pose, and just contains them all", "[framing]") {
    Scene scene = slidingSquare();
    CHECK(scene.duration() == 2);
    const std::array times{0.0, 0.5, 1.0, 2.0};
    scene.holdFraming(times);
    CHECK(scene.transform(1) == identity);
    const Orbit orbit{.azimuth = GENERATE(0.0, 50.0, 200.0), .elevation = 25, .orthographic = GENERATE(false, true)};
    const CalibratedCamera first = shoot(scene, orbit).camera;
    int reach = 0;  // in pixels from the middle
    for (const double time : times) {
        scene.setTime(time);
        checkNear(scene.bounds().min, {-1, -1, 0});
        checkNear(scene.bounds().max, {7, 4, 2});
        const Frame frame = shoot(scene, orbit);
        CHECK_FALSE(frame.isBlank);
        CHECK(frame.camera.pose == first.pose);
        CHECK(frame.camera.fx == first.fx);
        for (int i = 0; i < 64 * 64; ++i)
            if (frame.mask.values()[i]) reach = std::max({reach, i % 64 - 31, 32 - i % 64, i / 64 - 31, 32 - i / 64});
    }
    CHECK(reach <= 29);  // nine tenths of 32
    CHECK(reach >= 27);
}

TEST_CASE("a turntable sees every held pose, until the hold ends", "[framing]") {
    Scene scene = slidingSquare();
    scene.holdFraming(std::array{0.0, 2.0});
    const std::vector<CalibratedCamera> cameras = scene.turntable(5, {64, 64});
    for (const CalibratedCamera& camera : cameras) {
        for (const Vector3& corner : {Vector3{-1, -1, 0}, Vector3{7, 4, 2}, Vector3{7, 2, 2}, Vector3{-1, 1, 0}}) {
            Vector3 seen{};
            for (int axis = 0; axis < 3; ++axis)
                for (int i = 0; i < 3; ++i) seen[axis] += camera.pose[i][axis] * (corner[i] - camera.pose[i][3]);
            CHECK(camera.fx * std::max(std::abs(seen[0]), std::abs(seen[1])) <= -seen[2] * 32 * 0.9001);
        }
    }
    if (GENERATE(false, true))
        scene.holdFraming({});
    else
        scene.remove(scene.add(square()));
    checkNear(scene.bounds().max, {1, 1, 0});
}

TEST_CASE("options that are out of range are refused by name", "[framing]") {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    Scene scene;
    scene.add(square());
    CHECK_THROWS_WITH(scene.render({.supersample = 0}), Contains("supersample must be from 1 to 8"));
    CHECK_THROWS_WITH(scene.render({.size = Size{8, 2049}, .supersample = 8}), Contains("is 64x16392"));
    CHECK_THROWS_WITH(scene.render({.look = {.exposure = nan}}), Contains("exposure"));
    CHECK_THROWS_WITH(scene.render({.look = {.environmentRotation = nan}}), Contains("rotation"));
    CHECK_THROWS_WITH(scene.render({.camera = Orbit{.zoom = nan}}), Contains("zoom"));
    CHECK_THROWS_WITH(scene.turntable(2, defaultSize, {.zoom = -1}), Contains("zoom"));
    CHECK_THROWS_WITH(scene.add("absent.glb", {.smoothAngle = nan}), Contains("smoothing angle"));
    CHECK_THROWS_AS(scene.holdFraming(std::array{0.0, nan}), std::invalid_argument);
}

}  // namespace
}  // namespace lanegl::scene::test
