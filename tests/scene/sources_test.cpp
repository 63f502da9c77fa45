// Models from arrays and from bytes.
#include <cmath>

#include "shapes.hpp"

namespace lanegl::scene::test {
namespace {

std::span<const std::byte> bytesIn(const std::string& text) { return std::as_bytes(std::span(text)); }

TEST_CASE("a texture's first row is its top, and colours are sRGB with or without alpha", "[scene]") {
    constexpr uint8_t rows[] = {255, 0, 0, 255, 0, 0, 0, 0, 255, 0, 0, 255};
    Scene scene;
    scene.add(
        {.positions = squarePositions, .faces = squareFaces, .uvs = squareUvs, .texture = rows, .textureSize = {1, 4}});
    const Frame textured = shoot(scene);
    CHECK(pixelAt(textured.albedo, 32, 27) == red);
    CHECK(pixelAt(textured.albedo, 32, 36) == blue);

    const uint8_t alpha = GENERATE(255, 51);
    std::vector<uint8_t> colors;
    for (int i = 0; i < 4; ++i) colors.insert(colors.end(), {10, 128, 240, alpha});
    scene = Scene();
    scene.add({.positions = squarePositions, .faces = squareFaces, .colors = colors, .unlit = true});
    CHECK(pixelAt(shoot(scene).color, 32, 32) == Rgba8{10, uint8_t(alpha == 255 ? 128 : 130), 240, alpha});
}

TEST_CASE("faces are flat unless they are to be smooth, and without faces there are points", "[scene]") {
    // A roof whose ridge runs along y, with slopes of 3 in 4.
    constexpr float positions[] = {0, -2, 0, 0, 2, 0, -2, 0, -1.5, 2, 0, -1.5};
    constexpr uint32_t faces[] = {0, 1, 2, 1, 0, 3};
    const auto normalBesideRidge = [&](bool smooth) {
        Scene scene;
        scene.add({.positions = positions, .faces = faces, .smooth = smooth});
        return shoot(scene).normal(32, 32, 0);
    };
    CHECK(normalBesideRidge(false) == Approx(0.6).margin(1e-3));
    CHECK(normalBesideRidge(true) == Approx(0.019).margin(2e-3));

    Scene cloud;
    cloud.add({.positions = squarePositions});
    CHECK(std::ranges::count(
              cloud.render({.camera = frontCamera, .passes = {Pass::Mask}, .pointSize = 2}).mask.values(), 255) == 16);
}

TEST_CASE("a mesh shows its back unless it is single-sided", "[scene]") {
    MeshArrays mesh = square();
    mesh.doubleSided = GENERATE(false, true);
    Scene scene;
    scene.add(mesh);
    CHECK_FALSE(shoot(scene, LookAt{.eye = {0, 0, 4}}).isBlank);
    CHECK(shoot(scene, LookAt{.eye = {0, 0, -4}}).isBlank == !mesh.doubleSided);
}

TEST_CASE("arrays that do not fit together are refused, and leave the scene as it was", "[scene]") {
    Scene scene;
    constexpr uint32_t beyond[] = {0, 1, 4};
    constexpr uint8_t bytes[] = {1, 2, 3};
    constexpr float broken[] = {NAN, 0, 0};
    CHECK_THROWS_WITH(scene.add({.positions = squarePositions, .faces = beyond}),
                      "a face names vertex 4, but there are 4 vertices");
    CHECK_THROWS_WITH(scene.add({.positions = squarePositions, .colors = bytes}),
                      "colors must have 3 or 4 values for each of 4 vertices, not 3 in all");
    CHECK_THROWS_WITH(scene.add({.positions = squarePositions, .texture = bytes, .textureSize = {1, 1}}),
                      "a texture needs uvs");
    CHECK_THROWS_AS(scene.add({.positions = squarePositions, .normals = squareUvs}), std::invalid_argument);
    CHECK_THROWS_AS(scene.add({.positions = squareUvs}), std::invalid_argument);
    CHECK_THROWS_AS(scene.add({.positions = broken}), std::runtime_error);
    CHECK(scene.nodes().empty());
}

TEST_CASE("bytes are known by their contents", "[scene]") {
    Gltf gltf;
    gltf.show(gltf.square());
    const std::string binaryStl = std::string(80, 'x') + bytesOf<uint32_t>({1}) +
                                  bytesOf<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0}) + std::string(2, 0);
    const std::string file = GENERATE_COPY(
        gltf.glb(), binaryStl, std::string("\xEF\xBB\xBF# a comment\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3\r\n"),
        std::string("solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 "
                    "0\nendloop\nendfacet\nendsolid\n"),
        std::string("ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty float "
                    "z\nend_header\n1 1 0\n"));
    Scene scene;
    scene.add(ModelBytes{bytesIn(file)});
    CHECK(scene.bounds().max == Vector3{1, 1, 0});
    CHECK_THROWS_AS(scene.add(ModelBytes{bytesIn(file), "usdz"}), std::invalid_argument);
}

TEST_CASE("bytes read no file unless they are given a folder, and then none outside it", "[scene]") {
    Gltf gltf;
    gltf.show(gltf.square());
    const Folder folder;
    const std::filesystem::path buffer = folder.write("data.bin", gltf.binary);
    std::filesystem::create_directory(folder.path / "below");
    const auto failure = [&](const std::string& uri, const std::filesystem::path& from) -> std::string {
        try {
            Scene().add(ModelBytes{.contents = bytesIn(gltf.json("'uri':'" + uri + "'")), .folder = from});
        } catch (const std::runtime_error& error) {
            return error.what();
        }
        return "";
    };
    CHECK(failure("data.bin", folder.path).empty());
    CHECK(failure("data.bin", "").ends_with("only if it is given a folder"));
    CHECK(failure(buffer, "").ends_with("only if it is given a folder"));
    CHECK(failure("../data.bin", folder.path / "below").find("outside the model's folder") != std::string::npos);
}

}  // namespace
}  // namespace lanegl::scene::test
