// What the per-ISA texel files offer each other.
#pragma once

#include "kernels/texel/texel.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

TexelCodec codecOf(const TexelFormat& format);

// Move up to batchLanes texels between memory and rows of words. Reading zeroes the rest of the last vector.
void readWords(int texelBytes, const std::byte* from, Row* words, int count);
void writeWords(int texelBytes, const Row* words, std::byte* to, int count);

void convertRows(const Conversion& conversion, const RowPairs& rows);
void convertDepthStencil(const Conversion& conversion, const RowPairs& rows);
void halveRow(const TexelBox& source, int y, int z, std::byte* to);
void decodeS3tcRow(const CompressedFormat& format, const std::byte* blocks, int width, int height, std::byte* to,
                   size_t rowBytes);
void decodeBptcRow(const CompressedFormat& format, const std::byte* blocks, int width, int height, std::byte* to,
                   size_t rowBytes);

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
