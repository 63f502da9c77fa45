// From the cameras that callers give to those that are drawn with. A wrong one throws std::invalid_argument.
#pragma once

#include "pose/camera.hpp"

namespace lanegl::scene {

inline constexpr double leastZoom = 0.01;
inline constexpr double mostZoom = 1000;

void checkOrbit(const Orbit& orbit);

View viewOf(const Subject& subject, const Camera& camera, std::optional<Size> size);

}  // namespace lanegl::scene
