#pragma once

#include <array>
#include <cstdint>

#include "kernels/setup/setup.hpp"
#include "pipeline/record/records.hpp"

namespace lanegl {

// Finds the vertex at each corner of a stretch of a draw's primitives.
class CornerLister {
public:
    explicit CornerLister(const SetupKernels& kernels) : kernels(kernels) {}

    // For at most a chunk's worth. The list is valid until the next call.
    const uint32_t* list(const PrimitiveSource& source, uint32_t first, uint32_t count);

private:
    void readVertexIds(const PrimitiveSource& source, uint32_t position, uint32_t count, uint32_t* out) const;

    const SetupKernels& kernels;
    std::array<uint32_t, maxChunkVertices> cornerIds, runIds;
};

}  // namespace lanegl
