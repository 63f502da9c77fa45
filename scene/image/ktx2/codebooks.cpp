#include "image/ktx2/codebooks.hpp"

#include <optional>

#include "image/fields.hpp"
#include "kernels/texel/blocks.hpp"

namespace lanegl::scene::image::ktx2 {
namespace {

// Each endpoint is an intensity and a colour of 5 bits a channel, as steps from those of the one before.
std::vector<Etc1sPalette> readPalettes(BitStream stream, size_t count) {
    const HuffmanCode afterDark(stream), afterMiddle(stream), afterBright(stream), intensitySteps(stream);
    const bool isGrey = stream.take(1) != 0;
    const auto step = [&](int& channel) {
        const HuffmanCode& code = channel < 10 ? afterDark : channel < 22 ? afterMiddle : afterBright;
        channel = (channel + int(code.decode(stream))) % 32;
    };
    std::vector<Etc1sPalette> palettes(count);
    blocks::Color color{16, 16, 16};
    uint32_t intensity = 0;
    for (Etc1sPalette& palette : palettes) {
        intensity = (intensity + intensitySteps.decode(stream)) % 8;
        step(color.red);
        if (isGrey) {
            color.green = color.blue = color.red;
        } else {
            step(color.green);
            step(color.blue);
        }
        const blocks::Color base = blocks::widenedColor(color, 5);
        const auto [small, large] = blocks::intensityModifiers[intensity];
        palette = {base.opaque(-large), base.opaque(-small), base.opaque(small), base.opaque(large)};
    }
    stream.checkNotPastEnd();
    return palettes;
}

// Each is a byte for each row: as it is, or as the bits in which it differs from the selector before.
std::vector<uint32_t> readSelectors(BitStream stream, size_t count) {
    if (stream.take(2) != 0) refuse(format, "ETC1S with a global selector codebook is not supported");
    std::optional<HuffmanCode> differences;
    if (stream.take(1) == 0) differences.emplace(stream);
    std::vector<uint32_t> selectors(count);
    for (size_t i = 0; i < count; ++i) {
        const bool isDifference = differences && i > 0;
        for (int row = 0; row < 4; ++row)
            selectors[i] |= (isDifference ? differences->decode(stream) % 256 : stream.take(8)) << 8 * row;
        if (isDifference) selectors[i] ^= selectors[i - 1];
    }
    stream.checkNotPastEnd();
    return selectors;
}

SliceCodes readSliceCodes(BitStream stream) {
    SliceCodes codes{HuffmanCode(stream), HuffmanCode(stream), HuffmanCode(stream), HuffmanCode(stream),
                     stream.take(13)};
    stream.checkNotPastEnd();
    return codes;
}

}  // namespace

Codebooks readCodebooks(const Container& container) {
    Fields fields(format, container.globalData);
    const size_t endpointCount = fields.number(2), selectorCount = fields.number(2);
    const size_t endpointBytes = fields.number(4), selectorBytes = fields.number(4), codeBytes = fields.number(4);
    fields.take(4);  // the length of data that ETC1S does not have
    if (endpointCount == 0 || selectorCount == 0) refuseDamagedStream();
    std::vector<std::array<File, 2>> slices;
    for (const File level : container.levels) {
        fields.take(4);  // flags for video
        slices.push_back({fields.partOf(level, 4), fields.partOf(level, 4)});
    }
    return {std::move(slices), readPalettes(BitStream(fields.take(endpointBytes)), endpointCount),
            readSelectors(BitStream(fields.take(selectorBytes)), selectorCount),
            readSliceCodes(BitStream(fields.take(codeBytes)))};
}

}  // namespace lanegl::scene::image::ktx2
