// The files that are not compressed are put together here, as "OpenEXR File Layout" says.
#include <tinyexr.h>

#include <cmath>
#include <glm/gtc/packing.hpp>
#include <random>

#include "render/panorama_file.hpp"
#include "support/catch.hpp"
#include "swatch.hpp"

namespace lanegl::scene::test {
namespace {

using Pixels = std::vector<glm::vec3>;

Panorama decode(const std::string& file) { return decodePanorama(SharedBytes(std::vector(file.begin(), file.end()))); }

std::string integers(const std::vector<int32_t>& values) { return bytesOf(values); }

struct Exr {
    struct Channel {
        std::string name;
        std::vector<float> values;
        bool isHalf = false;
    };

    std::string header() const {
        const auto attribute = [](const std::string& name, const std::string& type, const std::string& value) {
            return name + '\0' + type + '\0' + integers({int(value.size())}) + value;
        };
        std::string list;
        for (const Channel& channel : channels)
            list += channel.name + '\0' + integers({channel.isHalf ? 1 : 2, 0, sampling, sampling});
        return "\x76\x2F\x31\x01" + integers({2 | flags | (tile > 0 ? 0x200 : 0)}) +
               attribute("channels", "chlist", list + '\0') + attribute("compression", "compression", {compression}) +
               attribute("dataWindow", "box2i", integers(data)) +
               attribute("displayWindow", "box2i", integers(display.empty() ? data : display)) +
               attribute("lineOrder", "lineOrder", {isBottomFirst}) +
               (tile > 0 ? attribute("tiles", "tiledesc", integers({tile, tile}) + '\0') : "") + '\0';
    }

    std::string block(int left, int top, Size size) const {
        const int width = data[2] - data[0] + 1, height = data[3] - data[1] + 1;
        std::string bytes;
        for (int y = top; y < std::min(top + size.height, height); ++y)
            for (const Channel& channel : channels)
                for (int x = left; x < std::min(left + size.width, width); ++x) {
                    const float value = channel.values[y * width + x];
                    bytes += channel.isHalf ? bytesOf<uint16_t>({glm::packHalf1x16(value)}) : bytesOf<float>({value});
                }
        return (tile > 0 ? integers({left / tile, top / tile, 0, 0}) : integers({data[1] + top})) +
               integers({int(bytes.size())}) + bytes;
    }

    std::string file() const {
        const Size step = tile > 0 ? Size{tile, tile} : Size{data[2] - data[0] + 1, 1};
        std::vector<std::string> blocks;
        for (int y = 0; y <= data[3] - data[1]; y += step.height)
            for (int x = 0; x <= data[2] - data[0]; x += step.width) blocks.push_back(block(x, y, step));
        const std::string start = header();
        std::vector<uint64_t> offsets(blocks.size());
        std::string body;
        for (size_t i = 0; i < blocks.size(); ++i) {
            const size_t which = isBottomFirst ? blocks.size() - 1 - i : i;
            offsets[which] = start.size() + 8 * blocks.size() + body.size();
            body += blocks[which];
        }
        return start + bytesOf(offsets) + body;
    }

