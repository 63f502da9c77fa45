// The clipper, for the rare primitives that cross the near plane, the far plane or the guard band.
#pragma once

#include "kernels/setup/setup.hpp"

namespace lanegl {

// A triangle gains at most one corner from each of six planes.
inline constexpr int maxClippedCorners = 9;

// Writes the vertex records of what is left of a line, or of a triangle as a fan, and returns their number.
int clipPrimitive(const SetupState& state, const ChunkVertices& vertices, const uint16_t* corners, std::byte* records);

}  // namespace lanegl
