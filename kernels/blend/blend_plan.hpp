// A blend state, in the form that the kernels run it (OpenGL ES 3.0, section 4.1.7).
#pragma once

#include <array>
#include <cstdint>

#include "kernels/render_state.hpp"

namespace lanegl {

// What a factor is made from. The first four are four channels each.
enum BlendOperand : uint8_t {
    sourceOperand = 0,
    destinationOperand = 4,
    constantOperand = 8,
    secondSourceOperand = 12,
    zeroOperand = 16,
    saturatedAlphaOperand,
    blendOperands,
};

// Any of GL's factors, as `operand * slope + base`.
struct BlendFactor {
    float slope, base;
    std::array<uint8_t, 3> operands;  // for red, green and blue; alpha has only the first
};

// For the colour channels, or for alpha.
struct BlendEquation {
    enum class Form : uint8_t { Sum, WeightedSum, Difference, ReverseDifference, Minimum, Maximum };

    Form form;
    bool addsBySourceAlpha;  // with factors of 0, 1, the source's alpha or one minus it
    bool multiplies;         // the source by the destination, and nothing else
    BlendFactor source, destination;

    bool hasFactors() const { return form != Form::Sum && form < Form::Minimum; }
};

constexpr bool isOfSecondSource(GLenum factor) {
    return factor == GL_SRC1_ALPHA_EXT || (factor >= GL_SRC1_COLOR_EXT && factor <= GL_ONE_MINUS_SRC1_ALPHA_EXT);
}

// Dual-source blending, whether or not blending is enabled.
bool usesSecondSource(const BlendState& state);

struct BlendPlan {
    explicit BlendPlan(const BlendState& state);

    BlendEquation color, alpha;
    std::array<float, 4> constant;
    bool hasSecondSource;
};

}  // namespace lanegl
