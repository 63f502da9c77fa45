#include "image/ktx2/huffman.hpp"

#include <algorithm>
#include <array>

#include "image/ktx2/container.hpp"

namespace lanegl::scene::image::ktx2 {
namespace {

constexpr int longestCode = 16;

// The lengths are themselves Huffman coded. Symbols above the longest stand for runs.
struct Run {
    bool isOfZeros;  // or else of the previous length
    unsigned shortest, extraBits;
};
constexpr Run runs[] = {{true, 3, 3}, {true, 11, 7}, {false, 3, 2}, {false, 7, 7}};
constexpr std::array lengthSymbolOrder{17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16};

uint32_t reversed(uint32_t code, int length) {
    code = (code & 0x5555) << 1 | (code >> 1 & 0x5555);
    code = (code & 0x3333) << 2 | (code >> 2 & 0x3333);
    code = (code & 0x0f0f) << 4 | (code >> 4 & 0x0f0f);
    return __builtin_bswap16(uint16_t(code)) >> (longestCode - length);
}

}  // namespace

void refuseDamagedStream() { refuse(format, "the ETC1S data is damaged"); }

HuffmanCode::HuffmanCode(BitStream& stream) : HuffmanCode(readLengths(stream)) {}

HuffmanCode::HuffmanCode(std::span<const uint8_t> lengths) {
    std::array<uint32_t, longestCode + 1> counts{}, nextCodes{};
    for (const uint8_t length : lengths) ++counts[length];
    int longest = 0;
    for (uint32_t length = 1, code = 0; length <= longestCode; ++length) {
        nextCodes[length] = code;
        if (code + counts[length] > 1u << length) refuseDamagedStream();
        code = 2 * (code + counts[length]);
        if (counts[length] > 0) longest = int(length);
    }
    mask = (1u << longest) - 1;
    table.resize(mask + 1);
    for (size_t symbol = 0; symbol < lengths.size(); ++symbol) {
        const uint8_t length = lengths[symbol];
        if (length == 0) continue;
        for (uint32_t bits = reversed(nextCodes[length]++, length); bits <= mask; bits += 1u << length)
            table[bits] = {uint16_t(symbol), length};
    }
}

std::vector<uint8_t> HuffmanCode::readLengths(BitStream& stream) {
    const size_t symbols = stream.take(14);
    if (symbols == 0) return {};
    const size_t listed = stream.take(5);
    if (listed > lengthSymbolOrder.size()) refuseDamagedStream();
    std::array<uint8_t, lengthSymbolOrder.size()> lengthsOfLengths{};
    for (size_t i = 0; i < listed; ++i) lengthsOfLengths[lengthSymbolOrder[i]] = uint8_t(stream.take(3));
    const HuffmanCode lengthCode(lengthsOfLengths);

    std::vector<uint8_t> lengths;
    while (lengths.size() < symbols) {
        const uint32_t symbol = lengthCode.decode(stream);
        if (symbol <= longestCode) {
            lengths.push_back(uint8_t(symbol));
            continue;
        }
        const Run& run = runs[symbol - longestCode - 1];
        if (!run.isOfZeros && lengths.empty()) refuseDamagedStream();
        const uint8_t length = run.isOfZeros ? 0 : lengths.back();
        lengths.insert(lengths.end(), run.shortest + stream.take(run.extraBits), length);
    }
    if (lengths.size() != symbols) refuseDamagedStream();
    return lengths;
}

}  // namespace lanegl::scene::image::ktx2
