// Every part of a block is encoded as steps along one line, between two of its texels that lie far apart.
#include "desktop/block_encoder.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "pipeline/transfer/rows.hpp"

namespace lanegl::desktop {
namespace {

constexpr int blockTexels = compressedBlockSize * compressedBlockSize;

// Channels as they are stored, with halves in the order of their bits, as BC6H interpolates them.
using Texel = std::array<int, 4>;
using Block = std::array<Texel, blockTexels>;

int channelAt(const std::byte* texel, const TexelFormat& format, int channel) {
    const Channel field = format.color[channel];
    if (field.bits == 0) return channel == 3 && format.kind == ChannelKind::Unorm ? 255 : 0;
    uint16_t bits = 0;
    std::memcpy(&bits, texel + field.offset / 8, field.bits / 8);
    if (format.kind == ChannelKind::Snorm) return std::max<int>(int8_t(bits), -127);
    if (format.kind == ChannelKind::Unorm) return bits;
    const int magnitude = std::min(bits & 0x7fff, 0x7bff);
    return bits >> 15 ? -magnitude : magnitude;
}

// Texels beyond the image repeat its edge.
Block blockAt(const Image& image, int left, int bottom, int slice) {
    Block block;
    for (int index = 0; index < blockTexels; ++index) {
        const std::byte* texel =
            image.texel(std::min(left + index % compressedBlockSize, image.shape.width - 1),
                        std::min(bottom + index / compressedBlockSize, image.shape.height - 1), slice);
        for (int channel = 0; channel < 4; ++channel) block[index][channel] = channelAt(texel, image.format, channel);
    }
    return block;
}

struct Line {
    Texel start, end;

    explicit Line(const Block& block) : start(farthest(block, block[0])), end(farthest(block, start)) {}

    void reverse() { std::swap(start, end); }

    // From 0 at the start to `last` at the end.
    int stepOf(const Texel& texel, int last) const {
        if (start == end) return 0;
        return std::clamp(int(std::lround(last * dot(start, texel, end) / dot(start, end, end))), 0, last);
    }

private:
    static double dot(const Texel& origin, const Texel& a, const Texel& b) {
        double sum = 0;
        for (int channel = 0; channel < 4; ++channel)
            sum += double(a[channel] - origin[channel]) * (b[channel] - origin[channel]);
        return sum;
    }
    static Texel farthest(const Block& block, const Texel& from) {
        return std::ranges::max(block, {}, [&](const Texel& texel) { return dot(from, texel, texel); });
    }
};

// Writes fields from the lowest bit up, into bytes that start as zeros.
class BitWriter {
public:
    explicit BitWriter(std::byte* bytes) : bytes(bytes) {}

