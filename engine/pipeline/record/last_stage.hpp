// What comes out of the last stage before rasterization: the geometry shader, or else the vertex shader.
#pragma once

#include "pipeline/record/topology.hpp"
#include "shader/program_interface.hpp"

namespace lanegl {

inline PrimitiveKind outputKind(const ProgramInterface& interface, GLenum mode) {
    return topologies[interface.geometry ? interface.geometry->output : mode].kind;
}

// For each primitive that is drawn.
inline uint32_t mostOutputPrimitives(const ProgramInterface& interface) {
    const std::optional<GeometryInterface>& geometry = interface.geometry;
    return geometry ? topologies[geometry->output].primitiveCount(geometry->maxVertices) : 1;
}

}  // namespace lanegl
