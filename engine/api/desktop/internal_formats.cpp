// OpenGL 3.3, tables 3.11 to 3.14, and the luminance and alpha formats of its compatibility profile.
#include "desktop/pixel_formats.hpp"

namespace lanegl::desktop {
namespace {

// A name that is stored under another, with the same base format. Only the formats of section 3.8.3 must have the bits
// that they name, and those are stored under their own.
struct Alias {
    GLenum name, stored;
    bool isSized = true;
};

constexpr Alias aliases[] = {
    {GL_RGBA, GL_RGBA8, false},
    {GL_RGB, GL_RGB8, false},
    {GL_RG, GL_RG8, false},
    {GL_RED, GL_R8, false},
    {GL_SRGB, GL_SRGB8, false},
    {GL_SRGB_ALPHA, GL_SRGB8_ALPHA8, false},
    {GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT24, false},
    {GL_DEPTH_STENCIL, GL_DEPTH24_STENCIL8, false},
    {GL_STENCIL_INDEX, GL_STENCIL_INDEX8, false},
    {GL_RGBA_SNORM, GL_RGBA8_SNORM, false},
    {GL_RGB_SNORM, GL_RGB8_SNORM, false},
    {GL_RG_SNORM, GL_RG8_SNORM, false},
    {GL_RED_SNORM, GL_R8_SNORM, false},
    {GL_COMPRESSED_RGBA, GL_RGBA8, false},
    {GL_COMPRESSED_RGB, GL_RGB8, false},
    {GL_COMPRESSED_RG, GL_RG8, false},
    {GL_COMPRESSED_RED, GL_R8, false},
    {GL_COMPRESSED_SRGB, GL_SRGB8, false},
    {GL_COMPRESSED_SRGB_ALPHA, GL_SRGB8_ALPHA8, false},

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

    {4, GL_RGBA8, false},
    {3, GL_RGB8, false},
    {2, GL_LUMINANCE8_ALPHA8, false},
    {1, GL_LUMINANCE8, false},
    {GL_LUMINANCE_ALPHA, GL_LUMINANCE8_ALPHA8, false},
    {GL_LUMINANCE, GL_LUMINANCE8, false},
    {GL_ALPHA, GL_ALPHA8, false},
    {GL_COMPRESSED_LUMINANCE_ALPHA, GL_LUMINANCE8_ALPHA8, false},
    {GL_COMPRESSED_LUMINANCE, GL_LUMINANCE8, false},
    {GL_COMPRESSED_ALPHA, GL_ALPHA8, false},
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

const Alias* findAlias(GLenum name) {
    const auto* alias = std::ranges::find(aliases, name, &Alias::name);
    return alias == std::end(aliases) ? nullptr : alias;
}

const TexelFormat* storedFormat(const ContextState& gl, GLenum internalFormat) {
    const Alias* alias = findAlias(internalFormat);
    const TexelFormat* format = findTexelFormat(alias ? alias->stored : internalFormat);
    if (!format) return nullptr;
    const bool isLegacy = internalFormat <= 4 || isOneOf(format->base, GL_LUMINANCE_ALPHA, GL_LUMINANCE, GL_ALPHA);
    return isLegacy && !gl.has(Feature::Legacy) ? nullptr : format;
}

bool isSized(GLenum internalFormat) {
    const Alias* alias = findAlias(internalFormat);
    return !alias || alias->isSized;
}

}  // namespace

constexpr OpenFormats openFormats = {storedFormat, isSized, pixelLayout, requireSameKind};

}  // namespace lanegl::desktop
