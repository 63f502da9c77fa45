// The blending kernels against OpenGL ES 3.0, section 4.1.7, in scalar doubles.
#include <numeric>

#include "kernels/blend/blend.hpp"
#include "support/catch.hpp"
#include "support/digest.hpp"
#include "texel/oracle.hpp"

namespace lanegl::test {
namespace {

double factorOf(GLenum factor, int channel, const Rgba& source, const Rgba& second, const Rgba& destination,
                const Rgba& constant) {
    switch (factor) {
        case GL_ZERO: return 0;
        case GL_ONE: return 1;
        case GL_SRC_COLOR: return source[channel];
        case GL_DST_COLOR: return destination[channel];
        case GL_CONSTANT_COLOR: return constant[channel];
        case GL_SRC_ALPHA: return source[3];
        case GL_DST_ALPHA: return destination[3];
        case GL_CONSTANT_ALPHA: return constant[3];
        case GL_SRC1_COLOR_EXT: return second[channel];
        case GL_SRC1_ALPHA_EXT: return second[3];
        case GL_ONE_MINUS_SRC1_ALPHA_EXT: return 1 - second[3];
        case GL_SRC_ALPHA_SATURATE: return channel == 3 ? 1 : std::min(source[3], 1 - destination[3]);
        default: return 1 - factorOf(factor - 1, channel, source, second, destination, constant);  // GL_ONE_MINUS_*
    }
}

Rgba blended(const SpecFormat& format, const BlendState& state, Rgba source, Rgba second, const Rgba& destination) {
    const auto clamped = [&](double value) {
        if (format.encoding == Encoding::Float) return value;
        return std::clamp(value, format.encoding == Encoding::Snorm ? -1.0 : 0.0, 1.0);
    };
    Rgba constant, result;
    for (int i = 0; i < 4; ++i)
        source[i] = clamped(source[i]), second[i] = clamped(second[i]), constant[i] = clamped(state.constant[i]);
    for (int i = 0; i < 4; ++i) {
        const auto& [equation, ofSource, ofDestination] = i == 3 ? state.alpha : state.color;
        const double s = source[i] * clamped(factorOf(ofSource, i, source, second, destination, constant));
        const double d = destination[i] * clamped(factorOf(ofDestination, i, source, second, destination, constant));
        result[i] = clamped(equation == GL_MIN                     ? std::min(source[i], destination[i])
                            : equation == GL_MAX                   ? std::max(source[i], destination[i])
                            : equation == GL_FUNC_SUBTRACT         ? s - d
                            : equation == GL_FUNC_REVERSE_SUBTRACT ? d - s
                                                                   : s + d);
    }
    return result;
}

// A random tile, blend state and batch of quads, all within the tile's first few blocks.
struct Trial {
    static constexpr int pixels = 2 * batchLanes;
    using Planes = std::vector<uint32_t>;

    Trial(const SpecFormat& format, bool mayOverlap, std::mt19937& random)
        : format(format), samples(random() % 2 ? 1 : maxSamples), count(1 + int(random() % (batchLanes / 4))) {
        const auto real = [&] { return float(random() >> 8) * 0x1p-24f * 2.6f - 1.3f; };
        const auto pick = [&](std::vector<GLenum> from) { return from[random() % from.size()]; };
        const bool isUsual = random() % 2;
        const auto factor = [&]() -> GLenum {
            if (isUsual) return pick({GL_ZERO, GL_ONE, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA});
            return random() % 3 ? GL_SRC_COLOR + random() % 9 : GL_CONSTANT_COLOR + random() % 4;
        };
        for (BlendFunction* function : {&state.color, &state.alpha})
            *function = {
                isUsual ? GL_FUNC_ADD : pick({GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX}),
                factor(), factor()};
        std::ranges::generate(state.constant, real);
        for (Row& row : rgba) std::ranges::generate(row.lanes, [&] { return std::bit_cast<uint32_t>(real()); });
        if (random() % 4 == 0) maskOut(int(random() % 4));

        for (int sample = 0; sample < samples; ++sample)
            for (int position = 0; position < pixels; ++position) {
                TexelWords texel{};
                format.fillWithinOne(reinterpret_cast<std::byte*>(texel.data()), random);
                for (int word = 0; word < 4; ++word) before[indexOf(word, sample, position)] = texel[word];
            }
        std::iota(primitives.begin(), primitives.end(), 0);
        // What follows the list is another draw's.
        for (size_t quad = 0; quad < places.size(); ++quad)
            places[quad] = 4 * (mayOverlap || int(quad) >= count ? random() % 6 : quad * 7 % (pixels / 4));
        for (int lane = 0; lane < 4 * count; ++lane) coverage.lanes[lane] = random() & (samples == 1 ? 1 : 0x1111);
    }

