// The APIs that one core serves. Their features are in features/extension_table.hpp, and their rules in rules.hpp.
#pragma once

#include <climits>
#include <cstddef>
#include <cstdint>

#include <lanegl/enumerants.hpp>

#include "features/feature.hpp"
#include "kernels/gl.hpp"

namespace lanegl::core {

struct Dialect {
    Dialects bit;
    const char* name;
    const char* languageName;
    GLenum lossError;
    int maxStride = INT_MAX;
    size_t maxNameLength = SIZE_MAX;

    constexpr bool isIn(Dialects set) const { return (set & bit) != 0; }
};

inline constexpr Dialect webGl1{inWebGl1, "WebGL 1.0", "WebGL GLSL ES 1.0", Enumerants::CONTEXT_LOST_WEBGL, 255, 256};
inline constexpr Dialect webGl2{inWebGl2, "WebGL 2.0", "WebGL GLSL ES 3.00", Enumerants::CONTEXT_LOST_WEBGL, 255, 1024};
inline constexpr Dialect es2{inEs2, "OpenGL ES 2.0", "OpenGL ES GLSL ES 1.00", GL_CONTEXT_LOST_KHR};
inline constexpr Dialect es3{inEs3, "OpenGL ES 3.0", "OpenGL ES GLSL ES 3.00", GL_CONTEXT_LOST_KHR};
inline constexpr Dialect glCore{inGlCore, "OpenGL 3.3 core", "GLSL 3.30", GL_CONTEXT_LOST_KHR};
// The core profile, and the fixed-function calls that api/legacy builds on it.
inline constexpr Dialect glLegacy{inGlLegacy, "OpenGL 3.3", "GLSL 3.30", GL_CONTEXT_LOST_KHR};

}  // namespace lanegl::core
