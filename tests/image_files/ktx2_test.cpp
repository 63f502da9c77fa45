// The KTX2 container: layouts, supercompression, levels and refusals.
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <lanegl/system.hpp>
#include <random>

#include "image/mip_level.hpp"
#include "model_files/ktx2_file.hpp"
#include "model_files/models.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

namespace lanegl::scene::test {
namespace {

using Catch::Matchers::StartsWith;

image::Bitmap decode(const Ktx2File& file) { return image::decode(asFile(file.bytes())); }

std::string noise(size_t count) {
    std::mt19937 random(count);
    std::string bytes(count, '\0');
    std::ranges::generate(bytes, [&] { return char(random()); });
    return bytes;
}

std::string supercompressed(const std::string& bytes, size_t scheme) {
    std::string out(2 * bytes.size() + 100, '\0');
    uLongf length = out.size();
    if (scheme == 2)
        length = ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), 1);
    else
        compress(reinterpret_cast<Bytef*>(out.data()), &length, reinterpret_cast<const Bytef*>(bytes.data()),
                 bytes.size());
    return out.substr(0, length);
}

TEST_CASE("a KTX2 image has the channels that its descriptor and its swizzle give", "[ktx2]") {
    const lanegl::test::ScopedVariable isa("LANEGL_ISA", GENERATE(from_range(systemInfo().runnableIsas)));
    const auto [channelType, swizzle, wanted] = GENERATE(table<size_t, std::string, Rgba8>({
        {0, "", {10, 20, 30, 255}},
        {3, "", {10, 20, 30, 40}},
        {4, "", {10, 10, 10, 255}},
        {5, "", {10, 40, 0, 255}},
        {6, "", {10, 20, 0, 255}},
        {3, "a0b1", {40, 0, 30, 255}},
        {5, "rrrg", {10, 10, 10, 40}},
    }));
    Ktx2File file = uastcFile(19, 3, {solidUastcBlocks(5, 10 | 20 << 8 | 30 << 16 | 40 << 24)}, channelType);
    file.metadata["KTXorientation"] = "rd";
    if (!swizzle.empty()) file.metadata["KTXswizzle"] = swizzle;
    const image::Bitmap got = decode(file);
    for (int x = 0; x < 19; ++x) REQUIRE(pixelAt(got, x, x % 3) == wanted);
}

TEST_CASE("a KTX2 image of plain bytes has rows without padding", "[ktx2]") {
    const auto [vkFormat, order] = GENERATE(table<size_t, std::string>(
        {{9, "r"}, {16, "rg"}, {23, "rgb"}, {29, "rgb"}, {30, "bgr"}, {37, "rgba"}, {43, "rgba"}, {50, "bgra"}}));
    constexpr size_t pixels = size_t(7) * 9;
    const std::string stored = noise(pixels * order.size());
    const image::Bitmap got = decode({7, 9, {stored}, vkFormat});
    for (size_t i = 0; i < pixels * 4; ++i) {
        const size_t place = order.find("rgba"[i % 4]);
        const uint8_t absent = i % 4 == 3 ? 255 : 0;
        REQUIRE(got.bytes()[i] ==
                (place == std::string::npos ? absent : uint8_t(stored[i / 4 * order.size() + place])));
    }
}

TEST_CASE("premultiplied colours in a KTX2 image are divided by their alpha", "[ktx2]") {
    const Ktx2File file{.width = 1, .height = 1, .levels = {littleEndian({10, 20, 51, 51}, 1)}, .flags = 1};
    CHECK(pixelAt(decode(file), 0, 0) == Rgba8{50, 100, 255, 51});
}

