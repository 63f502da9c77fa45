// The part of a context that concerns textures, samplers, renderbuffers and framebuffers.
#pragma once

#include <array>
#include <memory>
#include <optional>

#include <lanegl/enumerants.hpp>
#include <lanegl/value.hpp>

#include "gl/textures/texture_units.hpp"
#include "pipeline/record/commands.hpp"

namespace lanegl::core {

struct ContextState;
struct FramebufferObject;
struct OpenFormats;
struct RenderbufferObject;

// How pixelStorei says that pixels lie in the program's memory.
struct PixelStorage {
    int alignment = 4;
    int rowLength = 0, imageHeight = 0;
    int skipPixels = 0, skipRows = 0, skipImages = 0;
    int swapBytes = 0, lsbFirst = 0;
    int flipY = 0, premultiplyAlpha = 0;
    int colorSpaceConversion = Enumerants::BROWSER_DEFAULT_WEBGL;
};

// A context's bindings, pixel storage modes, clear values and surfaces.
struct ImageState {
    ImageState();
    // Lets go of every object, the default ones too, for a context that takes no more calls.
    void release();

    TexturesByTarget defaultTextures;
    std::array<TextureUnit, maxTextureUnits> units;
    int activeUnit = 0;
    bool seamlessCubeMaps = false;  // TEXTURE_CUBE_MAP_SEAMLESS, which only desktop OpenGL can turn off

    std::shared_ptr<RenderbufferObject> renderbuffer;
    // The default framebuffer is two objects, because EGL can read from one surface and draw to another.
    std::shared_ptr<FramebufferObject> defaultDraw, defaultRead;
    std::shared_ptr<FramebufferObject> drawFramebuffer, readFramebuffer;  // never null

    PixelStorage pack, unpack;
    const OpenFormats* openFormats = nullptr;

    std::array<float, 4> clearColor{};
    float clearDepth = 1;
    int clearStencil = 0;
};

// Every draw calls the next few, so they answer from a cache unless something has changed.

// Where a draw goes. INVALID_FRAMEBUFFER_OPERATION if the draw framebuffer is incomplete.
const RenderTarget& drawTarget(ContextState& gl);

// OVR_multiview2: how many views that target has, and one of them. INVALID_OPERATION for several under a timer query.
int drawViews(const ContextState& gl);
RenderTarget viewOf(RenderTarget target, int view);

// What a sampler uniform of this type (GL_SAMPLER_2D, ...) reads from a unit, after drawTarget has succeeded. In WebGL,
// INVALID_OPERATION for a feedback loop, or a texture of the wrong kind for the sampler.
const BoundTexture& textureForDraw(ContextState& gl, int unit, GLenum samplerType);

// getParameter's answer for a name that concerns images, their limits included; empty for any other name.
std::optional<Value> imageParameter(ContextState& gl, GLenum name);

}  // namespace lanegl::core
