// The calls that set blending and the colour mask, for every draw buffer or for one.
#include "gl/draw/blending.hpp"

#include <algorithm>
#include <optional>

#include "gl/context/context_state.hpp"
#include "gl/draw/calls.hpp"
#include "gl/draw/fixed_function.hpp"
#include "kernels/blend/blend_plan.hpp"

namespace lanegl::core {
namespace {

using DrawBufferChoice = std::optional<GLuint>;
constexpr DrawBufferChoice everyBuffer;

GLuint requireDrawBuffer(const ContextState& gl, GLuint index) {
    gl.require(Feature::DrawBuffersIndexed);
    requireBelow("the draw buffer", index, "MAX_DRAW_BUFFERS", maxDrawBuffers);
    return index;
}

GLuint requireIndexedCapability(const ContextState& gl, GLenum target, GLuint index) {
    gl.require(Feature::DrawBuffersIndexed);
    requireOneOf("target", target, GL_BLEND);
    return requireDrawBuffer(gl, index);
}

std::span<BlendState> edit(ContextState& gl, DrawBufferChoice chosen) {
    BlendStates& blends = gl.editRender().blends;
    return chosen ? blends.editOne(*chosen) : blends.editAll();
}

void setEquations(ContextState& gl, DrawBufferChoice chosen, GLenum color, GLenum alpha) {
    for (const GLenum mode : {color, alpha})
        if (!gl.has(Feature::BlendMinMax) || !isOneOf(mode, GL_MIN, GL_MAX))
            requireOneOf("mode", mode, GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT);
    for (BlendState& blend : edit(gl, chosen)) {
        blend.color.equation = color;
        blend.alpha.equation = alpha;
    }
}

bool isConstantColor(GLenum factor) { return isOneOf(factor, GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR); }
bool isConstantAlpha(GLenum factor) { return isOneOf(factor, GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA); }

// Refuses colour factors that, with those it has been given, use both.
class OneConstant {
public:
    void add(GLenum source, GLenum destination) {
        usesColor |= isConstantColor(source) || isConstantColor(destination);
        usesAlpha |= isConstantAlpha(source) || isConstantAlpha(destination);
        if (usesColor && usesAlpha)
            fail(GL_INVALID_OPERATION,
                 "the colour factors must not use both the constant colour and the constant alpha");
    }

private:
    bool usesColor = false, usesAlpha = false;
};

void requireFactors(const ContextState& gl, GLenum source, GLenum destination) {
    const auto isFactor = [&](GLenum factor) {
        return factor <= GL_ONE || (factor >= GL_SRC_COLOR && factor <= GL_SRC_ALPHA_SATURATE) ||
               isConstantColor(factor) || isConstantAlpha(factor) ||
               (isOfSecondSource(factor) && gl.has(Feature::Desktop));
    };
    if (!isFactor(source)) failEnum("the source factor", source);
    if (!isFactor(destination) || (destination == GL_SRC_ALPHA_SATURATE && !gl.has(Feature::Es3)))
        failEnum("the destination factor", destination);
}

void setFactors(ContextState& gl, DrawBufferChoice chosen, GLenum source, GLenum destination, GLenum sourceAlpha,
                GLenum destinationAlpha) {
    requireFactors(gl, source, destination);
    requireFactors(gl, sourceAlpha, destinationAlpha);
    if (gl.follows(rule::oneBlendConstant)) OneConstant().add(source, destination);
    for (BlendState& blend : edit(gl, chosen)) {
        blend.color = {blend.color.equation, source, destination};
        blend.alpha = {blend.alpha.equation, sourceAlpha, destinationAlpha};
    }
}

}  // namespace

const BlendState& blendStateOf(const ContextState& gl, GLuint drawBuffer) {
    return gl.render.blends[requireDrawBuffer(gl, drawBuffer)];
}

void requireOneBlendConstant(const BlendStates& blends, const RenderTarget& target) {
    OneConstant used;
    for (int buffer = 0; buffer < maxDrawBuffers; ++buffer)
        if (const BlendState& blend = blends[buffer]; blend.enabled && target.colors[buffer].image)
            used.add(blend.color.source, blend.color.destination);
}

void requireDualSourceFits(const BlendStates& blends, const RenderTarget& target) {
    const auto isDual = [](const BlendState& blend) { return blend.enabled && usesSecondSource(blend); };
    if (std::ranges::none_of(blends.distinct(), isDual)) return;
    for (int buffer = maxDualSourceDrawBuffers; buffer < maxDrawBuffers; ++buffer)
        if (target.colors[buffer].image)
            fail(GL_INVALID_OPERATION, "draw buffer ", buffer,
                 " must be NONE while a blend factor uses the second colour");
}

void blendColor(ContextState& gl, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) {
    for (BlendState& blend : edit(gl, everyBuffer)) blend.constant = stateColor(gl, {red, green, blue, alpha});
}

void blendEquation(ContextState& gl, GLenum mode) { setEquations(gl, everyBuffer, mode, mode); }

void blendEquationSeparate(ContextState& gl, GLenum modeRGB, GLenum modeAlpha) {
    setEquations(gl, everyBuffer, modeRGB, modeAlpha);
}

void blendFunc(ContextState& gl, GLenum source, GLenum destination) {
    setFactors(gl, everyBuffer, source, destination, source, destination);
}

void blendFuncSeparate(ContextState& gl, GLenum sourceRGB, GLenum destinationRGB, GLenum sourceAlpha,
                       GLenum destinationAlpha) {
    setFactors(gl, everyBuffer, sourceRGB, destinationRGB, sourceAlpha, destinationAlpha);
}

void colorMask(ContextState& gl, bool red, bool green, bool blue, bool alpha) {
    for (BlendState& blend : edit(gl, everyBuffer)) blend.colorMask = {red, green, blue, alpha};
}

bool isEnabledi(ContextState& gl, GLenum target, GLuint index) {
    return gl.render.blends[requireIndexedCapability(gl, target, index)].enabled;
}

void enablei(ContextState& gl, GLenum target, GLuint index) {
    edit(gl, requireIndexedCapability(gl, target, index))[0].enabled = true;
}

void disablei(ContextState& gl, GLenum target, GLuint index) {
    edit(gl, requireIndexedCapability(gl, target, index))[0].enabled = false;
}

void blendEquationi(ContextState& gl, GLuint drawBuffer, GLenum mode) {
    setEquations(gl, requireDrawBuffer(gl, drawBuffer), mode, mode);
}

void blendEquationSeparatei(ContextState& gl, GLuint drawBuffer, GLenum modeRGB, GLenum modeAlpha) {
    setEquations(gl, requireDrawBuffer(gl, drawBuffer), modeRGB, modeAlpha);
}

void blendFunci(ContextState& gl, GLuint drawBuffer, GLenum source, GLenum destination) {
    setFactors(gl, requireDrawBuffer(gl, drawBuffer), source, destination, source, destination);
}

void blendFuncSeparatei(ContextState& gl, GLuint drawBuffer, GLenum sourceRGB, GLenum destinationRGB,
                        GLenum sourceAlpha, GLenum destinationAlpha) {
    setFactors(gl, requireDrawBuffer(gl, drawBuffer), sourceRGB, destinationRGB, sourceAlpha, destinationAlpha);
}

void colorMaski(ContextState& gl, GLuint drawBuffer, bool red, bool green, bool blue, bool alpha) {
    edit(gl, requireDrawBuffer(gl, drawBuffer))[0].colorMask = {red, green, blue, alpha};
}

}  // namespace lanegl::core
