// Converts rows of texels a batch at a time: memory to rows of words, words to words, and back to memory.
#include <algorithm>
#include <climits>
#include <cstring>

#include "kernels/simd/integers.hpp"
#include "kernels/texel/codec.hpp"
#include "kernels/texel/row_loops.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

// A texel as `count` unsigned elements. The compiler turns these loops into whole-vector loads and permutes.
template <class Element, int count>
struct Elements {
    static constexpr int size = sizeof(Element), inWord = 4 / size, words = divideRoundingUp(count, inWord);

    static void read(const std::byte* __restrict from, Row* __restrict rows, int texels) {
        for (int word = 0; word < words; ++word) store(rows[word], (texels - 1) / lanes * lanes, Uints(0));
        for (int texel = 0; texel < texels; ++texel) {
            uint32_t texelWords[words] = {};
            for (int i = 0; i < count; ++i) {
                Element element;
                std::memcpy(&element, from + ptrdiff_t(texel * count + i) * size, size);
                texelWords[i / inWord] |= uint32_t(element) << (i % inWord * size * 8);
            }
            for (int word = 0; word < words; ++word) rows[word].lanes[texel] = texelWords[word];
        }
    }

    static void write(const Row* __restrict rows, std::byte* __restrict to, int texels) {
        for (int texel = 0; texel < texels; ++texel) {
            for (int i = 0; i < count; ++i) {
                const auto element = Element(rows[i / inWord].lanes[texel] >> (i % inWord * size * 8));
                std::memcpy(to + ptrdiff_t(texel * count + i) * size, &element, size);
            }
        }
    }
};

template <class Function>
void withElements(int texelBytes, Function use) {
    switch (texelBytes) {
        case 1: return use(Elements<uint8_t, 1>{});
        case 2: return use(Elements<uint16_t, 1>{});
        case 3: return use(Elements<uint8_t, 3>{});
        case 4: return use(Elements<uint32_t, 1>{});
        case 6: return use(Elements<uint16_t, 3>{});
        case 8: return use(Elements<uint32_t, 2>{});
        case 12: return use(Elements<uint32_t, 3>{});
        default: return use(Elements<uint32_t, 4>{});
    }
}

// memcpy is slow to start on a row of a few kilobytes. Where the two sides are not aligned alike, 32 bytes at a time
// from aligned addresses is faster than wider moves, or than aligning the stores.
void copyBytes(const std::byte* from, std::byte* to, size_t count) {
    using Chunk [[gnu::vector_size(32), gnu::aligned(1), gnu::may_alias]] = char;
    constexpr size_t size = sizeof(Chunk), longestByChunks = 16 << 10;
    if (count < size || count > longestByChunks) {
        std::memcpy(to, from, count);
        return;
    }
    const auto move = [&](size_t at) {
        *reinterpret_cast<Chunk*>(to + at) = *reinterpret_cast<const Chunk*>(from + at);
    };
    move(0);
#pragma GCC unroll 2
    for (size_t at = size - uintptr_t(from) % size; at + size < count; at += size) move(at);
    move(count - size);
}

void copyRows(const Conversion& conversion, const RowPairs& rows) {
    forEachStretch(conversion, rows, [bytes = conversion.to.bytes](const std::byte* from, std::byte* to, size_t count) {
        copyBytes(from, to, count * bytes);
    });
}

// Only programs keep colours in such words.
bool isNorm32(const TexelFormat& format) {
    return (format.kind == ChannelKind::Unorm || format.kind == ChannelKind::Snorm) &&
           std::ranges::any_of(format.color, [](Channel channel) { return channel.bits == 32; });
}

// True if each channel of the destination is where the source has it, or is not in the source at all.
bool keepsFields(const TexelFormat& from, const TexelFormat& to) {
    if (from.kind != to.kind || from.isSrgb != to.isSrgb) return false;
    if (from.hasSharedExponent() || to.hasSharedExponent() || isNorm32(to)) return false;
    for (int channel = 0; channel < 4; ++channel)
        if (to.color[channel].bits && from.color[channel].bits && to.color[channel] != from.color[channel])
            return false;
    return true;
}

