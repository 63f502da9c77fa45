#pragma once

#include "es/adapters.hpp"
#include "gl/programs/calls.hpp"

namespace lanegl::es {

// glGetShaderiv or glGetProgramiv, which answer one question on a lost context too.
template <auto query, class Handle>
void getStatus(Call call, ContextState& gl, Handle object, GLenum name, GLint* values) {
    store(core::isCompleteForBeingLost(gl, name) ? Value(true) : call.run(query, object, name), values);
}

}  // namespace lanegl::es
