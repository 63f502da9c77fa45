// Glass, blended surfaces and the pixels that masks cover in part, from back to front.
#pragma once

#include "render/batches.hpp"

namespace lanegl::scene {

// Where a mask covers this much of a pixel, it is drawn with the solids.
inline constexpr float solidCoverage = 0.98f;

// Over the solids, which the target holds.
void drawTranslucents(Context& gl, Batches& batches, Drawing& drawing, const ColorTarget& target);

}  // namespace lanegl::scene
