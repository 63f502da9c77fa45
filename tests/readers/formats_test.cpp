// How a file's format is known.
#include "formats/readers.hpp"
#include "loaded.hpp"
#include "support/catch.hpp"
#include "zip_files.hpp"

namespace lanegl::scene::test {
namespace {

TEST_CASE("a GLB file is read under any name", "[formats]") {
    Gltf gltf;
    gltf.show(gltf.square());
    const Folder folder;
    const std::filesystem::path file =
        folder.write(GENERATE("a.vrm", "0f3a", "a.glb.1", "a.obj", "a.usdz", "a.bin"), gltf.glb());
    CHECK(looksLikeModel(file));
    CHECK(refusal(file) == "accepted, with 1 parts");
    CHECK_FALSE(looksLikeModel(folder.write("notes", "glTF is a format")));
}

TEST_CASE("a format that is not read is named, by its suffix or its contents", "[formats]") {
    const auto [contents, name] = GENERATE(table<std::string, std::string>(
        {{"BLENDER-v300", "Blender"}, {"ISO-10303-21;\nHEADER;", "STEP"}, {zipOf({{"a.usdc", "PXR-USDC"}}), "USDZ"}}));
    CHECK(refusal("a" + suffixFor(contents, ""), contents) == name + " files are not read: export the model as glTF");
}

TEST_CASE("a Git LFS pointer is not taken for a damaged model", "[formats]") {
    const std::string pointer =
        "version https://git-lfs.github.com/spec/v1\noid sha256:" + std::string(64, 'a') + "\nsize 123\n";
    CHECK(refusal(GENERATE("a.glb", "a.obj", "a.fbx", "a.splat"), pointer) ==
          "it is only a Git LFS pointer: fetch the model with git lfs pull");
}

TEST_CASE("3DS is known by its first chunk, and has z up", "[formats][native]") {
    const auto chunk = [](uint16_t id, const std::string& body) {
        return bytesOf<uint16_t>({id}) + bytesOf<uint32_t>({uint32_t(6 + body.size())}) + body;
    };
    const std::string mesh = chunk(0x4110, bytesOf<uint16_t>({3}) + bytesOf<float>({0, 0, 0, 1, 0, 0, 0, 0, 2})) +
                             chunk(0x4120, bytesOf<uint16_t>({1, 0, 1, 2, 0}));
    const std::string file =
        chunk(0x4D4D, chunk(0x3D3D, chunk(0x4000, std::string("sail") + '\0' + chunk(0x4100, mesh))));
    const PosedScene scene = load("a" + suffixFor(file, ""), file);
    CHECK(scene.isZUp);
    checkNear(corners(scene), {{0, 0, 0}, {1, 0, 0}, {0, 0, 2}});
}

TEST_CASE("splats are told from binary STL, though neither has a signature", "[formats]") {
    const std::string splat = bytesOf<float>({1, 2, 3, 0.1f, 0.1f, 0.1f}) + "\x10\x20\x30\xFF\xFF\x80\x80\x80";
    CHECK(suffixFor(splat + splat + splat, "") == ".splat");
    const std::string stl = std::string(80, ' ') + bytesOf<uint32_t>({6}) + std::string(300, '\0');
    REQUIRE(stl.size() % splat.size() == 0);
    CHECK(suffixFor(stl, "") == ".stl");
}

}  // namespace
}  // namespace lanegl::scene::test
