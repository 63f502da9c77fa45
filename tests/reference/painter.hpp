#pragma once

#include "reference/interval.hpp"
#include "reference/scene.hpp"

namespace lanegl::test {

// Draws one sample at a time, in order, as OpenGL ES 3.0, chapter 4, describes. The result is the range that each byte
// of the resolved picture may have: RGBA, bottom row first.
std::vector<Interval> paint(const Scene& scene);

}  // namespace lanegl::test