TEST_CASE("Zstandard and zlib are undone, and must give just the level", "[ktx2]") {
    Ktx2File file = uastcFile(16, 8, {noise(128)});
    const image::Bitmap plain = decode(file);
    file.scheme = GENERATE(2, 3);
    file.levels = {supercompressed(noise(128), file.scheme)};
    CHECK(std::ranges::equal(decode(file).bytes(), plain.bytes()));
    for (const std::string& level :
         {supercompressed(noise(112), file.scheme), supercompressed(noise(144), file.scheme), noise(128)}) {
        file.levels = {level};
        CHECK_THROWS_WITH(decode(file),
                          file.scheme == 2 ? "KTX2: the Zstandard data is damaged" : "KTX2: the zlib data is damaged");
    }
}

TEST_CASE("only the stored levels from the one asked for are decoded", "[ktx2]") {
    const std::string file =
        uastcFile(16, 6, {"damaged", solidUastcBlocks(2, 0xff000001), solidUastcBlocks(1, 0xff000002)}).bytes();
    const image::MipLevel got = image::decodeMipLevel(asFile(file), 1, true);
    CHECK(got.bitmap.size() == Size{8, 3});
    CHECK(pixelAt(got.bitmap, 7, 2) == Rgba8{1, 0, 0, 255});
    REQUIRE(got.smallerLevels.size() == 1);
    CHECK(got.smallerLevels[0].size() == Size{4, 1});
    CHECK(pixelAt(got.smallerLevels[0], 3, 0) == Rgba8{2, 0, 0, 255});
    CHECK_FALSE(got.isOpaque);  // Level 0 may not be.
    CHECK_THROWS_WITH(image::decodeMipLevel(asFile(file), 0, true), "KTX2: a level has too few bytes for its size");
}

TEST_CASE("levels that a KTX2 file lacks are made from its last, as from a PNG of that", "[ktx2]") {
    // In several bands, and whole by several threads.
    const size_t width = 1030, height = GENERATE(280, 521);
    const std::string last = noise((width + 3) / 4 * ((height + 3) / 4) * 16);
    const std::vector<std::byte> png = image::encodePng(decode(uastcFile(width, height, {last})));
    const std::string file = uastcFile(2 * width, 2 * height, {"unread", last}).bytes();
    CHECK(std::ranges::equal(image::decodeMipLevel(asFile(file), 3, true).bitmap.bytes(),
                             image::decodeMipLevel(png, 2, true).bitmap.bytes()));
}

TEST_CASE("other kinds of KTX2 file are refused by name", "[ktx2]") {
    const auto [file, cause] = GENERATE(table<Ktx2File, std::string>({
        {{.width = 4, .height = 4, .levels = {""}, .faces = 6}, "a cube map"},
        {{.width = 4, .height = 4, .levels = {""}, .layers = 2}, "an array or video"},
        {{.width = 4, .height = 4, .levels = {""}, .depth = 4}, "a 3D texture"},
        {{4, 4, {""}, 145, 134}, "BC7"},
        {{4, 4, {""}, 157, 162}, "ASTC"},
        {{4, 4, {""}, 1000066000, 167}, "UASTC HDR"},
        {{4, 4, {""}, 97, 1, {0xc0}}, "HDR in VkFormat 97"},
        {{4, 4, {""}, 0, Ktx2File::uastc, {0}, 1}, "supercompression scheme 1"},
        {{4, 4, {""}, 0, Ktx2File::uastc, {0}, 9}, "supercompression scheme 9"},
    }));
    CHECK_THROWS_WITH(image::measure(asFile(file.bytes())), StartsWith("KTX2: " + cause + " is not supported"));
}

TEST_CASE("a KTX2 file that is cut short, or too large, is refused before it is decoded", "[ktx2]") {
    const std::string file = uastcFile(8, 4, {noise(32), noise(16)}).bytes();
    for (size_t length = 12; length < file.size(); ++length)
        REQUIRE_THROWS_WITH(image::measure(asFile(file).first(length)), "KTX2: the file is cut short");
    CHECK_THROWS_AS(decode(uastcFile(0xffffffff, 4, {""})), image::LimitError);
    CHECK_THROWS_WITH(decode(uastcFile(2, 2, {"", "", ""})), StartsWith("KTX2: there are more levels"));
}

}  // namespace
}  // namespace lanegl::scene::test