void keepFields(const Conversion& conversion, const RowPairs& rows) {
    const TexelFormat& format = conversion.to;
    Words kept = {0u, 0u, 0u, 0u}, added = kept;
    for (int channel = 0; channel < 4; ++channel) {
        const Channel field = writtenField(format, channel);
        if (field == conversion.from.color[channel]) {
            kept[field.offset / 32] |= largestOf(field.bits) << (field.offset % 32);
        } else if (channel == 3) {
            packChannel(format, {0.0f, 0.0f, 0.0f, oneOf(format)}, 3, added);
        }
    }
    convertBatches(conversion, rows, [&](Row* words, int texels) {
        for (int word = 0; word < format.words(); ++word) {
            const bool isRead = word < conversion.from.words();
            for (int lane = 0; lane < texels; lane += lanes)
                store(words[word], lane,
                      isRead ? (load<Uints>(words[word], lane) & kept[word]) | added[word] : added[word]);
        }
    });
}

// True if each channel of both sides is a byte, and a byte means the same to both.
bool movesBytes(const TexelFormat& from, const TexelFormat& to) {
    const auto isBytes = [](const TexelFormat& format) {
        return format.bytes <= 4 && std::ranges::all_of(format.color, [](Channel channel) {
                   return channel.bits == 0 || (channel.bits == 8 && channel.offset % 8 == 0);
               });
    };
    return from.kind == to.kind && from.isSrgb == to.isSrgb && isBytes(from) && isBytes(to);
}

// One shuffle reorders, drops and adds channels for every four texels.
void moveBytes(const Conversion& conversion, const RowPairs& rows) {
    const ptrdiff_t fromBytes = conversion.from.bytes, toBytes = conversion.to.bytes;
    constexpr uint8_t zero = 0x80;
    const auto one = uint8_t(packField(oneOf(conversion.to), 8, conversion.to.kind).get(0));
    std::array<uint8_t, sizeof(Uints)> sources, constants{};
    sources.fill(zero);
    for (int channel = 0; channel < 4; ++channel) {
        const Channel field = writtenField(conversion.to, channel);
        const Channel source = conversion.to.color[channel].bits ? conversion.from.color[channel] : Channel{};
        for (ptrdiff_t lane = 0; field.bits && lane < lanes; ++lane) {
            const ptrdiff_t at = lane / 4 * 16 + lane % 4 * toBytes + field.offset / 8;
            if (source.bits) sources[at] = uint8_t(lane % 4 * fromBytes + source.offset / 8);
            if (!source.bits && channel == 3) constants[at] = one;
        }
    }
    const auto added = load<Uints>(constants.data());
    forEachVector(conversion, rows, [=](const std::byte* from, std::byte* to) {
        const Floats texels = fromBytes == 4 ? load<Floats>(from)
                                             : loadQuads([&](ptrdiff_t quad) { return from + 4 * fromBytes * quad; });
        const auto moved = as<Floats>(shuffleQuadBytes(as<Uints>(texels), sources) | added);
        if (toBytes == 4) return store(to, moved);
        storeQuads(moved, [&](ptrdiff_t quad) { return to + 4 * toBytes * quad; });
    });
}

// Replaces each vector of the first `count` rows by change(vector).
template <class V, class Function>
void changeRows(Row* rows, int count, int texels, Function change) {
    for (int row = 0; row < count; ++row)
        for (int lane = 0; lane < texels; lane += lanes) store(rows[row], lane, change(load<V>(rows[row], lane)));
}

// These two go by halves of a word, which floats hold exactly.
void norm32ToFloats(const TexelFormat& format, Row* words, int texels) {
    const bool isSigned = format.kind == ChannelKind::Snorm;
    changeRows<Uints>(words, format.words(), texels, [&](Uints word) {
        const Ints high = isSigned ? as<Ints>(word) >> 16 : as<Ints>(word >> 16);
        return (toFloats(high) * 0x1p16f + toFloats(as<Ints>(word & 0xffff))) * (isSigned ? 0x1p-31f : 0x1p-32f);
    });
}

void floatsToNorm32(const TexelFormat& format, Row* words, int texels) {
    const bool isSigned = format.kind == ChannelKind::Snorm;
    changeRows<Floats>(words, format.words(), texels, [&](Floats given) {
        const Floats value = clamped(choose(xsimd::isnan(given), Floats(0.0f), given), isSigned ? -1 : 0, 1);
        const Floats scaled = value * (isSigned ? 0x1p15f : 0x1p16f);
        const Ints high = truncated(scaled);
        return (as<Uints>(high) << 16) + as<Uints>(rounded((scaled - toFloats(high)) * 0x1p16f - value));
    });
}

