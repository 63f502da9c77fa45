// Converts rows of depth and stencil.
#include <bit>

#include "kernels/texel/codec.hpp"
#include "kernels/texel/row_loops.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

// One field of a texel as the red of a colour format.
TexelFormat asRed(const TexelFormat& format, ChannelKind kind, Channel field) {
    return {.name = GL_NONE, .bytes = format.bytes, .kind = kind, .color = {field}, .base = GL_RED};
}

bool hasFloatDepth(const TexelFormat& format) { return format.kind == ChannelKind::Float && format.depth.bits == 32; }

// What programs read after every frame. False for any other conversion.
bool readDepthsAsFloats(const Conversion& conversion, const RowPairs& rows) {
    const TexelFormat& from = conversion.from;
    if (!hasFloatDepth(conversion.to) || conversion.to.stencil.bits) return false;
    const auto readWith = [&](auto depthsAt) {
        forEachVector(conversion, rows, [=](const std::byte* texels, std::byte* to) { store(to, depthsAt(texels)); });
        return true;
    };
    if (from.depth == Channel{8, 24}) {
        return readWith(
            [](const std::byte* texels) { return normalized(as<Ints>(load<Uints>(texels) >> 8), largestOf(24)); });
    }
    if (!hasFloatDepth(from)) return false;
    if (!from.stencil.bits)
        return readWith([](const std::byte* texels) { return clamped(load<Floats>(texels), 0, 1); });
    return readWith([](const std::byte* texels) {
        const auto pairs = [&](ptrdiff_t at) {
            return loadQuads([&](ptrdiff_t quad) { return texels + 32 * quad + at; });
        };
        return clamped(shuffleQuads<0, 2, 0, 2>(pairs(0), pairs(16)), 0, 1);
    });
}

// Depth goes through doubles, since a float cannot hold 32 normalized bits or round to 24. The compiler vectorizes each
// loop, as none has a branch or converts between doubles and unsigned integers.
void convertDepths(const TexelFormat& from, const TexelFormat& to, Row& words, int count) {
    const int padded = roundUp(count, lanes), fromShift = from.depth.offset, toShift = to.depth.offset;
    const double toUnit = 1.0 / largestOf(from.depth.bits), fromUnit = largestOf(to.depth.bits);
    double depths[batchLanes];
    if (hasFloatDepth(from)) {
        for (int lane = 0; lane < count; lane += lanes) store(words, lane, clamped(load<Floats>(words, lane), 0, 1));
        if (hasFloatDepth(to)) return;
        for (int lane = 0; lane < padded; ++lane) depths[lane] = std::bit_cast<float>(words.lanes[lane]);
    } else {
        for (int lane = 0; lane < padded; ++lane)
            depths[lane] = (int32_t((words.lanes[lane] >> fromShift) ^ 1u << 31) + 0x1p31) * toUnit;
    }
    if (hasFloatDepth(to)) {
        for (int lane = 0; lane < padded; ++lane) words.lanes[lane] = std::bit_cast<uint32_t>(float(depths[lane]));
    } else {
        // The sum has the rounded product in its low bits.
        for (int lane = 0; lane < padded; ++lane)
            words.lanes[lane] = uint32_t(std::bit_cast<uint64_t>(depths[lane] * fromUnit + 0x1p52)) << toShift;
    }
}

void convertBothFields(const Conversion& conversion, const RowPairs& rows) {
    const Channel fromStencil = conversion.from.stencil, toStencil = conversion.to.stencil;
    convertBatches(conversion, rows, [&](Row* words, int texels) {
        const Row stencils = words[fromStencil.word()];
        words[1] = {};
        if (conversion.from.depth.bits && conversion.to.depth.bits) {
            convertDepths(conversion.from, conversion.to, words[0], texels);
        } else {
            words[0] = {};
        }
        if (!fromStencil.bits || !toStencil.bits) return;
        Row& merged = words[toStencil.word()];
        for (int lane = 0; lane < texels; lane += lanes)
            store(merged, lane, load<Uints>(merged, lane) | (load<Uints>(stencils, lane) & 0xff));
    });
}

// Between texels of one format. `mask` has the bits to copy, for a whole vector of their words.
void mergeBits(Uints mask, const std::byte* from, std::byte* to, size_t bytes) {
    const auto merge = [&](size_t at, size_t size) {
        Uints source = 0u, destination = 0u;
        std::memcpy(&source.data, from + at, size);
        std::memcpy(&destination.data, to + at, size);
        destination ^= (destination ^ source) & mask;
        std::memcpy(to + at, &destination.data, size);
    };
    const size_t whole = bytes - bytes % sizeof mask;
    for (size_t at = 0; at < whole; at += sizeof mask) merge(at, sizeof mask);
    if (whole < bytes) merge(whole, bytes - whole);
}

void convertOneField(const Conversion& conversion, const RowPairs& rows) {
    const TexelFormat& format = conversion.to;
    const Channel field = conversion.aspects == Aspects::DepthOnly ? format.depth : format.stencil;
    const auto mask = byLane<Uints>([&](int lane) { return lane % format.words() == field.word() ? field.mask() : 0; });
    std::byte converted[8 << 10];
    const size_t most = sizeof converted / format.bytes;
    forEachPiece(conversion, rows, most, [&](const std::byte* from, std::byte* to, size_t count) {
        if (!conversion.from.isStoredLike(format)) {
            convertBothFields(conversion, {from, converted, count});
            from = converted;
        }
        mergeBits(mask, from, to, count * format.bytes);
    });
}

// Only programs keep depth as signed numbers or halves.
bool hasColorLikeDepth(const TexelFormat& format) {
    return format.kind == ChannelKind::Snorm || (format.kind == ChannelKind::Float && format.depth.bits == 16);
}

}  // namespace

void convertDepthStencil(const Conversion& conversion, const RowPairs& rows) {
    const TexelFormat &from = conversion.from, &to = conversion.to;
    if (to.isColor()) {
        // An index is masked to the range of its type.
        const Channel field = {from.stencil.offset, uint8_t(to.kind == ChannelKind::Int && to.bytes == 1 ? 7 : 8)};
        return convertRows({asRed(from, ChannelKind::Uint, field), to}, rows);
    }
    if (hasColorLikeDepth(from) || hasColorLikeDepth(to)) {
        const TexelFormat source = asRed(from, from.kind, from.depth), destination = asRed(to, to.kind, to.depth);
        return convertRows({.from = source, .to = destination, .packing = {.clamps = true}}, rows);
    }
    if (conversion.keepsAnAspect()) return convertOneField(conversion, rows);
    if (!readDepthsAsFloats(conversion, rows)) convertBothFields(conversion, rows);
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
