// The clipper, for the rare primitives that cross the near plane, the far plane, the guard band or a user plane.
#pragma once

#include "kernels/setup/setup.hpp"

namespace lanegl {

// A triangle gains at most one corner from each plane.
inline constexpr int fixedClipPlanes = 6;
inline constexpr int maxClippedCorners = 3 + fixedClipPlanes + maxDistances;
inline int mostClippedCorners(const SetupState& state) { return 3 + fixedClipPlanes + state.userPlanes.clipping; }

struct Clipped {
    int corners = 0;
    uint32_t boundaryEdges = 0;  // as in RasterState, for so many corners
};

// Writes the vertex records of what is left of a line, or of a triangle as a fan.
Clipped clipPrimitive(const SetupState& state, const ChunkVertices& vertices, const uint16_t* corners,
                      std::byte* records);

}  // namespace lanegl