    void put(int value, int bits) {
        for (int bit = 0; bit < bits; ++bit, ++position)
            bytes[position / 8] |= std::byte((value >> bit & 1) << position % 8);
    }

private:
    std::byte* bytes;
    int position = 0;
};

// Indices 0 and 1 are the ends, and the rest lie between them in order.
int indexOfStep(int step, int last) { return step == 0 ? 0 : step == last ? 1 : step + 1; }

void encodeChannel(Block block, int channel, BitWriter& out) {
    for (Texel& texel : block) texel = {texel[channel]};
    Line line(block);
    if (line.start < line.end) line.reverse();
    out.put(line.start[0], 8);
    out.put(line.end[0], 8);
    for (const Texel& texel : block) out.put(indexOfStep(line.stepOf(texel, 7), 7), 3);
}

// A block with transparent texels has three colours, which it shows by the order of its ends.
void encodeColors(const Block& block, bool mayBeTransparent, BitWriter& out) {
    const auto isOpaque = [&](const Texel& texel) { return !mayBeTransparent || texel[3] >= 128; };
    const auto rgb565 = [](const Texel& texel) {
        const auto field = [&](int channel, int largest) { return (texel[channel] * largest + 127) / 255; };
        return field(0, 31) << 11 | field(1, 63) << 5 | field(2, 31);
    };
    const Texel anyOpaque = std::ranges::max(block, {}, isOpaque);
    Block colors = block;
    for (Texel& texel : colors) {
        if (!isOpaque(texel)) texel = anyOpaque;
        texel[3] = 0;
    }
    Line line(colors);
    const bool hasFour = std::ranges::all_of(block, isOpaque) && rgb565(line.start) != rgb565(line.end);
    if ((rgb565(line.start) > rgb565(line.end)) != hasFour) line.reverse();
    out.put(rgb565(line.start), 16);
    out.put(rgb565(line.end), 16);
    const int last = hasFour ? 3 : 2;
    for (int index = 0; index < blockTexels; ++index)
        out.put(isOpaque(block[index]) ? indexOfStep(line.stepOf(colors[index], last), last) : 3, 2);
}

// BPTC leaves out the top bit of the first texel's index, so the line starts on that texel's side.
Line anchoredLine(const Block& block) {
    Line line(block);
    if (line.stepOf(block[0], 15) > 7) line.reverse();
    return line;
}

void putBptcIndices(const Block& block, const Line& line, BitWriter& out) {
    out.put(std::min(line.stepOf(block[0], 15), 7), 3);
    for (const Texel& texel : std::span(block).subspan(1)) out.put(line.stepOf(texel, 15), 4);
}

// Mode 6. The lowest bit that an end's channels share is its alpha's.
void encodeBc7(const Block& block, BitWriter& out) {
    const Line line = anchoredLine(block);
    out.put(1 << 6, 7);
    for (int channel = 0; channel < 4; ++channel)
        for (const Texel& end : {line.start, line.end}) out.put(end[channel] >> 1, 7);
    for (const Texel& end : {line.start, line.end}) out.put(end[3], 1);
    putBptcIndices(block, line, out);
}

// The mode with two plain ends of 10 bits.
void encodeBc6h(Block block, bool isSigned, BitWriter& out) {
    for (Texel& texel : block)
        for (int& channel : texel) channel = isSigned ? channel : std::max(channel, 0);
    const Line line = anchoredLine(block);
    out.put(3, 5);
    for (const Texel& end : {line.start, line.end})
        for (int channel = 0; channel < 3; ++channel) out.put(end[channel] / (isSigned ? 62 : 31), 10);
    putBptcIndices(block, line, out);
}

void encodePart(const Block& block, BlockPart part, int number, BitWriter& out) {
    using enum BlockPart;
    switch (part) {
        case Dxt1Opaque:
        case Dxt1PunchThrough:
        case DxtColor: return encodeColors(block, part == Dxt1PunchThrough, out);
        case Dxt3Alpha:
            for (const Texel& texel : block) out.put((texel[3] + 8) / 17, 4);
            return;
        case Dxt5Alpha: return encodeChannel(block, 3, out);
        case Rgtc:
        case SignedRgtc: return encodeChannel(block, number, out);
        case Bc7: return encodeBc7(block, out);
        case Bc6h:
        case SignedBc6h: return encodeBc6h(block, part == SignedBc6h, out);
        default: return;
    }
}

}  // namespace

void encodeBlocks(Renderer& renderer, const CompressedFormat& format, const Image& image, std::byte* blocks) {
    renderer.beforeReading(image);
    const ImageShape& shape = image.shape;
    const int blockRows = divideRoundingUp(shape.height, compressedBlockSize);
    const size_t rowBytes = format.bytesOfBlockRow(shape.width);
    transfer::inRows(blockRows, shape.depth, compressedBlockSize * image.rowBytes, [&](int row, int slice) {
        std::byte* first = blocks + (size_t(slice) * blockRows + row) * rowBytes;
        std::fill_n(first, rowBytes, std::byte());
        BitWriter out(first);
        for (int x = 0; x < shape.width; x += compressedBlockSize) {
            const Block block = blockAt(image, x, row * compressedBlockSize, slice);
            for (int part = 0; part < 2; ++part) encodePart(block, format.parts[part], part, out);
        }
    }).runNow(renderer.workers());
}

}  // namespace lanegl::desktop
