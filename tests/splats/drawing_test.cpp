// Pictures and passes against the formulas of Kerbl et al. 2023.
#include <glm/gtc/matrix_transform.hpp>

#include "captures.hpp"
#include "kernels/isa.hpp"
#include "pose/conversions.hpp"
#include "support/environment.hpp"

namespace lanegl::scene::test {
namespace {

using lanegl::test::ScopedVariable;

// It fills frontCamera's picture evenly.
Gaussian veil(double z, double opacity, glm::dvec3 color) {
    return {.centre = {0, 0, z}, .scale = {200, 200, 0.001}, .opacity = opacity, .color = color};
}

void checkPixel(const Frame& frame, int x, int y, glm::dvec4 expected) {
    for (int c = 0; c < 4; ++c) CHECK(frame.color(x, y, c) == Approx(255 * expected[c]).margin(1.5));
}

TEST_CASE("splats with harmonics of each degree look as the formulas say, on each ISA", "[splats]") {
    const int degree = GENERATE(range(0, 5));
    const Isa isa = GENERATE(from_range(runnableIsas()));
    CAPTURE(degree, isaName(isa));
    const ScopedVariable choice("LANEGL_ISA", isaName(isa));
    const Capture capture = randomCapture(140, degree, degree);
    Scene scene = sceneOf(capture);
    checkPicture(scene, capture);
}

TEST_CASE("every kind of camera sees splats as the formulas say", "[splats]") {
    const Capture capture = randomCapture(200, 2);
    Scene scene = sceneOf(capture);
    CalibratedCamera camera = frontCamera;
    SECTION("off centre, with pixels that are not square") {
        camera = {.size = {75, 41},
                  .fx = 50,
                  .fy = 30,
                  .cx = 10,
                  .cy = 35,
                  .pose = camera.pose,
                  .convention = camera.convention};
    }
    SECTION("without perspective") {
        camera.orthographic = true;
        camera.fx = camera.fy = 12;
        camera.cx = 20;
    }
    SECTION("inside the capture") {
        camera.pose = fromGlm(glm::rotate(glm::translate(glm::dmat4(1), {0.2, 0.3, 0.1}), 2.0, {1, 2, 3}));
    }
    SECTION("with near and far planes") {
        camera.orthographic = GENERATE(false, true);
        camera.nearest = 3.5;
        camera.farthest = 4.5;
    }
    checkPicture(scene, capture, {camera});
}

TEST_CASE("a large picture, whose regions have several tiles, looks as the formulas say", "[splats]") {
    const Capture capture = randomCapture(6, 0);
    Scene scene = sceneOf(capture);
    checkPicture(scene, capture,
                 {{.size = {2610, 33},
                   .fx = 1500,
                   .fy = 15,
                   .cx = 1300,
                   .cy = 16,
                   .pose = frontCamera.pose,
                   .convention = Convention::OpenGL}});
}

TEST_CASE("thousands of faint splats at each pixel all count, in order", "[splats]") {
    Capture capture = randomCapture(9000, 0);
    for (Gaussian& gaussian : capture) gaussian.opacity = 0.004 + 0.03 * gaussian.opacity;
    Scene scene = sceneOf(capture);
    checkPicture(scene, capture,
                 {{.size = {12, 12},
                   .fx = 10,
                   .fy = 10,
                   .cx = 6,
                   .cy = 6,
                   .pose = frontCamera.pose,
                   .convention = Convention::OpenGL}});
}

TEST_CASE("shapes and harmonics follow a node that turns, stretches and mirrors", "[splats]") {
    const Capture capture = randomCapture(100, 3);
    Scene scene = sceneOf(capture);
    const glm::dmat4 turned = glm::rotate(glm::translate(glm::dmat4(1), {0.5, 0, -1}), 1.1, {3, 1, 2});
    const glm::dmat4 placement = glm::scale(turned, {-1.2, 0.7, 1});
    scene.setTransform(scene.nodes()[0].id, fromGlm(placement));
    checkPicture(scene, capture, {.placement = placement});
}

TEST_CASE("the splats of two models are sorted together, and follow their vertices", "[splats]") {
    Capture first = randomCapture(70, 1, 1);
    const Capture second = randomCapture(150, 0, 2);
    Scene scene;
    const NodeId node = addFile(scene, plyOf(propertiesOf(first)), "ply");
    addFile(scene, plyOf(propertiesOf(second)), "ply");
    std::vector<float> vertices = scene.vertices(node);
    for (float& coordinate : vertices) coordinate /= 2;
    scene.setVertices(node, vertices);

    for (Gaussian& gaussian : first) gaussian.centre /= 2;
    first.insert(first.end(), second.begin(), second.end());
    checkPicture(scene, first);
}

TEST_CASE("a lens bends splats as it does rays", "[splats]") {
    Scene scene = sceneOf({{.centre = {2.4, 0, 0}, .scale = glm::dvec3(0.1), .opacity = 0.99}});
    CalibratedCamera camera = frontCamera;
    camera.distortion.k1 = 0.5;
    const Frame frame = shoot(scene, camera);
    double weight = 0, moment = 0;
    for (int x = 0; x < 64; ++x) weight += frame.color(x, 32, 3), moment += frame.color(x, 32, 3) * (x + 0.5);
    CHECK(moment / weight == Approx(32 + 32 * 0.6 * (1 + 0.5 * 0.36)).margin(0.15));
    CHECK(frame.depth(54, 32) == Approx(4));
}

TEST_CASE("splats keep their colour over nothing, at any exposure and supersampling", "[splats]") {
    Scene scene = sceneOf({veil(0, 0.6, {1, 0.5, 0.25})});
    const Frame frame = scene.render({.camera = frontCamera,
                                      .passes = {Pass::Color, Pass::Mask},
                                      .background = clear,
                                      .look = {.exposure = GENERATE(1.0, 4.0)},
                                      .supersample = GENERATE(1, 3)});
    REQUIRE(frame.color.size() == frontCamera.size);
    REQUIRE(frame.mask.size() == frontCamera.size);
    checkPixel(frame, 20, 40, {1, 0.5, 0.25, 0.6});
    CHECK_FALSE(frame.depth);
}

TEST_CASE("a mesh hides the splats behind it, and is hidden by those in front", "[splats]") {
    Scene scene;
    const NodeId splats =
        addFile(scene, plyOf(propertiesOf({veil(-1, 0.9, {0, 0, 1}), veil(1, 0.4, {0, 1, 0})})), "ply");
    const Rgba8 color{255, 0, 0, GENERATE(uint8_t(255), uint8_t(153))};
    const NodeId mesh = scene.add(square(color));
    const int supersample = GENERATE(1, 2);
    const auto shot = [&](Passes passes) {
        return scene.render(
            {.camera = frontCamera, .passes = passes, .background = {0, 0, 0, 255}, .supersample = supersample});
    };

    const Frame frame = shot(everyPass);
    const double alpha = color[3] / 255.0;
    checkPixel(frame, 30, 30, {0.6 * alpha, 0.4, 0.6 * (1 - alpha) * 0.9, 1});
    checkPixel(frame, 10, 30, {0, 0.4, 0.6 * 0.9, 1});
    CHECK(frame.id(30, 30) == mesh);
    CHECK(frame.id(10, 30) == splats);
    CHECK(frame.depth(10, 30) == Approx(5));
    CHECK(std::ranges::equal(shot({Pass::Color}).color.values(), frame.color.values()));

    scene.setTransform(mesh, moved(0, 0, -2));
    CHECK(shot(everyPass).id(30, 30) == splats);
}

TEST_CASE("the edge of a mesh is smooth against the splats behind it", "[splats]") {
    Scene scene = sceneOf({veil(-1, 0.99, {0, 0, 1})});
    scene.setTransform(scene.add(square()), moved(0.3 / 8, 0, 0));  // it covers one of four samples of column 40
    checkPixel(shoot(scene), 40, 30, {0.25, 0, 0.75, 1 - 0.01 * 0.75});
}

TEST_CASE("the depth is that of the splat at which the opacity reaches a half", "[splats]") {
    const Capture capture = randomCapture(200, 0);
    Scene scene = sceneOf(capture);
    const Frame frame = shoot(scene);
    const Oracle oracle(capture, {});
    int wrong = 0, covered = 0;
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 64; ++x) {
            const double depth = oracle.at({x + 0.5, y + 0.5}).depth;
            wrong += int(std::abs(frame.depth(x, y) - depth) > 1e-4 || frame.mask(x, y) != (depth > 0 ? 255 : 0));
            covered += int(depth > 0);
        }
    }
    CHECK(wrong <= 1);  // where it is a half to within rounding
    CHECK(covered > 500);
    CHECK(covered < 3500);
}

