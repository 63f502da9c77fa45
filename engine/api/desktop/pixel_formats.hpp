// The internal formats of desktop OpenGL, and the layouts that pixels may have in a program's memory.
#pragma once

#include "desktop/desktop_state.hpp"
#include "gl/textures/format_rules.hpp"

namespace lanegl::desktop {

// internal_formats.cpp
extern const OpenFormats openFormats;

// pixel_layouts.cpp

// INVALID_ENUM or INVALID_OPERATION if the two do not go together. Stencil indices are described as a lone red.
const ClientLayout& pixelLayout(GLenum format, GLenum type);

inline bool holdsColors(const ClientLayout& layout) {
    return layout.texel.isColor() && layout.format != GL_STENCIL_INDEX;
}

// INVALID_OPERATION unless both hold integer colours, both hold other colours, or both hold depth.
void requireSameKind(const ClientLayout& layout, const TexelFormat& stored);

}  // namespace lanegl::desktop
