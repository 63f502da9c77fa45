// The rows of a geometry shader's batch, which has an input primitive in each lane.
#pragma once

#include "kernels/batch.hpp"
#include "shader/program_interface.hpp"

namespace lanegl {

struct GeometryRows {
    explicit GeometryRows(const ProgramInterface& interface)
        : ofInputVertex(roundUp(interface.geometry->inputRows, 4)),
          stripPosition(interface.vertexOutputRows),
          ofEmittedVertex(stripPosition + 1),
          spareVertex(interface.geometry->maxVertices) {}

    // The inputs: gl_PrimitiveIDIn, and then the vertex shader's outputs for each vertex.
    static constexpr int primitiveId = 0;
    int inputVertex(int number) const { return 1 + number * ofInputVertex; }

    // The outputs: the number of vertices that each lane has emitted, and then those vertices. Each has the rows that a
    // vertex shader would write, and one more.
    static constexpr int emittedCount = 0;
    int emittedVertex(int number) const { return 1 + number * ofEmittedVertex; }
    int outputCount() const { return emittedVertex(spareVertex + 1); }

    int ofInputVertex;
    int stripPosition;  // of an emitted vertex: how many come before it in its strip
    int ofEmittedVertex;
    int spareVertex;  // takes what idle lanes write, and all past max_vertices
};

}  // namespace lanegl
