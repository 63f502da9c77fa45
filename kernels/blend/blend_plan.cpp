#include "kernels/blend/blend_plan.hpp"

namespace lanegl {
namespace {

BlendFactor factorOf(GLenum factor, bool isForAlpha) {
    // Adding -0 changes no number.
    const auto same = [](int operand) {
        return BlendFactor{1, -0.0f, {uint8_t(operand), uint8_t(operand), uint8_t(operand)}};
    };
    const auto byChannel = [&](int red) {
        return isForAlpha ? same(red + 3) : BlendFactor{1, -0.0f, {uint8_t(red), uint8_t(red + 1), uint8_t(red + 2)}};
    };
    const auto oneMinus = [](const BlendFactor& other) { return BlendFactor{-1, 1, other.operands}; };
    const auto fixed = [&](float value) { return BlendFactor{0, value, same(zeroOperand).operands}; };
    switch (factor) {
        case GL_ZERO: return fixed(0);
        case GL_SRC_COLOR: return byChannel(sourceOperand);
        case GL_ONE_MINUS_SRC_COLOR: return oneMinus(byChannel(sourceOperand));
        case GL_DST_COLOR: return byChannel(destinationOperand);
        case GL_ONE_MINUS_DST_COLOR: return oneMinus(byChannel(destinationOperand));
        case GL_CONSTANT_COLOR: return byChannel(constantOperand);
        case GL_ONE_MINUS_CONSTANT_COLOR: return oneMinus(byChannel(constantOperand));
        case GL_SRC_ALPHA: return same(sourceOperand + 3);
        case GL_ONE_MINUS_SRC_ALPHA: return oneMinus(same(sourceOperand + 3));
        case GL_DST_ALPHA: return same(destinationOperand + 3);
        case GL_ONE_MINUS_DST_ALPHA: return oneMinus(same(destinationOperand + 3));
        case GL_CONSTANT_ALPHA: return same(constantOperand + 3);
        case GL_ONE_MINUS_CONSTANT_ALPHA: return oneMinus(same(constantOperand + 3));
        case GL_SRC1_COLOR_EXT: return byChannel(secondSourceOperand);
        case GL_ONE_MINUS_SRC1_COLOR_EXT: return oneMinus(byChannel(secondSourceOperand));
        case GL_SRC1_ALPHA_EXT: return same(secondSourceOperand + 3);
        case GL_ONE_MINUS_SRC1_ALPHA_EXT: return oneMinus(same(secondSourceOperand + 3));
        case GL_SRC_ALPHA_SATURATE: return isForAlpha ? fixed(1) : same(saturatedAlphaOperand);
        default: return fixed(1);
    }
}

BlendEquation::Form formOf(const BlendFunction& function) {
    using enum BlendEquation::Form;
    switch (function.equation) {
        case GL_MIN: return Minimum;
        case GL_MAX: return Maximum;
        case GL_FUNC_SUBTRACT: return Difference;
        case GL_FUNC_REVERSE_SUBTRACT: return ReverseDifference;
        default: return function.source == GL_ONE && function.destination == GL_ONE ? Sum : WeightedSum;
    }
}

BlendEquation equationOf(const BlendFunction& function, bool isForAlpha) {
    const auto isBySourceAlpha = [](GLenum factor) {
        return factor == GL_ZERO || factor == GL_ONE || factor == GL_SRC_ALPHA || factor == GL_ONE_MINUS_SRC_ALPHA;
    };
    const auto [equation, source, destination] = function;
    const bool multiplies =
        (source == GL_DST_COLOR && destination == GL_ZERO) || (source == GL_ZERO && destination == GL_SRC_COLOR);
    return {formOf(function), equation == GL_FUNC_ADD && isBySourceAlpha(source) && isBySourceAlpha(destination),
            equation == GL_FUNC_ADD && multiplies, factorOf(function.source, isForAlpha),
            factorOf(function.destination, isForAlpha)};
}

}  // namespace

bool usesSecondSource(const BlendState& state) {
    return isOfSecondSource(state.color.source) || isOfSecondSource(state.color.destination) ||
           isOfSecondSource(state.alpha.source) || isOfSecondSource(state.alpha.destination);
}

BlendPlan::BlendPlan(const BlendState& state)
    : color(equationOf(state.color, false)),
      alpha(equationOf(state.alpha, true)),
      constant(state.constant),
      hasSecondSource(usesSecondSource(state)) {}

}  // namespace lanegl