    void maskOut(int channel) {
        state.colorMask[channel] = false;
        for (const SpecFormat::Field& field : format.fields)
            if (field.role == "rgba"[channel])
                SpecFormat::setBits(reinterpret_cast<std::byte*>(&changedBits), field, 0);
    }

    size_t indexOf(int word, int sample, int position) const {
        return size_t(word * samples + sample) * planeWords + position;
    }

    Rgba texel(const Planes& planes, int sample, int position) const {
        TexelWords words;
        for (int word = 0; word < 4; ++word) words[word] = planes[indexOf(word, sample, position)];
        return format.decode(reinterpret_cast<const std::byte*>(words.data()));
    }

    // The second source is the first, with its channels in reverse.
    const Row& colorRow(int row) const { return rgba[row < 4 ? row : 7 - row]; }

    // Blends the quads in batches of `step`.
    Planes run(Isa isa, int step) { return run(isa, step, {changedBits, &state}); }

    Planes run(Isa isa, int step, const ColorWrite& write) {
        Planes planes = before;
        const TexelFormat& stored = *findTexelFormat(format.name);
        const TilePlanes tile = {&stored, kernels<TexelKernels>(isa).codec(stored), samples, planes.data()};
        for (int first = 0; first < count; first += step) {
            std::array<Row, 9> rows{};
            for (int row = 0; row < 9; ++row)
                std::copy_n((row < 8 ? colorRow(row) : coverage).lanes + ptrdiff_t(4) * first, 4 * step,
                            rows[row].lanes);
            const Fragments batch = {&primitives[first], &places[first], step, true};
            kernels<BlendKernels>(isa).writeColors(tile, write, batch, rows.data(), rows[8]);
        }
        for (size_t end = planeWords; end <= planes.size(); end += planeWords)
            std::fill(&planes[end - planeWords + tilePixels], planes.data() + end, 0);  // the spare line
        return planes;
    }

