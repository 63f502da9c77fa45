#include <numbers>

#include "solids.hpp"
#include "support/catch.hpp"
#include "swatch.hpp"

namespace lanegl::scene::test {
namespace {

RenderOptions withEdges() {
    RenderOptions options = topView();
    options.shadow = options.occlusion = false;
    options.edges = true;
    return options;
}

// The middles of the dark lines that cross a row.
std::vector<int> linesAcross(const Frame& frame, int y) {
    std::vector<int> lines;
    for (int x = 0, start = 0; x < frame.color.size().width; ++x) {
        if (frame.color(x, y) < 225) continue;
        if (x > start) lines.push_back((start + x) / 2);
        start = x + 1;
    }
    return lines;
}

// A white tube of radius 2 along the z axis, whose faces are wound either way.
Scene tube(uint32_t sides, bool hasTwins) {
    std::vector<float> positions;
    std::vector<uint32_t> faces;
    for (uint32_t i = 0; i < sides; ++i) {
        const float angle = 2 * std::numbers::pi_v<float> * float(i) / float(sides);
        for (const float z : {-2.0f, 2.0f})
            positions.insert(positions.end(), {2 * std::cos(angle), 2 * std::sin(angle), z});
        const uint32_t a = 2 * i, b = 2 * ((i + 1) % sides);
        faces.insert(faces.end(), {a, b, a + 1, b, a + 1, b + 1});
        if (hasTwins) faces.insert(faces.end(), {b, a, a + 1, a + 1, b, b + 1});
    }
    Scene scene;
    scene.add(MeshArrays{.positions = positions, .faces = faces, .color = white, .unlit = true});
    return scene;
}

const MeshArrays paper{.color = white, .unlit = true};

}  // namespace

TEST_CASE("edges follow the creases that can be seen, and a wireframe every side") {
    Scene scene;
    addBox(scene, {-2, 1, -2}, {2, 2, 2}, paper);
    addBox(scene, {-1, 0, -3}, {3, 0.9, 3}, paper);
    RenderOptions options = withEdges();
    options.supersample = GENERATE(1, 3);
    CHECK(linesAcross(scene.render(options), 48) == std::vector{32, 96, 112});
    CHECK(linesAcross(scene.render(options), 104) == std::vector{48, 112});

    options.edges = false;
    options.wireframe = true;
    CHECK(linesAcross(scene.render(options), 48).size() == 4);  // with the top's diagonal
}

TEST_CASE("a thin cover hides the edges below it, through any lens") {
    Scene scene;
    addBox(scene, {-2, 0, -2}, {2, 0.004, 2}, paper);
    for (const float x : {-0.5f, 0.2f}) addBox(scene, {x, -0.2, -1}, {x + 0.3f, 0, 1}, paper);
    RenderOptions options = withEdges();
    options.size = Size{400, 400};
    options.camera = Orbit{.azimuth = 10, .elevation = GENERATE(20.0, 60.0), .fov = GENERATE(1.0, 30.0)};
    CHECK(linesAcross(scene.render(options), 200).size() == 2);
}

TEST_CASE("a curved surface has an outline and no creases, however it is wound") {
    const bool hasTwins = GENERATE(false, true);
    CHECK(linesAcross(tube(12, hasTwins).render(withEdges()), 64) == std::vector{32, 96});
    CHECK(linesAcross(tube(40, hasTwins).render(withEdges()), 64) == std::vector{32, 96});
    CHECK(linesAcross(tube(6, hasTwins).render(withEdges()), 64) == std::vector{32, 48, 80, 96});
}

TEST_CASE("edges keep their weight when they are supersampled, and leave the other passes alone") {
    Scene scene;
    addBox(scene, {-2, 2, -2}, {2, 2, 2}, paper);
    RenderOptions options = withEdges();
    options.passes = {Pass::Color, Pass::Depth};
    options.supersample = GENERATE(1, 2, 4);
    const Frame lined = scene.render(options);
    int ink = 0;
    for (int x = 28; x < 36; ++x) ink += 255 - lined.color(x, 64);
    CHECK(ink / 240.0 == Approx(1.2).margin(0.3));
    options.edges = false;
    CHECK(std::ranges::equal(lined.depth.values(), scene.render(options).depth.values()));
}

TEST_CASE("an edge that passes the camera is drawn where it is in front") {
    Scene scene;
    addBox(scene, {-1, -1, -50}, {1, 1, 50}, paper);
    RenderOptions options = withEdges();
    options.camera = LookAt{.eye = {0, 0, 0}, .target = {0, 0, -1}, .fov = 90};
    // From inside, the four long edges lie along the picture's diagonals.
    const std::vector<int> lines = linesAcross(scene.render(options), 20);
    REQUIRE(lines.size() == 2);
    CHECK(lines[0] == Approx(20.5).margin(1));
    CHECK(lines[1] == Approx(107.5).margin(1));
}

}  // namespace lanegl::scene::test
