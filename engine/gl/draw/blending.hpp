#pragma once

#include "pipeline/record/commands.hpp"

namespace lanegl::core {

struct ContextState;

// INVALID_VALUE if there is no such draw buffer.
const BlendState& blendStateOf(const ContextState& gl, GLuint drawBuffer);

// INVALID_OPERATION if the colour factors that are in use have both the constant colour and the constant alpha.
void requireOneBlendConstant(const BlendStates& blends, const RenderTarget& target);

// INVALID_OPERATION if blending uses a second colour, and the target has too many draw buffers for that.
void requireDualSourceFits(const BlendStates& blends, const RenderTarget& target);

}  // namespace lanegl::core
