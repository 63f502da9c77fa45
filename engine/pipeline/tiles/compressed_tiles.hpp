#pragma once

#include "pipeline/record/pass.hpp"
#include "pipeline/tiles/primitive_queue.hpp"

namespace lanegl {

// Keeps all of the queue's primitives as the depth of the tile at (x, y), over a background that is one texel. False,
// with nothing changed, unless they are few and all triangles that only keep the nearest depth.
bool compressTile(const Pass& pass, const Heap& heap, const PrimitiveQueue& queue, int x, int y, uint32_t background);

}  // namespace lanegl
