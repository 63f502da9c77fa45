// Converts texels between their stored form and the values that shaders see.
#pragma once

#include "kernels/batch.hpp"
#include "kernels/isa.hpp"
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

struct TexelKernels {
    TexelCodec (*codec)(const TexelFormat& format);
};

}  // namespace lanegl
