// From a context's state to the plan of a draw. Each of these refuses an incomplete framebuffer.
#pragma once

#include "legacy/draw_plan.hpp"
#include "legacy/legacy_state.hpp"

namespace lanegl::legacy {

// Whether a draw needs more of its vertices than their positions.
bool needsColor(LegacyState& gl);

DrawPlan planDraw(LegacyState& gl, const VertexArrayObject& arrays);

// For bitmaps and images, whose vertices are in window coordinates, and take all else from the raster position.
DrawPlan planWindowDraw(LegacyState& gl);

}  // namespace lanegl::legacy