    const SpecFormat& format;
    int samples, count;
    BlendState state;
    TexelWords changedBits = {~0u, ~0u, ~0u, ~0u};
    Planes before = Planes(size_t(4) * maxSamples * planeWords);
    std::array<uint32_t, batchLanes> places{}, primitives{};
    std::array<Row, 4> rgba{};
    Row coverage{};
};

// In units of the format's own rounding.
double errorOf(const SpecFormat& format, const SpecFormat::Field& field, double actual, double expected) {
    if (format.encoding == Encoding::Float) {
        const bool hasSign = field.bits >= 16;
        if (!hasSign) expected = std::max(expected, 0.0);
        const double step = std::ldexp(std::max(std::abs(expected), 0.01), 5 + hasSign - field.bits);
        return std::abs(actual - expected) / (field.bits == 32 ? 1e-5 : step);
    }
    if (format.encoding == Encoding::Srgb && field.role != 'a')
        return std::abs(srgbOfLinear(actual) - srgbOfLinear(expected)) * 255;
    return std::abs(actual - expected) * (std::ldexp(1, field.bits - (format.encoding == Encoding::Snorm)) - 1);
}

double worstError(const Trial& trial, const Trial::Planes& after) {
    double worst = 0;
    for (int sample = 0; sample < trial.samples; ++sample)
        for (int position = 0; position < Trial::pixels; ++position) {
            const Rgba old = trial.texel(trial.before, sample, position), actual = trial.texel(after, sample, position);
            const auto quad = std::find(&trial.places[0], &trial.places[trial.count], position & ~3) - &trial.places[0];
            const auto lane = 4 * quad + position % 4;
            Rgba expected = old, source, second;
            if (quad < trial.count && trial.coverage.lanes[lane] >> 4 * sample & 1) {
                for (int i = 0; i < 4; ++i) source[i] = std::bit_cast<float>(trial.rgba[i].lanes[lane]);
                std::ranges::reverse_copy(source, second.begin());
                expected = blended(trial.format, trial.state, source, second, old);
            }
            for (const SpecFormat::Field& field : trial.format.fields)
                if (const size_t i = std::string_view("rgba").find(field.role); i < 4) {
                    const double error =
                        errorOf(trial.format, field, actual[i], trial.state.colorMask[i] ? expected[i] : old[i]);
                    worst = std::isnan(error) ? INFINITY : std::max(worst, error);
                }
        }
    return worst;
}

TEST_CASE("blending rounds the specification's result, on every ISA alike", "[blend]") {
    constexpr ExpectedDigests expectedDigests = {0x5dfe4fec0d67b029, 0x5c2683780db30fac};
    const Isa isa = GENERATE(from_range(runnableIsas()));
    CAPTURE(isaName(isa));
    std::mt19937 random(1);
    Digest digest;
    for (const GLenum name : {GL_RGBA8, GL_RGB8, GL_SRGB8_ALPHA8, GL_RGBA16F, GL_RGBA32F, GL_RGB565, GL_RGB10_A2, GL_R8,
                              GL_RGBA8_SNORM, GL_RG16F})
        for (int number = 0; number < 60; ++number) {
            CAPTURE(name, number);
            Trial trial(specFormat(name), false, random);
            const Trial::Planes after = trial.run(isa, trial.count);
            REQUIRE(worstError(trial, after) < 0.56);
            digest.addAll(after);
        }
    CHECK(digest.value == expectedDigests.on(isa));
}

std::vector<GLenum> blendableFormats() {
    std::vector<GLenum> names;
    for (const TexelFormat& format : texelFormats())
        if (format.isColor() && format.isNameable && !format.isInteger()) names.push_back(format.name);
    return names;
}

TEST_CASE("every format that can be drawn to blends as the specification says", "[blend]") {
    std::mt19937 random(3);
    for (const GLenum name : blendableFormats())
        for (int number = 0; number < 20 && name != GL_RGB9_E5; ++number) {
            Trial trial(specFormat(name), false, random);
            for (const Isa isa : runnableIsas()) {
                CAPTURE(name, number, isaName(isa));
                REQUIRE(worstError(trial, trial.run(isa, trial.count)) < 0.56);
            }
        }
}

TEST_CASE("any factor can be made from a second source", "[blend]") {
    constexpr GLenum factors[] = {GL_SRC1_COLOR_EXT, GL_SRC1_ALPHA_EXT, GL_ONE_MINUS_SRC1_COLOR_EXT,
                                  GL_ONE_MINUS_SRC1_ALPHA_EXT};
    std::mt19937 random(5);
    for (const GLenum name : {GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGBA16F, GL_RGBA8_SNORM})
        for (int number = 0; number < 16; ++number) {
            Trial trial(specFormat(name), false, random);
            BlendFunction& function = number & 4 ? trial.state.color : trial.state.alpha;
            function.equation = GL_FUNC_ADD;
            (number & 8 ? function.source : function.destination) = factors[number % 4];
            for (const Isa isa : runnableIsas()) {
                CAPTURE(name, number, isaName(isa));
                REQUIRE(worstError(trial, trial.run(isa, trial.count)) < 0.56);
            }
        }
}

// OpenGL 3.3, table 4.3, from CLEAR to SET.
std::array<uint32_t, 16> logicResults(uint32_t s, uint32_t d) {
    return {0, s & d, s & ~d, s, ~s & d, d, s ^ d, s | d, ~(s | d), ~(s ^ d), ~d, s | ~d, ~s, ~s | d, ~(s & d), ~0u};
}

TEST_CASE("a logic operation combines the bits of covered samples' channels, and no others", "[blend]") {
    constexpr GLenum clear = 0x1500;
    std::mt19937 random(6);
    for (const GLenum name : {GL_RGBA8, GL_RGB8, GL_RGB565, GL_R8, GL_RGB16_EXT, GL_RG16I, GL_RGBA32UI})
        for (int operation = 0; operation < 16; ++operation) {
            Trial trial(specFormat(name), false, random);
            TexelWords fields{};
            for (const SpecFormat::Field& field : trial.format.fields)
                if (field.role != 'x')
                    SpecFormat::setBits(reinterpret_cast<std::byte*>(&fields), field, ~0u >> (32 - field.bits));
            ColorWrite write(trial.changedBits, nullptr);
            const Trial::Planes replaced = trial.run(runnableIsas().front(), trial.count, write);
            Trial::Planes expected = trial.before;
            for (int i = 0; i < 4 * trial.count * trial.samples * 4; ++i) {
                const int word = i % 4, sample = i / 4 % trial.samples, lane = i / 4 / trial.samples;
                if ((trial.coverage.lanes[lane] >> 4 * sample & 1) == 0) continue;
                const size_t index = trial.indexOf(word, sample, int(trial.places[lane / 4]) + lane % 4);
                const uint32_t stored = expected[index], result = logicResults(replaced[index], stored)[operation];
                expected[index] ^= (stored ^ result) & fields[word] & trial.changedBits[word];
            }
            write.logicOperation = clear + operation;
            for (const Isa isa : runnableIsas()) {
                CAPTURE(name, operation, isaName(isa));
                REQUIRE(bool(trial.run(isa, trial.count, write) == expected));
            }
        }
}

// With a constant of 0, its factor is GL_ZERO by another name, which only the general kernel knows.
TEST_CASE("the shortcuts for bytes give the same bits as the general kernel", "[blend]") {
    constexpr float awkward[] = {NAN, -NAN, INFINITY, -INFINITY, 1e20f, -1e20f, -0.0f, 0.5f, 1};
    std::mt19937 random(4);
    for (int number = 0; number < 80; ++number) {
        Trial trial(specFormat(number % 2 ? GL_RGBA8 : GL_RGB8), false, random);
        for (Row& row : trial.rgba)
            for (const float value : awkward) row.lanes[random() % batchLanes] = std::bit_cast<uint32_t>(value);
        trial.state.constant = {};
        const auto blendedBy = [&](Isa isa, BlendFunction color, BlendFunction alpha) {
            trial.state.color = color, trial.state.alpha = alpha;
            return trial.run(isa, trial.count);
        };
        const BlendFunction byDestination = {GL_FUNC_ADD, GL_DST_COLOR, GL_ZERO},
                            bySource = {GL_FUNC_ADD, GL_ZERO, GL_SRC_COLOR},
                            general = {GL_FUNC_ADD, GL_DST_COLOR, GL_CONSTANT_COLOR};
        for (const Isa isa : runnableIsas()) {
            CAPTURE(number, isaName(isa));
            REQUIRE(bool(blendedBy(isa, byDestination, bySource) == blendedBy(isa, general, general)));
        }
        trial.maskOut(3);
        for (const Isa isa : runnableIsas()) {
            CAPTURE(number, isaName(isa));
            for (const BlendFunction extreme : {BlendFunction{GL_MIN}, BlendFunction{GL_MAX}})
                REQUIRE(bool(blendedBy(isa, extreme, extreme) == blendedBy(isa, extreme, general)));
        }
    }
}

TEST_CASE("quads that overlap blend as if one at a time", "[blend]") {
    std::mt19937 random(2);
    for (const GLenum name : blendableFormats())
        for (int number = 0; number < (name == GL_RGBA8 ? 100 : 12); ++number) {
            Trial trial(specFormat(name), true, random);
            for (const Isa isa : runnableIsas()) {
                CAPTURE(name, number, isaName(isa));
                REQUIRE(bool(trial.run(isa, trial.count) == trial.run(isa, 1)));
            }
        }
}

}  // namespace
}  // namespace lanegl::test