    std::vector<Channel> channels;
    std::vector<int32_t> data{0, 0, 2, 1}, display{};
    int tile = 0, sampling = 1, flags = 0;
    char compression = 0, isBottomFirst = 0;
};

const std::vector<float> ramp = {1, 2, 3, 4, 5, 6.5};

Pixels greys(const std::vector<float>& values) { return Pixels(values.begin(), values.end()); }

TEST_CASE("OpenEXR pictures are read in halves or floats, in tiles or rows, in either order", "[exr]") {
    const bool isHalf = GENERATE(false, true);
    const Exr exr{.channels = {{"A", std::vector(6, 0.5f)},
                               {"B", ramp, isHalf},
                               {"G", std::vector(6, 0.25f), true},
                               {"R", std::vector(6, 900.0f), isHalf}},
                  .tile = GENERATE(0, 2, 64),
                  .isBottomFirst = char(GENERATE(0, 1))};
    const Panorama panorama = decode(exr.file());
    REQUIRE(panorama.width == 3);
    REQUIRE(panorama.height == 2);
    for (size_t i = 0; i < 6; ++i) CHECK(panorama.radiance[i] == glm::vec3(900, 0.25, ramp[i]));
}

TEST_CASE("an OpenEXR picture may be grey, or have its colours in a layer", "[exr]") {
    const std::vector other(6, 9.0f);
    CHECK(decode(Exr{{{"A", other}, {"Y", ramp}}}.file()).radiance == greys(ramp));
    CHECK(decode(Exr{{{"light", ramp}}}.file()).radiance == greys(ramp));
    CHECK(decode(Exr{{{"Z", other}, {"a.B", ramp}, {"a.G", ramp}, {"a.R", ramp}}}.file()).radiance == greys(ramp));
    CHECK_THROWS_WITH(decode(Exr{{{"U", ramp}, {"Z", ramp}}}.file()), Catch::Contains("neither R, G and B"));
}

TEST_CASE("the display window is the panorama, and is black where there is no data", "[exr]") {
    Exr exr{.channels = {{"Y", ramp}}, .data = {-5, 10, -3, 11}, .display = {-6, 9, -3, 11}, .tile = GENERATE(0, 2)};
    CHECK(decode(exr.file()).radiance == greys({0, 0, 0, 0, 0, 1, 2, 3, 0, 4, 5, 6.5}));
    exr.display = {-4, 11, -2, 11};
    CHECK(decode(exr.file()).radiance == greys({5, 6.5, 0}));
}

TEST_CASE("values that are not light do not spoil a panorama", "[exr]") {
    const Pixels pixels = decode(Exr{{{"Y", {NAN, -1, -INFINITY, INFINITY, 3e38f, 2}}}}.file()).radiance;
    CHECK(pixels == greys({0, 0, 0, 65504, pixels[4].r, 2}));
    CHECK(pixels[4].r > 1e12);
    CHECK(pixels[4].r < 1e20);
}

// Of one grey channel.
std::string compressed(Size size, std::vector<float> values, int compression) {
    EXRChannelInfo channel{.name = "Y"};
    int type = TINYEXR_PIXELTYPE_FLOAT;
    auto* plane = reinterpret_cast<unsigned char*>(values.data());
    EXRHeader header{};
    header.num_channels = 1;
    header.channels = &channel;
    header.pixel_types = header.requested_pixel_types = &type;
    header.compression_type = compression;
    const EXRImage image{.images = &plane, .width = size.width, .height = size.height, .num_channels = 1};
    unsigned char* bytes = nullptr;
    const size_t length = SaveEXRImageToMemory(&image, &header, &bytes, nullptr);
    const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
    return {bytes, bytes + length};
}

std::vector<float> stripes(Size size) {
    std::vector<float> values(size.pixels());
    for (size_t i = 0; i < values.size(); ++i) values[i] = float(i / 50 % 7);
    return values;
}

TEST_CASE("each compression that is read gives the same pixels, and damage is survived", "[exr]") {
    const Size size{90, 37};
    const std::string whole = compressed(size, stripes(size), GENERATE(1, 2, 3, 4));
    REQUIRE(whole.size() < 4 * size.pixels());
    CHECK(decode(whole).radiance == greys(stripes(size)));

    for (size_t length = 0; length < whole.size(); length += 7) CHECK_THROWS(decode(whole.substr(0, length)));
    std::mt19937 random(1);
    for (int trial = 0; trial < 300; ++trial) {
        std::string damaged = whole;
        damaged[random() % damaged.size()] = char(random());
        try {
            const Pixels pixels = decode(damaged).radiance;
            CHECK(std::ranges::all_of(pixels, [](glm::vec3 v) { return v.r >= 0 && v.r < 1e20; }));
        } catch (const std::runtime_error& error) {
            CHECK_THAT(error.what(), Catch::Contains("OpenEXR") || Catch::Contains("the picture has"));
        }
    }
}

TEST_CASE("what cannot be read of OpenEXR is refused by name, and what is too large by its header", "[exr]") {
    const auto check = [](Exr exr, const std::string& cause) {
        exr.channels.push_back({"Y", ramp});
        CHECK_THROWS_WITH(decode(exr.header() + std::string(64, 0)), Catch::Contains(cause));
    };
    check({.compression = 5}, "PXR24 compression is not supported");
    check({.compression = 8}, "DWAA compression is not supported");
    check({.compression = 9}, "DWAB compression is not supported");
    check({.sampling = 2}, "subsampled");
    check({.flags = 0x800}, "deep");
    check({.flags = 0x1000}, "several parts");
    check({.data = {INT32_MIN, 0, INT32_MAX, 0}}, "a side of more than 65536 pixels");
    check({.data = {5, 0, 4, 0}}, "no pixels");
    check({.display = {0, 0, 32768, 16383}}, "more than 536870912 pixels");
    check({.data = {0, 0, 65535, 65535}}, "more than 8192 MiB");
    check({.data = {0, 0, 8191, 8191}, .tile = 8192}, "more than 128 MiB");
    CHECK_THROWS_WITH(decode("\x89PNG"), "not a Radiance picture (.hdr) or an OpenEXR one (.exr)");
}

TEST_CASE("an OpenEXR file and a Radiance file of one picture light alike, whatever they are called", "[exr]") {
    constexpr int width = 1500, height = 8;  // so that it is averaged down
    Exr exr{.channels = {{"B"}, {"G"}, {"R"}}, .data = {0, 0, width - 1, height - 1}};
    std::string radiance = "#?RADIANCE\n\n-Y 8 +X 1500\n";
    for (int i = 0; i < width * height; ++i) {
        const std::vector pixel{uint8_t(128 + i % width / 12), uint8_t(i / width * 30), uint8_t(i), uint8_t(127)};
        radiance += bytesOf(pixel);
        for (int c = 0; c < 3; ++c) exr.channels[2 - c].values.push_back((pixel[c] + 0.5f) / 512);
    }
    CHECK(decode(exr.file()).radiance == decode(radiance).radiance);

    const auto lit = [](const std::string& file) {
        Easel easel(frontView());
        easel.options.look.environment = loadPanorama(Folder().write("sky", file));
        return easel.centreOf(swatch(pbr("1,1,1", 1, 0.3)));
    };
    CHECK(lit(exr.file()) == lit(radiance));
    CHECK(lit(radiance)[0] > 100);
}

}  // namespace
}  // namespace lanegl::scene::test
