// The format table: how every kind of texel lies in memory. Upload, sampling, rendering and readback all read it.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/gl.hpp"

namespace lanegl {

enum class ChannelKind : uint8_t { Unorm, Snorm, Float, Int, Uint };

// A field of a texel, counted in bits from the lowest of its first little-endian word. None straddles two words.
struct Channel {
    uint8_t offset = 0;
    uint8_t bits = 0;  // 0 if the format lacks it
};

// A format that images are stored in has 1, 2, 4, 8 or 16 bytes a texel. Depth is 16-bit or 24-bit unorm or 32-bit
// float in the first word; DEPTH24_STENCIL8 is `depth << 8 | stencil`, and so is DEPTH_COMPONENT24 with no stencil.
struct TexelFormat {
    GLenum name;  // the sized internal format
    int bytes;
    ChannelKind kind;  // of the colour channels, or of depth
    std::array<Channel, 4> color{};
    Channel depth{};
    Channel stencil{};
    bool isSrgb = false;

    constexpr int words() const { return (bytes + 3) / 4; }
    constexpr bool isInteger() const { return kind == ChannelKind::Int || kind == ChannelKind::Uint; }
};

// Null if no image is stored under that name.
const TexelFormat* findTexelFormat(GLenum sizedInternalFormat);

}  // namespace lanegl