void adjustColors(const Conversion& conversion, Row* rgba, int texels) {
    const ChannelKind kind = conversion.to.kind;
    if (conversion.from.isInteger() && conversion.from.kind != kind) {
        changeRows<Ints>(rgba, 4, texels, [&](Ints value) {
            if (kind == ChannelKind::Float) return as<Ints>(toFloats(value));
            return choose(value < 0, Ints(kind == ChannelKind::Int ? INT_MAX : 0), value);
        });
    }
    const auto at = [&](int channel, int lane) { return load<Floats>(rgba[channel], lane); };
    for (int lane = 0; conversion.premultiply && lane < texels; lane += lanes)
        for (int channel = 0; channel < 3; ++channel) store(rgba[channel], lane, at(channel, lane) * at(3, lane));
    for (int lane = 0; conversion.packing.luminance == Luminance::Summed && lane < texels; lane += lanes)
        store(rgba[0], lane, at(0, lane) + at(1, lane) + at(2, lane));
    if (conversion.packing.clamps)
        changeRows<Floats>(rgba, 4, texels, [](Floats value) { return clamped(value, 0, 1); });
}

void convertColors(const Conversion& conversion, const RowPairs& rows) {
    const bool readsNorm32 = isNorm32(conversion.from), writesNorm32 = isNorm32(conversion.to);
    TexelFormat from = conversion.from, to = conversion.to;
    if (readsNorm32) from.kind = ChannelKind::Float;
    if (writesNorm32) to.kind = ChannelKind::Float;
    const TexelCodec source = codecOf(from), destination = codecOf(to);
    convertBatches(conversion, rows, [&](Row* words, int texels) {
        Row rgba[4];
        if (readsNorm32) norm32ToFloats(conversion.from, words, texels);
        source.unpack(from, words, rgba, texels);
        adjustColors(conversion, rgba, texels);
        destination.pack(to, rgba, words, texels);
        if (writesNorm32) floatsToNorm32(conversion.to, words, texels);
    });
}

// Reverses each element of 2 or 4 bytes. Both sides may be the same memory.
void swapBytes(int elementBytes, const std::byte* from, std::byte* to, size_t bytes) {
    const auto swap = [&](size_t at, size_t size) {
        Ints words = 0;
        std::memcpy(&words.data, from + at, size);
        words = elementBytes == 2 ? shuffleBytes<1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14>(words)
                                  : shuffleBytes<3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12>(words);
        std::memcpy(to + at, &words.data, size);
    };
    const size_t whole = bytes - bytes % sizeof(Ints);
    for (size_t at = 0; at < whole; at += sizeof(Ints)) swap(at, sizeof(Ints));
    if (whole < bytes) swap(whole, bytes - whole);
}

void convertSwapping(const Conversion& conversion, const RowPairs& rows) {
    std::byte swapped[16 << 10];
    const size_t most = sizeof swapped / conversion.from.bytes;
    forEachPiece(conversion, rows, most, [&](const std::byte* from, std::byte* to, size_t count) {
        if (rows.fromSwapped) swapBytes(rows.fromSwapped, from, swapped, count * conversion.from.bytes);
        convertRows(conversion, {rows.fromSwapped ? swapped : from, to, count});
        if (rows.toSwapped) swapBytes(rows.toSwapped, to, to, count * conversion.to.bytes);
    });
}

}  // namespace

void readWords(int texelBytes, const std::byte* from, Row* words, int count) {
    withElements(texelBytes, [&](auto elements) { elements.read(from, words, count); });
}

void writeWords(int texelBytes, const Row* words, std::byte* to, int count) {
    withElements(texelBytes, [&](auto elements) { elements.write(words, to, count); });
}

void convertRows(const Conversion& conversion, const RowPairs& rows) {
    if (rows.fromSwapped || rows.toSwapped) return convertSwapping(conversion, rows);
    if (conversion.isCopy()) return copyRows(conversion, rows);
    if (!conversion.from.isColor()) return convertDepthStencil(conversion, rows);

    TexelFormat source = conversion.from, destination = conversion.to;
    if (!conversion.convertsSrgb) source.isSrgb = destination.isSrgb = false;
    if (conversion.packing.luminance == Luminance::InRed && source.color[1] == source.color[0])
        source.color[1] = source.color[2] = {};
    const Conversion needed = {source, destination, conversion.premultiplies(), true, conversion.packing};
    if (needed.changesValues()) return convertColors(needed, rows);
    if (movesBytes(source, destination) && std::max(source.bytes, destination.bytes) > 2)
        return moveBytes(needed, rows);
    if (keepsFields(source, destination)) return keepFields(needed, rows);
    convertColors(needed, rows);
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
