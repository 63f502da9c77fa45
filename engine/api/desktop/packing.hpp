// Reads framebuffers and textures into a program's memory or a pixel buffer (OpenGL 3.3, sections 4.3.1 and 6.1.4).
#pragma once

#include "desktop/desktop_state.hpp"
#include "gl/framebuffers/reading.hpp"
#include "gl/textures/texture_image.hpp"

namespace lanegl::desktop {

// What the read framebuffer has for a base format: colour, depth, stencil, or the two together at least within `box`.
// INVALID_OPERATION if it has no such thing.
ReadSource readSource(ContextState& gl, GLenum baseFormat, Box box);

void readPixels(ContextState& gl, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                const PixelDestination& destination);

// All of a texture's image. With none, only the format and type are checked.
void packImage(ContextState& gl, const Image* image, GLenum format, GLenum type, const PixelDestination& destination,
               Dimensions dimensions, bool rowsAsLayers);

}  // namespace lanegl::desktop
