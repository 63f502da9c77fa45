// The arithmetic of blending, for one vector of texels (OpenGL ES 3.0, section 4.1.7). A blender takes a vector of
// shaded colours, and then lays it over the texels of each sample.
#pragma once

#include <functional>

#include "kernels/blend/blend_plan.hpp"
#include "kernels/simd/bytes.hpp"
#include "kernels/texel/codec.hpp"
#include "kernels/texel/format_table.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

inline Floats4 loadColors(const Row* rgba, int lane) {
    return {load<Floats>(rgba[0], lane), load<Floats>(rgba[1], lane), load<Floats>(rgba[2], lane),
            load<Floats>(rgba[3], lane)};
}

// As packTexel does for RGBA8, in fewer steps: saturation takes the place of the lower clamp, for NaN too.
inline Uints packBytes(const Floats4& rgba) {
    const auto byte = [&](int channel) { return rounded(lesser(1, rgba[channel]) * 255.0f); };
    return as<Uints>(packSaturated({byte(0), byte(1), byte(2), byte(3)}));
}

// For the format of that name, or with GL_NONE for any.
template <GLenum name>
Words packColor(const TexelFormat& format, const Floats4& rgba) {
    if constexpr (name == GL_RGBA8) return {packBytes(rgba)};
    if constexpr (name == GL_RGB8) return {packBytes({rgba[0], rgba[1], rgba[2], 1.0f})};
    return packTexel(format, rgba);
}

// Any equation, on the format of that name, or with GL_NONE on any format.
template <GLenum name>
class Blender {
public:
    struct Factor {
        Floats slope, base;
        std::array<const Floats*, 3> operands;
    };
    // Factors point to their operands, so that no branch depends on which they are.
    struct Memory {
        std::array<Floats, blendOperands> operands;
        std::array<Factor, 2> ofSource, ofDestination;  // for colour, and then for alpha
    };

    Blender(const TexelFormat& format, const BlendPlan& plan, Memory& memory)
        : given(&format),
          memory(memory),
          colorForm(plan.color.form),
          alphaForm(plan.alpha.form),
          hasFactors(plan.color.hasFactors() || plan.alpha.hasFactors()) {
        if (!hasFactors) return;
        for (int i = 0; i < 4; ++i) memory.operands[constantOperand + i] = inRange(plan.constant[i]);
        memory.operands[zeroOperand] = 0;
        const auto prepare = [&](const BlendFactor& factor, Factor& prepared) {
            prepared.slope = factor.slope;
            prepared.base = factor.base;
            for (int i = 0; i < 3; ++i) prepared.operands[i] = &memory.operands[factor.operands[i]];
        };
        for (int i = 0; i < 2; ++i) {
            prepare((i ? plan.alpha : plan.color).source, memory.ofSource[i]);
            prepare((i ? plan.alpha : plan.color).destination, memory.ofDestination[i]);
        }
    }

    int words() const { return format().words(); }

    void take(const Floats4& colors) {
        for (int i = 0; i < 4; ++i) source[i] = inRange(colors[i]);
    }

    void takeSecond(const Floats4& colors) {
        for (int i = 0; i < 4; ++i) memory.operands[secondSourceOperand + i] = inRange(colors[i]);
    }

    Words over(const Words& texels) const {
        Floats4 values = unpackTexel(format(), texels);
        if (hasFactors) {
            for (int i = 0; i < 4; ++i) {
                memory.operands[sourceOperand + i] = source[i];
                memory.operands[destinationOperand + i] = values[i];
            }
            memory.operands[saturatedAlphaOperand] = lesser(source[3], 1.0f - values[3]);
        }
        apply<0, 3>(colorForm, values);
        apply<3, 4>(alphaForm, values);
        return packColor<name>(format(), values);
    }

private:
    const TexelFormat& format() const { return formats::fixedOr<name>(given); }

    Floats inRange(Floats value) const {
        if (format().kind == ChannelKind::Float) return value;
        return clamped(value, format().kind == ChannelKind::Snorm ? -1 : 0, 1);
    }

    Floats valueOf(const Factor& factor, int index) const {
        const Floats value = fused(*factor.operands[index], factor.slope, factor.base);
        return format().kind == ChannelKind::Snorm ? lesser(1, value) : value;
    }

    // Leaves the result in `destination`.
    template <int first, int end>
    void apply(BlendEquation::Form form, Floats4& destination) const {
        const auto each = [&](auto combine) {
#pragma GCC unroll 3
            for (int i = first; i < end; ++i) destination[i] = combine(source[i], destination[i], i - first);
        };
        const auto weighted = [&](Floats s, Floats d, int index) {
            return fused(s, valueOf(memory.ofSource[first / 3], index),
                         d * valueOf(memory.ofDestination[first / 3], index));
        };
        using enum BlendEquation::Form;
        if (form == WeightedSum) {
            each(weighted);
        } else if (form == Sum) {
            each([](Floats s, Floats d, int) { return s + d; });
        } else if (form == Maximum) {
            each([](Floats s, Floats d, int) { return greater(s, d); });
        } else if (form == Minimum) {
            each([](Floats s, Floats d, int) { return lesser(s, d); });
        } else {
            const Floats sourceSign = form == Difference ? 0.0f : -0.0f, destinationSign = sourceSign ^ Floats(-0.0f);
            each([&](Floats s, Floats d, int index) { return weighted(s ^ sourceSign, d ^ destinationSign, index); });
        }
    }

