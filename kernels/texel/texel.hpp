// Converts texels between their stored form and the values that shaders see.
#pragma once

#include <cstddef>

#include "kernels/batch.hpp"
#include "kernels/isa.hpp"
#include "kernels/texel/compressed_format.hpp"
#include "kernels/texel/format.hpp"

namespace lanegl {

// Both functions go between four rows of red, green, blue and alpha (floats, or integers for an integer format) and
// TexelFormat::words() rows of stored words; a texel of 1 or 2 bytes sits at the bottom of its word. They may round
// `count` up to a multiple of maxLanes.
struct TexelCodec {
    // Absent channels read as (0, 0, 0, 1). sRGB is decoded.
    void (*unpack)(const TexelFormat& format, const Row* words, Row* rgba, int count);
    // Clamps to the format's range and rounds to nearest. sRGB is encoded.
    void (*pack)(const TexelFormat& format, const Row* rgba, Row* words, int count);
};

// The fields of a depth-stencil texel that are written.
enum class Aspects : uint8_t { All, DepthOnly, StencilOnly };

enum class Luminance : uint8_t {
    Grey,    // it is read as red, green and blue, and written from red
    InRed,   // it is read as red alone
    Summed,  // it is written as the sum of all three
};

// What desktop OpenGL does to colours on their way to a program.
struct Packing {
    bool clamps = false;  // to [0, 1]
    Luminance luminance = Luminance::Grey;
};

// Each side is a stored format or a ClientLayout::texel. Both are integer colour, or both are other colour, or both are
// depth and stencil; but stencil may also go to a lone red, as a number. Absent channels read as (0, 0, 0, 1), and
// absent stencil as 0. Values are clamped to what the destination holds, and float depth to [0, 1].
struct Conversion {
    const TexelFormat& from;
    const TexelFormat& to;
    bool premultiply = false;
    bool convertsSrgb = false;  // as a blit does; uploads, copies and readPixels move the encoded values
    Packing packing{};
    Aspects aspects = Aspects::All;

    bool premultiplies() const { return premultiply && from.color[3].bits && !from.isInteger(); }
    bool changesValues() const { return premultiplies() || packing.clamps || packing.luminance == Luminance::Summed; }
    bool keepsAnAspect() const { return aspects != Aspects::All && to.base == GL_DEPTH_STENCIL; }
    // Whether every byte stays as it is.
    bool isCopy() const {
        const bool clampsDepth = !from.isColor() && from.kind == ChannelKind::Float;
        const bool changesEncoding = convertsSrgb && from.isSrgb != to.isSrgb;
        return from.bytes == to.bytes && from.hasFieldsOf(to) && !changesValues() && !keepsAnAspect() && !clampsDepth &&
               !changesEncoding;
    }
};

// Rows to read, and as many to write. No source row overlaps a destination row.
struct RowPairs {
    const std::byte* from;
    std::byte* to;
    size_t width;  // in texels
    int height = 1;
    ptrdiff_t fromStep = 0, toStep = 0;
    int fromSwapped = 0, toSwapped = 0;  // 2 or 4 for a side whose elements of that size have their bytes reversed
};

// A 2D image, one layer of an array (both with depth 1), or a 3D image.
struct TexelBox {
    const TexelFormat& format;
    const std::byte* texels;
    int width, height, depth;
    size_t rowBytes, sliceBytes;
};

// The row functions take any alignment, and touch no byte outside the texels that they are given.
struct TexelKernels {
    // Depth unpacks to red and packs from it, with stencil 0.
    TexelCodec (*codec)(const TexelFormat& format);

    // Stores up to batchLanes texels from the rows of words that `pack` makes.
    void (*writeWords)(int texelBytes, const Row* words, std::byte* to, int count);

    // Writes the rows in order.
    void (*convertRows)(const Conversion& conversion, const RowPairs& rows);

    // Writes row y of slice z of the mipmap level after `source`, whose sizes are max(1, size / 2). Each texel is the
    // mean of the area that it covers, in linear light for sRGB. Not for integer, depth or stencil formats.
    void (*halveRow)(const TexelBox& source, int y, int z, std::byte* to);

    // Decodes one row of blocks to the first `height` (1 to 4) of its rows of texels, in CompressedFormat::stored.
    // Not for ASTC.
    void (*decodeBlockRow)(const CompressedFormat& format, const std::byte* blocks, int width, int height,
                           std::byte* to, size_t rowBytes);
};

}  // namespace lanegl
