// Texel formats as the OpenGL ES 3.0 specification describes them, in scalar doubles. Shares nothing with the kernels.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "kernels/gl.hpp"

namespace lanegl::test {

using Rgba = std::array<double, 4>;

enum class Encoding { Unorm, Srgb, Snorm, Float, SharedExponent, Int, Uint };

inline double linearOfSrgb(double value) {
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

inline double srgbOfLinear(double value) {
    return value < 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
}

// Sections 2.1.2 to 2.1.4.
inline double smallFloat(uint32_t bits, int fractionBits) {
    const int exponent = int(bits >> fractionBits & 31);
    const double fraction = std::ldexp(bits & ((1 << fractionBits) - 1), -fractionBits);
    const double sign = bits >> (fractionBits + 5) ? -1 : 1;
    if (exponent == 31) return fraction == 0 ? sign * INFINITY : NAN;
    return sign * (exponent == 0 ? std::ldexp(fraction, -14) : std::ldexp(1 + fraction, exponent - 15));
}

struct SpecFormat {
    struct Field {
        char role;  // r, g, b, a, l(uminance), d(epth), s(tencil), e(xponent) or x (padding)
        int offset, bits;
    };

    GLenum name;
    Encoding encoding;
    std::string text;
    std::vector<Field> fields;
    int bytes = 0;

    // The layout lists the fields from the lowest bit up, as in "b5g6r5".
    SpecFormat(GLenum name, Encoding encoding, const std::string& layout)
        : name(name), encoding(encoding), text(layout) {
        std::istringstream stream(layout);
        int offset = 0;
        for (Field field{}; stream >> field.role >> field.bits; offset += field.bits)
            fields.push_back({field.role, offset, field.bits});
        bytes = offset / 8;
    }

    bool isInteger() const { return encoding == Encoding::Int || encoding == Encoding::Uint; }
    bool has(char role) const { return text.find(role) != std::string::npos; }

    static uint32_t bitsOf(const std::byte* texel, Field field) {
        uint64_t word = 0;
        std::memcpy(&word, texel + field.offset / 8, (field.offset % 8 + field.bits + 7) / 8);
        return uint32_t(word >> field.offset % 8 & ((uint64_t(1) << field.bits) - 1));
    }

    double valueOf(uint32_t bits, Field field) const {
        const double range = std::ldexp(1, field.bits), withSign = bits >= range / 2 ? bits - range : bits;
        switch (encoding) {
            case Encoding::Unorm: return bits / (range - 1);
            case Encoding::Srgb: return field.role == 'a' ? bits / 255.0 : linearOfSrgb(bits / 255.0);
            case Encoding::Snorm: return std::max(withSign / (range / 2 - 1), -1.0);
            case Encoding::Float:
                return field.bits == 32 ? std::bit_cast<float>(bits) : smallFloat(bits, std::min(field.bits - 5, 10));
            case Encoding::Int: return withSign;
            default: return bits;
        }
    }

    Rgba decode(const std::byte* texel) const {
        Rgba rgba = {0, 0, 0, 1};
        for (const Field& field : fields) {
            const uint32_t bits = bitsOf(texel, field);
            switch (field.role) {
                case 'r':
                case 'd': rgba[0] = valueOf(bits, field); break;
                case 'g': rgba[1] = valueOf(bits, field); break;
                case 'b': rgba[2] = valueOf(bits, field); break;
                case 'a': rgba[3] = valueOf(bits, field); break;
                case 'l': rgba[0] = rgba[1] = rgba[2] = valueOf(bits, field); break;
                case 'e':
                    for (int channel = 0; channel < 3; ++channel) rgba[channel] *= std::ldexp(1, int(bits) - 24);
                    break;
                default: break;
            }
        }
        return rgba;
    }

    // Any bits that, unless they are integers, stand for values of at most 1 in size, and for no subnormal float.
    void fillWithinOne(std::byte* texel, std::mt19937& random) const {
        for (int i = 0; i < bytes; ++i) texel[i] = std::byte(random());
        for (const Field& field : fields) {
            uint32_t bits = bitsOf(texel, field);
            if (field.role == 'e') {
                bits = 14 + bits % 2;
            } else if (encoding != Encoding::Float || field.role == 's' || field.role == 'x') {
                continue;
            } else if (field.bits == 32) {
                bits = std::bit_cast<uint32_t>(field.role == 'd' ? float(bits) * 0x1p-32f
                                                                 : float(int32_t(bits)) * 0x1p-31f);
            } else {
                const int fractionBits = std::min(field.bits - 5, 10);
                bits = (bits & ~(30 << fractionBits)) | (bits & 1 ? 12 : 13) << fractionBits;
            }
            setBits(texel, field, bits);
        }
    }

    static void setBits(std::byte* texel, Field field, uint32_t bits) {
        const size_t size = (field.offset % 8 + field.bits + 7) / 8;
        uint64_t word = 0;
        std::memcpy(&word, texel + field.offset / 8, size);
        word ^= uint64_t(bitsOf(texel, field) ^ bits) << field.offset % 8;
        std::memcpy(texel + field.offset / 8, &word, size);
    }
};

inline const std::vector<SpecFormat>& specFormats() {
    using enum Encoding;
    static const std::vector<SpecFormat> formats = [] {
        std::vector<SpecFormat> list = {
            {GL_SRGB8, Srgb, "r8g8b8x8"},
            {GL_SRGB8_ALPHA8, Srgb, "r8g8b8a8"},
            {GL_RGB565, Unorm, "b5g6r5"},
            {GL_RGBA4, Unorm, "a4b4g4r4"},
            {GL_RGB5_A1, Unorm, "a1b5g5r5"},
            {GL_RGB10_A2, Unorm, "r10g10b10a2"},
            {GL_RGB10_A2UI, Uint, "r10g10b10a2"},
            {GL_R11F_G11F_B10F, Float, "r11g11b10"},
            {GL_RGB9_E5, SharedExponent, "r9g9b9e5"},
            {GL_DEPTH_COMPONENT16, Unorm, "d16"},
            {GL_DEPTH_COMPONENT24, Unorm, "x8d24"},
            {GL_DEPTH24_STENCIL8, Unorm, "s8d24"},
            {GL_DEPTH_COMPONENT32F, Float, "d32"},
            {GL_DEPTH32F_STENCIL8, Float, "d32s8x24"},
        };
        const auto add = [&](Encoding encoding, int bits, const std::vector<std::string>& roles,
                             const std::vector<GLenum>& names) {
            for (size_t i = 0; i < names.size(); ++i) {
                std::string layout;
                for (const char role : roles[i]) layout += role + std::to_string(bits);
                list.emplace_back(names[i], encoding, layout);
            }
        };
        const std::vector<std::string> colors = {"r", "rg", "rgbx", "rgba"}, greys = {"l", "a", "la"};
        add(Unorm, 8, colors, {GL_R8, GL_RG8, GL_RGB8, GL_RGBA8});
        add(Unorm, 16, colors, {GL_R16_EXT, GL_RG16_EXT, GL_RGB16_EXT, GL_RGBA16_EXT});
        add(Snorm, 8, colors, {GL_R8_SNORM, GL_RG8_SNORM, GL_RGB8_SNORM, GL_RGBA8_SNORM});
        add(Snorm, 16, colors, {GL_R16_SNORM_EXT, GL_RG16_SNORM_EXT, GL_RGB16_SNORM_EXT, GL_RGBA16_SNORM_EXT});
        add(Float, 16, colors, {GL_R16F, GL_RG16F, GL_RGB16F, GL_RGBA16F});
        add(Float, 32, colors, {GL_R32F, GL_RG32F, GL_RGB32F, GL_RGBA32F});
        add(Int, 8, colors, {GL_R8I, GL_RG8I, GL_RGB8I, GL_RGBA8I});
        add(Int, 16, colors, {GL_R16I, GL_RG16I, GL_RGB16I, GL_RGBA16I});
        add(Int, 32, colors, {GL_R32I, GL_RG32I, GL_RGB32I, GL_RGBA32I});
        add(Uint, 8, colors, {GL_R8UI, GL_RG8UI, GL_RGB8UI, GL_RGBA8UI});
        add(Uint, 16, colors, {GL_R16UI, GL_RG16UI, GL_RGB16UI, GL_RGBA16UI});
        add(Uint, 32, colors, {GL_R32UI, GL_RG32UI, GL_RGB32UI, GL_RGBA32UI});
        add(Unorm, 8, greys, {GL_LUMINANCE8_EXT, GL_ALPHA8_EXT, GL_LUMINANCE8_ALPHA8_EXT});
        add(Float, 16, greys, {GL_LUMINANCE16F_EXT, GL_ALPHA16F_EXT, GL_LUMINANCE_ALPHA16F_EXT});
        add(Float, 32, greys, {GL_LUMINANCE32F_EXT, GL_ALPHA32F_EXT, GL_LUMINANCE_ALPHA32F_EXT});
        return list;
    }();
    return formats;
}

inline const SpecFormat& specFormat(GLenum name) { return *std::ranges::find(specFormats(), name, &SpecFormat::name); }

// What a shader makes of a word in a row of results.
inline double shaderValue(const SpecFormat& format, uint32_t word) {
    if (format.encoding == Encoding::Int) return int32_t(word);
    return format.encoding == Encoding::Uint ? double(word) : std::bit_cast<float>(word);
}

}  // namespace lanegl::test
