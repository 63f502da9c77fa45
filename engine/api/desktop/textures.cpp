// Textures and samplers.
#include <bit>

#include "desktop/texture_calls.hpp"
#include "gl/framebuffers/framebuffer.hpp"

namespace lanegl::desktop {
namespace {

const TextureObject& activeBufferTexture(const ContextState& gl) {
    return *gl.images.units[gl.images.activeUnit].textures[textureTarget(gl, GL_TEXTURE_BUFFER).index()];
}

// EXT_texture_integer. glClear writes these bits to an integer buffer as they are.
template <class T>
void clearColorIntegers(ContextState& gl, T red, T green, T blue, T alpha) {
    gl.images.clearColor = std::bit_cast<std::array<float, 4>>(std::array{red, green, blue, alpha});
}

}  // namespace

bool* textureCapability(ContextState& gl, GLenum capability) {
    if (capability != GL_TEXTURE_CUBE_MAP_SEAMLESS) return nullptr;
    gl.packet.invalidateTextures();
    return &gl.images.seamlessCubeMaps;
}

OptionalValue textureParameter(ContextState& gl, GLenum name) {
    switch (name) {
        case GL_MAX_RECTANGLE_TEXTURE_SIZE: return maxImageSize;
        case GL_MAX_TEXTURE_BUFFER_SIZE: return maxBufferTexels;
        case GL_MAX_COLOR_TEXTURE_SAMPLES:
        case GL_MAX_DEPTH_TEXTURE_SAMPLES:
        case GL_MAX_INTEGER_SAMPLES: return maxSamples;
        case GL_TEXTURE_BUFFER_DATA_STORE_BINDING: return handleOf(activeBufferTexture(gl).buffer);
        case GL_TEXTURE_BUFFER_FORMAT_ARB: return activeBufferTexture(gl).bufferFormat->name;
        default: return {};
    }
}

std::vector<EntryPoint> textureEntryPoints() {
    std::vector<EntryPoint> rows = {
        LANEGL_ENTRY(glClearColorIiEXT, clearColorIntegers<GLint>),
        LANEGL_ENTRY(glClearColorIuiEXT, clearColorIntegers<GLuint>),
    };
    for (const auto table : {textureImageEntryPoints, textureParameterEntryPoints, textureQueryEntryPoints})
        std::ranges::copy(table(), std::back_inserter(rows));
    return rows;
}

}  // namespace lanegl::desktop
