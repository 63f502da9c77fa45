// What each subject adds to OpenGL ES: capabilities for glEnable, parameters for glGet, and calls. A row replaces that
// of OpenGL ES with the same name.
#pragma once

#include <optional>
#include <vector>

#include "desktop/desktop_state.hpp"
#include "es/adapters.hpp"

namespace lanegl::desktop {

// Empty if the name belongs to another subject.
using OptionalValue = std::optional<Value>;

// framebuffers.cpp
OptionalValue framebufferParameter(ContextState& gl, GLenum name);
std::vector<EntryPoint> framebufferEntryPoints();

// geometry.cpp
OptionalValue geometryParameter(ContextState& gl, GLenum name);
std::vector<EntryPoint> geometryEntryPoints();

// programs.cpp
std::vector<EntryPoint> programEntryPoints();

// raster.cpp
bool* rasterCapability(ContextState& gl, GLenum capability);
OptionalValue rasterParameter(ContextState& gl, GLenum name);
std::vector<EntryPoint> rasterEntryPoints();

// textures.cpp
bool* textureCapability(ContextState& gl, GLenum capability);
OptionalValue textureParameter(ContextState& gl, GLenum name);
std::vector<EntryPoint> textureEntryPoints();

// vertices.cpp
bool* vertexCapability(ContextState& gl, GLenum capability);
OptionalValue vertexParameter(ContextState& gl, GLenum name);
std::vector<EntryPoint> vertexEntryPoints();

// buffers.cpp, generic_values.cpp and queries.cpp
std::vector<EntryPoint> bufferEntryPoints();
std::vector<EntryPoint> genericValueEntryPoints();
std::vector<EntryPoint> queryEntryPoints();

// state.cpp, which asks each of the above, and then the core.
void enable(ContextState& gl, GLenum capability);
void disable(ContextState& gl, GLenum capability);
bool isEnabled(ContextState& gl, GLenum capability);
Value getParameter(ContextState& gl, GLenum name);
std::vector<EntryPoint> stateEntryPoints();

inline constexpr EntryPointTable entryPointTables[] = {
    bufferEntryPoints, framebufferEntryPoints, genericValueEntryPoints, geometryEntryPoints, programEntryPoints,
    queryEntryPoints,  rasterEntryPoints,      stateEntryPoints,        textureEntryPoints,  vertexEntryPoints};

}  // namespace lanegl::desktop
