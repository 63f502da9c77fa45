#include "kernels/texel/texel.hpp"
#include "support/catch.hpp"
#include "texel/oracle.hpp"

namespace lanegl::test {
namespace {

using Texel = std::array<std::byte, 16>;
using Rows = std::array<Row, 4>;

Texel texelIn(const Rows& words, int lane) {
    return std::bit_cast<Texel>(
        std::array{words[0].lanes[lane], words[1].lanes[lane], words[2].lanes[lane], words[3].lanes[lane]});
}

Rgba valuesIn(const SpecFormat& format, const Rows& rgba, int lane) {
    Rgba values;
    for (int channel = 0; channel < 4; ++channel) values[channel] = shaderValue(format, rgba[channel].lanes[lane]);
    return values;
}

Rows unpacked(Isa isa, GLenum name, const Rows& words) {
    const TexelFormat& format = *findTexelFormat(name);
    Rows rgba{};
    kernels<TexelKernels>(isa).codec(format).unpack(format, words.data(), rgba.data(), batchLanes);
    return rgba;
}

Rows packed(Isa isa, GLenum name, const Rows& rgba) {
    const TexelFormat& format = *findTexelFormat(name);
    Rows words{};
    kernels<TexelKernels>(isa).codec(format).pack(format, rgba.data(), words.data(), batchLanes);
    return words;
}

uint32_t packedGrey(Isa isa, GLenum name, float value) {
    Rows rgba{};
    for (Row& row : rgba) row.lanes[0] = std::bit_cast<uint32_t>(value);
    return packed(isa, name, rgba)[0].lanes[0];
}

// Every byte takes every value in the first four batches.
Rows wordsFor(int batch, std::mt19937& random) {
    Rows words;
    for (Row& row : words)
        for (int lane = 0; lane < batchLanes; ++lane)
            row.lanes[lane] = batch < 4 ? (batch * batchLanes + lane) * 0x01010101u : random();
    return words;
}

bool isRightlyUnpacked(const SpecFormat& format, const Rgba& got, const Rgba& exact) {
    return std::ranges::equal(got, exact, [&](double value, double wanted) {
        if (std::isnan(wanted)) return std::isnan(value);
        if (format.encoding == Encoding::Srgb) return std::abs(value - wanted) <= 4e-4 * wanted;
        return value == (format.isInteger() ? wanted : float(wanted));
    });
}

// How far a stored value may be from the one given, once that is brought into the field's range.
bool isRightlyPacked(const SpecFormat& format, SpecFormat::Field field, double got, double given, double brightest) {
    const double steps = std::ldexp(1, field.bits);
    const auto isWithin = [&](double low, double high, double error) {
        return std::abs(got - std::clamp(given, low, high)) <= error;
    };
    switch (format.encoding) {
        case Encoding::Srgb:
            if (field.role != 'a')
                return std::abs(srgbOfLinear(got) - srgbOfLinear(std::clamp(given, 0.0, 1.0))) < 0.503 / 255;
            [[fallthrough]];
        case Encoding::Unorm: return isWithin(0, 1, 0.5 / (steps - 1) + 0x1p-24);
        case Encoding::Snorm: return isWithin(-1, 1, 0.5 / (steps / 2 - 1) + 0x1p-24);
        case Encoding::Int: return isWithin(-steps / 2, steps / 2 - 1, 0);
        case Encoding::Uint: return isWithin(0, steps - 1, 0);
        case Encoding::SharedExponent: return isWithin(0, 65408, std::max(brightest / 511, 0x1p-25));
        case Encoding::Float: break;
    }
    if (field.bits == 32) return got == given;
    const double halfStep = std::ldexp(0.5, std::max(std::ilogb(given), -14) - std::min(field.bits - 5, 10));
    return isWithin(field.bits == 16 ? -65504 : 0, 65504, halfStep);
}

TEST_CASE("every format unpacks as the specification says", "[texel]") {
    std::mt19937 random(1);
    for (const SpecFormat& format : specFormats()) {
        CAPTURE(format.name, format.text);
        REQUIRE(findTexelFormat(format.name)->bytes == format.bytes);
        for (int batch = 0; batch < 16; ++batch) {
            const Rows words = wordsFor(batch, random);
            for (const Isa isa : runnableIsas()) {
                const Rows rgba = unpacked(isa, format.name, words);
                for (int lane = 0; lane < batchLanes; ++lane) {
                    const Rgba got = valuesIn(format, rgba, lane), exact = format.decode(texelIn(words, lane).data());
                    if (!isRightlyUnpacked(format, got, exact)) REQUIRE(got == exact);
                }
            }
        }
    }
    REQUIRE(texelFormats().size() == specFormats().size() + 1);  // STENCIL_INDEX8 has no codec
}

TEST_CASE("every format packs to the nearest value in its range", "[texel]") {
    std::mt19937 random(2);
    for (const SpecFormat& format : specFormats()) {
        for (int batch = 0; batch < 16; ++batch) {
            Rows rgba;
            for (Row& row : rgba) {
                for (uint32_t& word : row.lanes) {
                    const auto bits = int32_t(random());
                    word = format.isInteger() ? bits >> random() % 32
                                              : std::bit_cast<uint32_t>(std::ldexp(
                                                    float(bits), batch % 2 ? -30 : -56 + int(random() % 40)));
                }
            }
            for (const Isa isa : runnableIsas()) {
                const Rows words = packed(isa, format.name, rgba);
                for (int lane = 0; lane < batchLanes; ++lane) {
                    const Texel texel = texelIn(words, lane);
                    const Rgba given = valuesIn(format, rgba, lane), got = format.decode(texel.data());
                    for (const SpecFormat::Field& field : format.fields) {
                        const size_t channel = std::string_view("rgbald").find(field.role) % 4 * (field.role != 'd');
                        bool isRight = true;
                        if (field.role == 'x' && format.has('r')) {
                            isRight = format.valueOf(SpecFormat::bitsOf(texel.data(), field), field) == Approx(1);
                        } else if (field.role != 'x' && field.role != 's' && field.role != 'e') {
                            isRight = isRightlyPacked(format, field, got[channel], given[channel],
                                                      std::max({given[0], given[1], given[2]}));
                        }
                        if (!isRight)
                            FAIL(format.text << " " << format.name << " " << field.role << ": " << given[channel]
                                             << " became " << got[channel]);
                    }
                }
            }
        }
    }
}

TEST_CASE("8-bit colours survive unpacking and packing", "[texel]") {
    const GLenum name = GENERATE(GL_RGBA8, GL_SRGB8_ALPHA8);
    std::mt19937 random(3);
    for (const Isa isa : runnableIsas()) {
        for (int batch = 0; batch < 4; ++batch) {
            const Rows words = wordsFor(batch, random);
            REQUIRE(std::ranges::equal(packed(isa, name, unpacked(isa, name, words))[0].lanes, words[0].lanes));
        }
    }
}

TEST_CASE("NaN, infinities and huge values pack as the specification says", "[texel]") {
    const Isa isa = GENERATE(from_range(runnableIsas()));
    for (const GLenum name : {GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGBA8_SNORM, GL_RGB9_E5})
        CHECK(packedGrey(isa, name, NAN) == 0);
    CHECK(packedGrey(isa, GL_RGBA8, INFINITY) == 0xffffffff);
    CHECK(packedGrey(isa, GL_RGBA8_SNORM, -INFINITY) == 0x81818181);
    CHECK(packedGrey(isa, GL_RGB9_E5, INFINITY) == 0xffffffff);
    CHECK(packedGrey(isa, GL_RGB9_E5, 0.9995f) == (16u << 27 | 256 << 18 | 256 << 9 | 256));

    const auto smallRed = [&](float value) { return smallFloat(packedGrey(isa, GL_R11F_G11F_B10F, value) & 0x7ff, 6); };
    CHECK(smallRed(1e30f) == 65024);
    CHECK(smallRed(INFINITY) == INFINITY);
    CHECK(smallRed(-INFINITY) == 0);
    CHECK(std::isnan(smallRed(-NAN)));
}

}  // namespace
}  // namespace lanegl::test
