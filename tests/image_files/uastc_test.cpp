// Blocks that are packed here as chapter 25 of the Khronos Data Format Specification 1.4 says, and read on every ISA.
#include <algorithm>
#include <lanegl/system.hpp>
#include <random>

#include "model_files/ktx2_file.hpp"
#include "model_files/models.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

namespace lanegl::scene::test {
namespace {

// Some columns of the specification's tables of endpoint values: (trit or quint << bits | bits), and its value.
struct Range {
    unsigned base;
    int bits;
    std::vector<std::pair<unsigned, int>> values;
};
const Range of12{3, 2, {{0, 0}, {1, 255}, {2, 69}, {5, 232}, {7, 163}, {8, 46}, {10, 116}}};
const Range of16{1, 4, {{0, 0}, {5, 85}, {12, 204}, {15, 255}}};
const Range of32{1, 5, {{0, 0}, {7, 57}, {20, 165}, {31, 255}}};
const Range of40{5, 3, {{1, 255}, {4, 65}, {14, 104}, {19, 210}, {29, 171}, {34, 58}, {39, 132}}};
const Range of48{3, 4, {{1, 255}, {8, 65}, {14, 113}, {21, 217}, {26, 86}, {35, 228}, {47, 131}}};
const Range of160{5, 5, {{1, 255}, {16, 64}, {43, 214}, {70, 27}, {124, 116}, {159, 129}}};
const Range of192{3, 6, {{1, 255}, {32, 64}, {62, 124}, {85, 214}, {140, 26}, {191, 129}}};
const Range of256{1, 8, {{0, 0}, {1, 1}, {77, 77}, {128, 128}, {201, 201}, {255, 255}}};

const std::vector<int> weightsByBits[] = {
    {},
    {0, 64},
    {0, 21, 43, 64},
    {0, 9, 18, 27, 37, 46, 55, 64},
    {0, 4, 8, 12, 17, 21, 25, 29, 35, 39, 43, 47, 52, 56, 60, 64},
    {0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30,
     34, 36, 38, 40, 42, 44, 46, 48, 50, 52, 54, 56, 58, 60, 62, 64},
};

struct Mode {
    int index;
    std::string_view code;  // highest bit first
    std::string_view channels;
    const Range* range;
    std::vector<int> groupBits;  // of ET or EQ
    int weightBits;
    unsigned pattern = 0;
    std::string_view subsets = "0000000000000000";  // in that pattern
};

const Mode modes[] = {
    {0, "0001", "rgb", &of192, {8, 2}, 4},
    {1, "110101", "rgb", &of256, {}, 2},
    {2, "11101", "rgb", &of16, {}, 3, 29, "1001001101101100"},
    {3, "00011", "rgb", &of12, {8, 8, 8, 5}, 2, 7, "2000200021112111"},
    {4, "10011", "rgb", &of40, {7, 7, 7, 7}, 2, 8, "0000000000010011"},
    {5, "01011", "rgb", &of256, {}, 3},
    {6, "11011", "rgb", &of160, {7, 7}, 2},
    {7, "00111", "rgb", &of40, {7, 7, 7, 7}, 2, 14, "1111111111110110"},
    {9, "01111", "rgba", &of16, {}, 2, 17, "1111111101110001"},
    {10, "010", "rgba", &of48, {8, 5}, 4},
    {11, "00", "rgba", &of48, {8, 5}, 2},
    {12, "110", "rgba", &of192, {8, 5}, 3},
    {13, "11111", "rgba", &of256, {}, 1},
    {14, "01101", "rgba", &of256, {}, 2},
    {15, "0000101", "la", &of256, {}, 4},
    {16, "010101", "la", &of256, {}, 2, 0, "0011001100110011"},
    {17, "100101", "la", &of256, {}, 2},
    {18, "1001", "rgb", &of32, {}, 5},
};

using Endpoints = std::array<Rgba8, 2>;

std::vector<Endpoints> putEndpoints(BitWriter& block, const Mode& mode, std::mt19937& random) {
    const Range& range = *mode.range;
    std::vector<Endpoints> subsets(std::ranges::max(mode.subsets) - '0' + 1, {{{0, 0, 0, 255}, {0, 0, 0, 255}}});
    std::vector<unsigned> stored;
    for (Endpoints& endpoints : subsets) {
        for (const char channel : mode.channels) {
            for (Rgba8& endpoint : endpoints) {
                const auto [code, value] = range.values[random() % range.values.size()];
                stored.push_back(code);
                for (int i = 0; i < 4; ++i)
                    if (channel == "rgba"[i] || channel == "llla"[i]) endpoint[i] = uint8_t(value);
            }
        }
    }
    const size_t groupSize = range.base == 3 ? 5 : 3;
    for (size_t group = 0; group < mode.groupBits.size(); ++group) {
        unsigned packed = 0;
        for (size_t i = std::min((group + 1) * groupSize, stored.size()); i > group * groupSize; --i)
            packed = packed * range.base + (stored[i - 1] >> range.bits);
        block.put(packed, mode.groupBits[group]);
    }
    for (const unsigned code : stored) block.put(code, range.bits);
    return subsets;
}

// Returns the texels that it stands for.
std::array<Rgba8, 16> putRandomBlock(BitWriter& block, const Mode& mode, std::mt19937& random) {
    const auto isAnyOf = [&](std::initializer_list<int> indices) {
        return std::ranges::count(indices, mode.index) > 0;
    };
    block.put(std::stoul(std::string(mode.code), nullptr, 2), int(mode.code.size()));
    block.put(random(), 9 + (isAnyOf({10, 11, 12}) ? 0 : 6) + (mode.channels.ends_with('a') ? 8 : 0));  // hints
    block.put(mode.pattern, isAnyOf({3}) ? 4 : isAnyOf({2, 4, 7, 9, 16}) ? 5 : 0);
    const size_t secondChannel = isAnyOf({6, 11, 13}) ? random() % 4 : isAnyOf({17}) ? 3 : 4;
    if (isAnyOf({6, 11, 13})) block.put(secondChannel, 2);
    const std::vector<Endpoints> subsets = putEndpoints(block, mode, random);

    std::array<Rgba8, 16> texels{};
    for (size_t i = 0; i < 16; ++i) {
        const auto putWeight = [&] {
            const int bits = mode.weightBits - (mode.subsets.find(mode.subsets[i]) == i ? 1 : 0);
            const size_t stored = random() % (1u << bits);
            block.put(stored, bits);
            return weightsByBits[mode.weightBits][stored];
        };
        const int first = putWeight(), second = secondChannel < 4 ? putWeight() : 0;
        const auto& [low, high] = subsets[mode.subsets[i] - '0'];
        for (size_t c = 0; c < 4; ++c) {
            const int weight = c == secondChannel ? second : first;
            texels[i][c] = uint8_t((low[c] * 0x101 * (64 - weight) + high[c] * 0x101 * weight + 32) >> 6 >> 8);
        }
    }
    while (block.length % 128 != 0) block.put(0, 1);
    return texels;
}

TEST_CASE("UASTC blocks of each interpolated mode decode as the specification says", "[ktx2]") {
    const lanegl::test::ScopedVariable isa("LANEGL_ISA", GENERATE(from_range(systemInfo().runnableIsas)));
    for (const Mode& mode : modes) {
        // The blocks at the right and at the bottom are cut.
        const int width = 20 - mode.index % 4, height = 12 - mode.index / 4 % 4;
        std::mt19937 random(mode.index);
        BitWriter blocks;
        std::array<std::array<Rgba8, 16>, 15> wanted{};
        for (auto& texels : wanted) texels = putRandomBlock(blocks, mode, random);

        const image::Bitmap got = image::decode(asFile(uastcFile(width, height, {blocks.bytes}).bytes()));

        REQUIRE(got.size() == Size{width, height});
        for (int i = 0; i < width * height; ++i) {
            const int x = i % width, y = i / width;
            CAPTURE(mode.index, x, y);
            REQUIRE(pixelAt(got, x, y) == wanted[y / 4 * 5 + x / 4][y % 4 * 4 + x % 4]);
        }
    }
}

TEST_CASE("a solid UASTC block has its colour, and an invalid one is magenta", "[ktx2]") {
    std::string blocks = solidUastcBlocks(1, 0x04030201);
    // The reserved mode, and the first pattern that modes 2, 3 and 7 lack.
    for (const size_t start : {0x45, 0x1d | 30 << 20, 0x03 | 11 << 20, 0x07 | 19 << 20})
        blocks += littleEndian({start, 0, 0, 0});
    const image::Bitmap got = image::decode(asFile(uastcFile(20, 4, {blocks}).bytes()));
    for (int x = 0; x < 20; ++x) CHECK(pixelAt(got, x, x % 4) == (x < 4 ? Rgba8{1, 2, 3, 4} : Rgba8{255, 0, 255, 255}));
}

}  // namespace
}  // namespace lanegl::scene::test
