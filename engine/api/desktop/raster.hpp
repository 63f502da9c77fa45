// The calls of rasterization that the fixed-function subset also makes.
#pragma once

#include "desktop/desktop_state.hpp"

namespace lanegl::desktop {

void hint(ContextState& gl, GLenum target, GLenum mode);
void lineWidth(ContextState& gl, GLfloat width);
void pointSize(ContextState& gl, GLfloat size);

}  // namespace lanegl::desktop
