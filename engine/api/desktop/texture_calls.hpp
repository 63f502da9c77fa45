// The calls on textures that only desktop OpenGL has.
#pragma once

#include "desktop/level_description.hpp"
#include "desktop/parts.hpp"
#include "gl/textures/texture_image.hpp"

namespace lanegl::desktop {

// texture_images.cpp
std::vector<EntryPoint> textureImageEntryPoints();

// texture_parameters.cpp
std::vector<EntryPoint> textureParameterEntryPoints();

// texture_queries.cpp
std::vector<EntryPoint> textureQueryEntryPoints();

// texture_proxies.cpp
// Null unless the name is that of a proxy.
const TextureTarget* targetOfProxy(const ContextState& gl, GLenum name);
// Whether the limits allow that size at that level, and the budget its memory. INVALID_VALUE if it is negative.
bool wouldFit(const ContextState& gl, const TextureTarget& target, int level, Size size, const TexelFormat& format);
// Each of these returns false, and does nothing, unless the name is that of a proxy.
bool tryImageOnProxy(ContextState& gl, Dimensions dimensions, GLenum name, GLint level, GLenum internalFormat,
                     Size size, GLint border);
bool tryStorageOnProxy(ContextState& gl, Dimensions dimensions, GLenum name, GLsizei levels, GLenum internalFormat,
                       Size size);

}  // namespace lanegl::desktop
