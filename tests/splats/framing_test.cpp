#include "captures.hpp"

namespace lanegl::scene::test {
namespace {

// Small splats within 2 of the origin along each axis.
Capture object(size_t count) {
    Capture capture = randomCapture(count, 0);
    for (Gaussian& gaussian : capture) gaussian.scale = glm::dvec3(0.01);
    return capture;
}

template <class Move>
void addMoved(Capture& capture, size_t count, Move move) {
    for (Gaussian gaussian : randomCapture(count, 0, 7)) {
        gaussian.centre = move(gaussian.centre);
        capture.push_back(gaussian);
    }
}

int strongestAtBorder(const Picture& picture) {
    int strongest = 0;
    const int last = picture.size().width - 1;
    for (int i = 0; i <= last; ++i)
        strongest =
            std::max<int>({strongest, picture(i, 0, 3), picture(i, last, 3), picture(0, i, 3), picture(last, i, 3)});
    return strongest;
}

TEST_CASE("a single splat is framed whole, and fills much of the picture", "[splats]") {
    Scene scene = sceneOf({{.centre = {5, 6, 7}, .scale = GENERATE(glm::dvec3(30), glm::dvec3(0.002, 0.0005, 0.001))}});
    const Frame frame = scene.render({.size = Size{64, 64}, .background = clear});
    CHECK(strongestAtBorder(frame.color) <= 5);
    std::vector<int> acrossMiddle(64);
    for (int x = 0; x < 64; ++x) acrossMiddle[x] = frame.color(x, 32, 3);
    CHECK(std::ranges::count_if(acrossMiddle, [](int alpha) { return alpha > 0; }) > 32);
}

TEST_CASE("floaters and a sky do not count in the bounds", "[splats]") {
    Capture capture = object(GENERATE(300, 20'000));
    SECTION("floaters") {
        addMoved(capture, capture.size() / 50, [](glm::dvec3 point) { return point * 10.0 + 40.0; });
    }
    SECTION("a sky") {
        addMoved(capture, capture.size() / 3, [](glm::dvec3 point) { return 30.0 * glm::normalize(point); });
    }
    const Scene scene = sceneOf(capture);
    for (size_t axis = 0; axis < 3; ++axis) {
        CHECK(scene.bounds().min[axis] == Approx(-2).margin(0.1));
        CHECK(scene.bounds().max[axis] == Approx(2).margin(0.1));
    }
    CHECK(scene.warnings().empty());
}

TEST_CASE("a second object counts in the bounds", "[splats]") {
    Capture capture = object(600);
    addMoved(capture, 200, [](glm::dvec3 point) { return point + glm::dvec3(30, 0, 0); });
    CHECK(sceneOf(capture).bounds().max[0] > 31);
}

TEST_CASE("a place that thins out into the distance is framed by its middle", "[splats]") {
    Capture capture = object(1000);
    addMoved(capture, 600, [](glm::dvec3 point) { return point * std::pow(10.0, std::abs(point.y)); });
    const Bounds bounds = sceneOf(capture).bounds();
    CHECK(bounds.max[0] > 1.9);
    CHECK(bounds.max[0] < 5);
}

TEST_CASE("a sky between a turntable's camera and the object does not hide it", "[splats]") {
    Capture capture = object(2000);
    addMoved(capture, 500, [](glm::dvec3 point) { return 8.0 * glm::normalize(point); });
    for (size_t i = 0; i < capture.size(); ++i)
        capture[i] = {
            capture[i].centre, glm::dvec3(i < 2000 ? 0.15 : 0.7), {1, 0, 0, 0}, 0.9, {i < 2000, 0, i >= 2000}};
    Scene scene = sceneOf(capture);
    for (const Camera& camera : {Camera(Orbit()), Camera(scene.turntable(3, {32, 32})[1])})
        CHECK(scene.render({.size = Size{32, 32}, .camera = camera}).color(16, 16, 0) > 240);
}

}  // namespace
}  // namespace lanegl::scene::test
