#pragma once

#include "kernels/gl.hpp"

namespace lanegl {

struct ContextState;

// The switch that enable and disable set. Null if this context has no such capability.
bool* findCapability(ContextState& gl, GLenum capability);

}  // namespace lanegl
