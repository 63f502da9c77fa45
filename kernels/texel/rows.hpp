// What the per-ISA texel files offer each other.
#pragma once

#include "kernels/texel/texel.hpp"

namespace lanegl::simd {

TexelCodec codecOf(const TexelFormat& format);

// Move up to batchLanes texels between memory and rows of words. Reading zeroes the rest of the last vector.
void readWords(int texelBytes, const std::byte* from, Row* words, int count);
void writeWords(int texelBytes, const Row* words, std::byte* to, int count);

void convertRow(const Conversion& conversion, const std::byte* from, std::byte* to, size_t count);
void halveRow(const TexelBox& source, int y, int z, std::byte* to);

}  // namespace lanegl::simd
