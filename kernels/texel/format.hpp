// The format table: how every kind of texel lies in memory. Upload, sampling, rendering and readback all read it.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "kernels/gl.hpp"

namespace lanegl {

enum class ChannelKind : uint8_t { Unorm, Snorm, Float, Int, Uint };

// A field of a texel, counted in bits from the lowest of its first little-endian word. None straddles two words.
struct Channel {
    uint8_t offset = 0;
    uint8_t bits = 0;  // as queries report it; 0 if the format lacks it

    // For a field that the format has: which word holds it, and its bits there.
    constexpr int word() const { return offset / 32; }
    constexpr uint32_t mask() const { return ~0u >> (32 - bits) << offset % 32; }

    bool operator==(const Channel&) const = default;
};

// What makes a format colour-renderable.
enum class Renderable : uint8_t {
    Never,
    Core,
    WithFloat,           // EXT_color_buffer_float
    WithHalf,            // EXT_color_buffer_half_float
    WithHalfOrFloat,     // either
    WithNorm16,          // EXT_texture_norm16
    WithSnorm,           // EXT_render_snorm, and EXT_texture_norm16 for 16 bits
    WithSharedExponent,  // WEBGL_render_shared_exponent
};

// What lets a format be filtered. Depth is Never, though comparisons with it may be filtered.
enum class Filterable : uint8_t {
    Never,
    Core,
    WithHalfLinear,   // OES_texture_half_float_linear, which is core in ES 3.0
    WithFloatLinear,  // OES_texture_float_linear
};

// A format that images are stored in has 1, 2, 4, 8 or 16 bytes a texel. Depth is 16-bit or 24-bit unorm or 32-bit
// float in the first word; DEPTH24_STENCIL8 is `depth << 8 | stencil`, and so is DEPTH_COMPONENT24 with no stencil.
// Three whole channels are padded with a fourth, which is written as 1 and never read. Luminance is one field that red,
// green and blue all name.
struct TexelFormat {
    GLenum name;  // the sized internal format; GL_NONE for a client layout
    int bytes;
    ChannelKind kind;  // of the colour channels, or of depth
    std::array<Channel, 4> color{};
    Channel depth{};
    Channel stencil{};
    bool isSrgb = false;
    GLenum base = GL_NONE;  // RED, RG, RGB, RGBA, LUMINANCE, ALPHA, DEPTH_COMPONENT and so on; never *_INTEGER or SRGB
    Renderable renderable = Renderable::Never;
    Filterable filterable = Filterable::Never;
    bool isNameable = true;  // false if programs reach it only through an unsized format

    constexpr int words() const { return (bytes + 3) / 4; }
    constexpr bool isInteger() const { return kind == ChannelKind::Int || kind == ChannelKind::Uint; }
    constexpr bool isColor() const { return depth.bits == 0 && stencil.bits == 0; }
    constexpr bool hasSharedExponent() const { return kind == ChannelKind::Float && color[0].bits == 9; }
    constexpr bool isNorm16() const {
        return (kind == ChannelKind::Unorm || kind == ChannelKind::Snorm) && color[0].bits == 16;
    }
    constexpr bool isPadded() const { return base == GL_RGB && 8 * bytes == 4 * color[0].bits; }
    constexpr bool hasFieldsOf(const TexelFormat& other) const {
        return kind == other.kind && color == other.color && depth == other.depth && stencil == other.stencil;
    }
    constexpr bool isStoredLike(const TexelFormat& other) const {
        return hasFieldsOf(other) && bytes == other.bytes && isSrgb == other.isSrgb;
    }
};

// Every format that images are stored in.
std::span<const TexelFormat> texelFormats();

// Null if no image is stored under that name.
const TexelFormat* findTexelFormat(GLenum sizedInternalFormat);

// The format that takes the same bytes for linear values.
const TexelFormat& withoutSrgb(const TexelFormat& format);

}  // namespace lanegl
