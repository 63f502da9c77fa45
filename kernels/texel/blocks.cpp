#include "kernels/texel/blocks.hpp"

#include <cstring>

namespace lanegl {
namespace {

using namespace blocks;

Texels decodePart(BlockPart part, const std::byte* bytes) {
    using enum BlockPart;
    uint64_t word;
    std::memcpy(&word, bytes, sizeof word);
    const bool isColor = part == Etc2Color || part == Etc2PunchThrough;
    word = __builtin_bswap64(word);
    return isColor ? decodeEtc2(word, part == Etc2PunchThrough) : decodeEac(word, part);
}

// A block of two parts holds alpha and then colour, or red and then green.
Texels decodeBlock(const CompressedFormat& format, const TexelFormat& stored, const std::byte* block) {
    Texels texels = decodePart(format.parts[0], block);
    if (format.parts[1] == BlockPart::None) return texels;
    const Texels second = decodePart(format.parts[1], block + 8);
    if (stored.base == GL_RGBA) {
        for (int i = 0; i < 16; ++i) texels[i] = texels[i] << 24 | (second[i] & 0xffffff);
    } else {
        for (int i = 0; i < 16; ++i) texels[i] |= second[i] << stored.color[1].offset;
    }
    return texels;
}

template <class Texel>
void writeBlock(const Texels& texels, int width, int height, std::byte* to, size_t rowBytes) {
    std::array<Texel, 16> narrow;
    std::copy(texels.begin(), texels.end(), narrow.begin());
    for (int y = 0; y < height; ++y, to += rowBytes) {
        // A copy of constant size is one move.
        if (width >= compressedBlockSize) {
            std::memcpy(to, &narrow[compressedBlockSize * y], compressedBlockSize * sizeof(Texel));
        } else {
            std::memcpy(to, &narrow[compressedBlockSize * y], width * sizeof(Texel));
        }
    }
}

}  // namespace

void decodeEtc2Row(const CompressedFormat& format, const std::byte* blocks, int width, int height, std::byte* to,
                   size_t rowBytes) {
    const TexelFormat& stored = *findTexelFormat(format.stored);
    const auto write = stored.bytes == 4 ? writeBlock<uint32_t> : writeBlock<uint16_t>;
    for (int x = 0; x < width; x += compressedBlockSize, blocks += format.blockBytes())
        write(decodeBlock(format, stored, blocks), width - x, height, to + size_t(x) * stored.bytes, rowBytes);
}

}  // namespace lanegl
