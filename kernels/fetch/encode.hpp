// Stores vertex attributes: the inverse of fetch.hpp.
#pragma once

#include "kernels/fetch/fetch.hpp"

namespace lanegl {

// Writes `count` elements, the n-th at first + n * stride, and no byte between them. `values` has VertexFormat::size
// planes with room for a multiple of maxLanes, and is overwritten. The thread must round to nearest.
//
// Each value becomes the nearest that the format holds, ties to even. NaN becomes 0 unless the type is FLOAT or
// HALF_FLOAT, and those keep infinities too. Integers are taken to have the type's own signedness.
using EncodeKernel = void (*)(Planes values, size_t count, std::byte* first, size_t stride);

struct EncodeKernels {
    EncodeKernel (*select)(const VertexFormat& format);
};

}  // namespace lanegl
