// Brings the vertices that a geometry shader's lanes have emitted together in full batches.
#pragma once

#include <cstdint>

#include "kernels/batch.hpp"
#include "kernels/isa.hpp"

namespace lanegl {

struct GatherKernels {
    // Lane i of out[r] becomes word offsets[i] of the memory that starts at from[r]. The offsets, and the word at each,
    // are followed by a readable vector. It is fastest where the offsets are consecutive.
    void (*gatherRows)(const Row* from, const uint32_t* offsets, int count, int rows, Row* out);
};

}  // namespace lanegl
