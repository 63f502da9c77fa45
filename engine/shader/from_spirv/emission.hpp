#pragma once

#include <span>

#include "shader/from_spirv/flow.hpp"
#include "shader/geometry_rows.hpp"

namespace lanegl::jit {

// A geometry shader's EmitVertex and EndPrimitive. Their counters are variables like any other, so while the active
// lanes have all emitted alike, a vertex is stored in whole vectors.
class Emission {
public:
    Emission(const ProgramInterface& interface, Routine& routine, Flow& flow)
        : rows(interface), routine(routine), flow(flow) {}

    void emitVertex(std::span<const Output> outputs);
    void endPrimitive() { flow.slot(stripSlot) = constant(0); }
    // The only output that is left for the end of the shader.
    Output emittedCount() const { return {GeometryRows::emittedCount, flow.slot(countSlot)}; }

private:
    const GeometryRows rows;
    Routine& routine;
    Flow& flow;
    const int countSlot = flow.addSlots(1), stripSlot = flow.addSlots(1);
};

}  // namespace lanegl::jit
