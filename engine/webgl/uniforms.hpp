#pragma once

#include <cstdint>

#include <lanegl/types.hpp>

#include "webgl/words.hpp"

namespace lanegl {

struct ContextState;

// The arguments of a call that sets uniforms.
struct UniformValues {
    GLenum base;
    int rows, columns;
    bool transpose;
    const void* words;
    int64_t wordCount;  // negative if the call's count is
};

// The whole of such a call.
void setUniforms(ContextState& state, WebGLUniformLocation location, const UniformValues& values,
                 const char* call = __builtin_FUNCTION());

}  // namespace lanegl
