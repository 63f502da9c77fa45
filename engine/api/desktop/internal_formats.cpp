// OpenGL 3.3, tables 3.11 to 3.14, and the luminance and alpha formats of its compatibility profile.
#include "desktop/pixel_formats.hpp"

namespace lanegl::desktop {
namespace {

using Use = OpenFormats::Use;

// A name that is stored under another, with the same base format. Only the formats of section 3.8.3 must have the bits
// that they name, and those are stored under their own.
struct Alias {
    GLenum name, stored;
    Use strictestUse = Use::Storage;
};

constexpr Alias aliases[] = {
    {GL_RGBA, GL_RGBA8, Use::Renderbuffer},
    {GL_RGB, GL_RGB8, Use::Renderbuffer},
    {GL_RG, GL_RG8, Use::Renderbuffer},
    {GL_RED, GL_R8, Use::Renderbuffer},
    {GL_SRGB, GL_SRGB8, Use::Renderbuffer},
    {GL_SRGB_ALPHA, GL_SRGB8_ALPHA8, Use::Renderbuffer},
    {GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT24, Use::Renderbuffer},
    {GL_DEPTH_STENCIL, GL_DEPTH24_STENCIL8, Use::Renderbuffer},
    {GL_STENCIL_INDEX, GL_STENCIL_INDEX8, Use::Renderbuffer},
    {GL_RGBA_SNORM, GL_RGBA8_SNORM, Use::Renderbuffer},
    {GL_RGB_SNORM, GL_RGB8_SNORM, Use::Renderbuffer},
    {GL_RG_SNORM, GL_RG8_SNORM, Use::Renderbuffer},
    {GL_RED_SNORM, GL_R8_SNORM, Use::Renderbuffer},
    {GL_COMPRESSED_RGBA, GL_RGBA8, Use::Image},
    {GL_COMPRESSED_RGB, GL_RGB8, Use::Image},
    {GL_COMPRESSED_RG, GL_RG8, Use::Image},
    {GL_COMPRESSED_RED, GL_R8, Use::Image},
    {GL_COMPRESSED_SRGB, GL_SRGB8, Use::Image},
    {GL_COMPRESSED_SRGB_ALPHA, GL_SRGB8_ALPHA8, Use::Image},

    {GL_R3_G3_B2, GL_RGB8},
    {GL_RGB4, GL_RGB8},
    {GL_RGB5, GL_RGB8},
    {GL_RGB10, GL_RGB16},
    {GL_RGB12, GL_RGB16},
    {GL_RGBA2, GL_RGBA8},
    {GL_RGBA12, GL_RGBA16},
    {GL_DEPTH_COMPONENT32, GL_DEPTH_COMPONENT24},
    {GL_STENCIL_INDEX1, GL_STENCIL_INDEX8},
    {GL_STENCIL_INDEX4, GL_STENCIL_INDEX8},
    {GL_STENCIL_INDEX16, GL_STENCIL_INDEX8},

    {4, GL_RGBA8, Use::Image},
    {3, GL_RGB8, Use::Image},
    {2, GL_LUMINANCE8_ALPHA8, Use::Image},
    {1, GL_LUMINANCE8, Use::Image},
    {GL_LUMINANCE_ALPHA, GL_LUMINANCE8_ALPHA8, Use::Renderbuffer},
    {GL_LUMINANCE, GL_LUMINANCE8, Use::Renderbuffer},
    {GL_ALPHA, GL_ALPHA8, Use::Renderbuffer},
    {GL_COMPRESSED_LUMINANCE_ALPHA, GL_LUMINANCE8_ALPHA8, Use::Image},
    {GL_COMPRESSED_LUMINANCE, GL_LUMINANCE8, Use::Image},
    {GL_COMPRESSED_ALPHA, GL_ALPHA8, Use::Image},
    {GL_LUMINANCE4_ALPHA4, GL_LUMINANCE8_ALPHA8},
    {GL_LUMINANCE6_ALPHA2, GL_LUMINANCE8_ALPHA8},
    {GL_LUMINANCE12_ALPHA4, GL_LUMINANCE8_ALPHA8},
    {GL_LUMINANCE12_ALPHA12, GL_LUMINANCE8_ALPHA8},
    {GL_LUMINANCE16_ALPHA16, GL_LUMINANCE8_ALPHA8},
    {GL_LUMINANCE4, GL_LUMINANCE8},
    {GL_LUMINANCE12, GL_LUMINANCE8},
    {GL_LUMINANCE16, GL_LUMINANCE8},
    {GL_ALPHA4, GL_ALPHA8},
    {GL_ALPHA12, GL_ALPHA8},
    {GL_ALPHA16, GL_ALPHA8},
};

const TexelFormat* storedFormat(const ContextState& gl, GLenum internalFormat, Use use) {
    const auto* alias = std::ranges::find(aliases, internalFormat, &Alias::name);
    const bool isAlias = alias != std::end(aliases);
    if (isAlias && use > alias->strictestUse) return nullptr;
    const TexelFormat* format = findTexelFormat(isAlias ? alias->stored : internalFormat);
    if (!format) return nullptr;
    const bool isLegacy = internalFormat <= 4 || isOneOf(format->base, GL_LUMINANCE_ALPHA, GL_LUMINANCE, GL_ALPHA);
    return isLegacy && !gl.has(Feature::Legacy) ? nullptr : format;
}

}  // namespace

constexpr OpenFormats openFormats = {storedFormat, pixelLayout, requireSameKind};

}  // namespace lanegl::desktop
