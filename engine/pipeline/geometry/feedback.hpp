#pragma once

#include "pipeline/record/records.hpp"
#include "pipeline/shader_runner.hpp"
#include "platform/workers.hpp"

namespace lanegl {

// Counts the primitives that the last stage makes of a draw, and writes the captured varyings of those that fit, in
// order, as separate primitives. The draw needs no state.
void capturePrimitives(const DrawRecord& draw, bool firstVertexProvokes, Capture& capture, Isa isa, Workers& workers,
                       Watchdog& watchdog);

}  // namespace lanegl