TEST_CASE("the other passes show a flat splat as a surface", "[splats]") {
    const double turn = std::asin(0.6) + GENERATE(0.0, glm::pi<double>());
    Scene scene =
        sceneOf({{.scale = {2, 2, 0.01}, .rotation = glm::angleAxis(turn, glm::dvec3(0, 1, 0)), .color = {1, 0.2, 0}}});
    const Frame frame = shoot(scene, frontCamera.in(Convention::OpenCV));
    checkVector(frame.position, 35, 30, {3.5 / 8, 1.5 / 8, 0});
    checkVector(frame.modelNormal, 35, 30, {0.6, 0, 0.8});
    checkVector(frame.normal, 35, 30, {0.6, 0, -0.8});
    CHECK(pixelAt(frame.albedo, 35, 30) == Rgba8{255, 51, 0, 255});
    CHECK(pixelAt(frame.albedo, 0, 0) == clear);
    CHECK(frame.id(0, 0) == 0);
}

TEST_CASE("AVX2 and AVX-512 draw the same bytes", "[splats]") {
    const std::string file = plyOf(propertiesOf(randomCapture(3000, 3)));
    std::vector<Frame> frames;
    for (const Isa isa : runnableIsas()) {
        if (isa == Isa::Sse42) continue;
        const ScopedVariable choice("LANEGL_ISA", isaName(isa));
        Scene scene = sceneOf(file, "ply");
        frames.push_back(shoot(scene));
        CHECK(areAlike(frames.back(), frames.front()));
    }
}