    const TexelFormat* given;
    Memory& memory;
    BlendEquation::Form colorForm, alphaForm;
    bool hasFactors;
    Floats4 source;
};

// Whether the format is RGBA8 or RGB8, and the equations for all its channels are of a kind.
template <class Predicate>
bool blendsBytes(const TexelFormat& format, const BlendPlan& plan, Predicate isOfKind) {
    return isOfKind(plan.color) && (format.name == GL_RGB8 || (format.name == GL_RGBA8 && isOfKind(plan.alpha)));
}

// Blends without factors on RGBA8 and RGB8, to the same bits as Blender.
enum class ByteOperation { Minimum, Maximum, Product };

template <ByteOperation operation>
class ByteCombiner {
public:
    static bool suits(const TexelFormat& format, const BlendPlan& plan) {
        return blendsBytes(format, plan, [](const BlendEquation& equation) {
            using enum BlendEquation::Form;
            if (operation == ByteOperation::Product) return equation.multiplies;
            return equation.form == (operation == ByteOperation::Minimum ? Minimum : Maximum);
        });
    }

    ByteCombiner(const TexelFormat& format, const BlendPlan&) : padding(format.name == GL_RGB8 ? 0xff000000 : 0) {}

    static int words() { return 1; }

    void take(const Floats4& colors) { source = colors; }

    Words over(const Words& texels) const {
        if constexpr (operation == ByteOperation::Product) {
            // What is negative or NaN stays so, and is packed as 0.
            Floats4 stored = unpackTexel(formats::fixed<GL_RGBA8>, texels);
            std::array<Ints, 4> bytes;
            for (int i = 0; i < 4; ++i) bytes[i] = rounded(lesser(1, source[i]) * stored[i] * 255.0f);
            return {as<Uints>(packSaturated(bytes)) | padding};
        }
        const auto incoming = as<Vector<uint8_t>>(packBytes(source)), stored = as<Vector<uint8_t>>(texels[0]);
        return {as<Uints>(operation == ByteOperation::Minimum ? xsimd::min(incoming, stored)
                                                              : xsimd::max(incoming, stored)) |
                padding};
    }

private:
    Uints padding;
    Floats4 source;
};

// The usual blends on RGBA8 and RGB8, reckoned in steps of a byte.
class ByteBlender {
public:
    static bool suits(const TexelFormat& format, const BlendPlan& plan) {
        return blendsBytes(format, plan, std::mem_fn(&BlendEquation::addsBySourceAlpha));
    }

    ByteBlender(const TexelFormat& format, const BlendPlan& plan) {
        const auto lineOf = [](const BlendFactor& factor, float scale) {
            return Line{factor.slope * scale, factor.base * scale};
        };
        sourceLines = {lineOf(plan.color.source, 255), lineOf(plan.alpha.source, 255)};
        destinationLines = {lineOf(plan.color.destination, 1), lineOf(plan.alpha.destination, 1)};
        if (format.name == GL_RGB8) sourceLines[1] = {0, 0}, destinationLines[1] = {0, 1};  // padding stays as it is
    }

    static int words() { return 1; }

    void take(const Floats4& colors) {
        for (int i = 0; i < 4; ++i) source[i] = clamped(colors[i], 0, 1);
        for (int i = 0; i < 2; ++i) {
            ofSource[i] = fused(source[3], sourceLines[i].slope, sourceLines[i].base);
            ofDestination[i] = fused(source[3], destinationLines[i].slope, destinationLines[i].base);
        }
    }

    Words over(const Words& texels) const {
        std::array<Ints, 4> bytes;
        unrolled<4>([&]<int i>() {
            const Floats stored = toFloats(byteOf<i>(as<Ints>(texels[0])));
            bytes[i] = rounded(fused(source[i], ofSource[i / 3], stored * ofDestination[i / 3]));
        });
        return {as<Uints>(packSaturated(bytes))};
    }

private:
    struct Line {
        Floats slope, base;
    };

    // For colour, and then for alpha.
    std::array<Line, 2> sourceLines, destinationLines;
    std::array<Floats, 2> ofSource, ofDestination;
    Floats4 source;
};

// The logic operations (OpenGL 3.3, section 4.1.10). What it takes are the words of packed texels.
class LogicCombiner {
public:
    // The low four bits of an operation's name are its results for each pair of a source bit and a stored one.
    LogicCombiner(const TexelFormat& format, GLenum operation) : wordCount(format.words()) {
        for (int pair = 0; pair < 4; ++pair) results[pair] = operation >> pair & 1 ? ~0u : 0u;
        for (const Channel channel : format.color)
            if (channel.bits > 0) fields[channel.word()] |= channel.mask();
    }

    int words() const { return wordCount; }

    void take(const Floats4& packed) { source = packed; }

    Words over(const Words& texels) const {
        const auto select = [](Uints bits, Uints ifSet, Uints otherwise) {
            return (bits & ifSet) | (~bits & otherwise);
        };
        Words combined;
        for (int word = 0; word < wordCount; ++word) {
            const Uints stored = texels[word];
            const Uints result = select(as<Uints>(source[word]), select(stored, results[0], results[1]),
                                        select(stored, results[2], results[3]));
            combined[word] = select(fields[word], result, stored);
        }
        return combined;
    }

private:
    int wordCount;
    std::array<Uints, 4> results;
    std::array<uint32_t, 4> fields{};  // padding stays as it is
    Floats4 source;
};

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
