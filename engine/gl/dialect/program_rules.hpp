// The rules of linking that desktop OpenGL adds.
#pragma once

#include "gl/dialect/rules.hpp"

namespace lanegl::core::rule {

inline constexpr Rule severalShadersOfAStage{inDesktop};
// A program without one draws depth and stencil alone.
inline constexpr Rule optionalFragmentShader{inDesktop};
// A program without one draws nothing. The compatibility profile would use the fixed-function stage instead.
inline constexpr Rule optionalVertexShader{inGlCore};

}  // namespace lanegl::core::rule