TEST_CASE("splats that are not finite are left out, and spoil no others", "[splats]") {
    const Capture capture = randomCapture(50, 1);
    Properties properties = propertiesOf(capture);
    const double nan = std::numeric_limits<double>::quiet_NaN(), infinity = std::numeric_limits<double>::infinity();
    const std::pair<std::string, double> flaws[] = {
        {"x", nan},     {"z", infinity},     {"scale_1", nan}, {"scale_0", infinity},
        {"rot_2", nan}, {"rot_0", infinity}, {"opacity", nan}};
    for (const auto& [flawed, value] : flaws)
        for (auto& [name, values] : properties) values.push_back(name == flawed ? value : values[0]);
    Scene scene = sceneOf(plyOf(properties), "ply");
    checkPicture(scene, capture);
    CHECK(scene.warnings().size() == 1);
}

TEST_CASE("a splat of no size is a dot, and one of no rotation is not turned", "[splats]") {
    Capture capture{{.centre = {1, 1, 0}, .scale = glm::dvec3(0)}, {.scale = {1, 0.2, 0.2}, .rotation = {0, 0, 0, 0}}};
    Scene scene = sceneOf(capture);
    capture[1].rotation.w = 1;
    checkPicture(scene, capture);
}

// Blending all of them would be 10^11 steps.
TEST_CASE("splats that each fill the picture cost little once it is opaque", "[splats]") {
    Scene scene = sceneOf(Capture(30'000, veil(0, 0.5, {0, 1, 0})));
    const Frame frame = scene.render({.size = Size{1900, 1900}, .camera = frontCamera, .timeLimit = 20});
    checkPixel(frame, 1899, 1899, {0, 1, 0, 1});
}

TEST_CASE("splats obey the time limit, and can be drawn again afterwards", "[splats]") {
    const Capture capture = randomCapture(50, 0);
    Scene scene = sceneOf(capture);
    CHECK_THROWS_WITH(scene.render({.timeLimit = 1e-9}), "drawing ran past its deadline, so it was abandoned");
    checkPicture(scene, capture);
}

}  // namespace
}  // namespace lanegl::scene::test
