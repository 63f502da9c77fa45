// The calls that set how primitives are rasterized, tested and blended.
#include "webgl/fixed_function.hpp"

#include <algorithm>

#include "webgl/context_state.hpp"
#include "webgl/es/es_state.hpp"

namespace lanegl {
namespace {

// NaN gives 0.
float clampToUnit(float value) { return value > 0 ? std::min(value, 1.0f) : 0; }

bool& capabilityNamed(ContextState& gl, GLenum capability) {
    bool* flag = findCapability(gl, capability);
    if (!flag) failEnum("capability", capability);
    return *flag;
}

GLenum requireComparison(GLenum function) {
    if (function < GL_NEVER || function > GL_ALWAYS) failEnum("function", function);
    return function;
}

GLenum requireFace(const char* argument, GLenum face) {
    return requireOneOf(argument, face, GL_FRONT, GL_BACK, GL_FRONT_AND_BACK);
}

Box requireBox(GLint x, GLint y, GLsizei width, GLsizei height) {
    requireNotNegative("width", width);
    requireNotNegative("height", height);
    return {x, y, width, height};
}

void setPolygonOffset(RasterState& raster, float factor, float units, float clamp) {
    raster.offsetFactor = factor;
    raster.offsetUnits = units;
    raster.offsetClamp = clamp;
}

void setBlendEquations(ContextState& gl, GLenum color, GLenum alpha) {
    for (const GLenum mode : {color, alpha})
        if (!gl.has(Feature::BlendMinMax) || !isOneOf(mode, GL_MIN, GL_MAX))
            requireOneOf("mode", mode, GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT);
    gl.render.blend.color.equation = color;
    gl.render.blend.alpha.equation = alpha;
}

bool isConstantColor(GLenum factor) { return isOneOf(factor, GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR); }
bool isConstantAlpha(GLenum factor) { return isOneOf(factor, GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA); }

void requireBlendFactors(const ContextState& gl, GLenum source, GLenum destination) {
    const auto isFactor = [](GLenum factor) {
        return factor <= GL_ONE || (factor >= GL_SRC_COLOR && factor <= GL_SRC_ALPHA_SATURATE) ||
               isConstantColor(factor) || isConstantAlpha(factor);
    };
    if (!isFactor(source)) failEnum("the source factor", source);
    if (!isFactor(destination) || (destination == GL_SRC_ALPHA_SATURATE && !gl.dialect.isEs3))
        failEnum("the destination factor", destination);
}

void setBlendFactors(ContextState& gl, GLenum source, GLenum destination, GLenum sourceAlpha, GLenum destinationAlpha) {
    requireBlendFactors(gl, source, destination);
    requireBlendFactors(gl, sourceAlpha, destinationAlpha);
    if (gl.dialect.isWebGl && (isConstantColor(source) || isConstantColor(destination)) &&
        (isConstantAlpha(source) || isConstantAlpha(destination)))
        fail(GL_INVALID_OPERATION, "the colour factors must not use both the constant colour and the constant alpha");
    BlendState& blend = gl.render.blend;
    blend.color = {blend.color.equation, source, destination};
    blend.alpha = {blend.alpha.equation, sourceAlpha, destinationAlpha};
}

template <class Change>
void changeStencil(ContextState& gl, GLenum face, const Change& change) {
    requireFace("face", face);
    if (face != GL_BACK) change(gl.render.depthStencil.front);
    if (face != GL_FRONT) change(gl.render.depthStencil.back);
}

void setStencilFunction(ContextState& gl, GLenum face, GLenum function, GLint reference, GLuint mask) {
    requireComparison(function);
    changeStencil(gl, face, [&](StencilFace& stencil) {
        stencil.function = function;
        stencil.reference = reference;
        stencil.valueMask = mask;
    });
}

void setStencilMask(ContextState& gl, GLenum face, GLuint mask) {
    changeStencil(gl, face, [&](StencilFace& stencil) { stencil.writeMask = mask; });
}

void setStencilOperations(ContextState& gl, GLenum face, GLenum stencilFail, GLenum depthFail, GLenum pass) {
    for (const GLenum operation : {stencilFail, depthFail, pass})
        requireOneOf("an operation", operation, GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP,
                     GL_DECR_WRAP);
    changeStencil(gl, face, [&](StencilFace& stencil) {
        stencil.onStencilFail = stencilFail;
        stencil.onDepthFail = depthFail;
        stencil.onPass = pass;
    });
}

}  // namespace

bool* findCapability(ContextState& gl, GLenum capability) {
    RasterState& raster = gl.render.raster;
    switch (capability) {
        case GL_BLEND: return &gl.render.blend.enabled;
        case GL_CULL_FACE: return &raster.cull;
        case GL_DEPTH_CLAMP_EXT: return gl.has(Feature::DepthClamp) ? &raster.depthClamp : nullptr;
        case GL_DEPTH_TEST: return &gl.render.depthStencil.depthTest;
        case GL_DITHER: return &gl.inert.dither;
        case GL_POLYGON_OFFSET_FILL: return &raster.polygonOffset;
        case GL_SAMPLE_ALPHA_TO_COVERAGE: return &raster.alphaToCoverage;
        case GL_SAMPLE_COVERAGE: return &raster.sampleCoverage;
        case GL_SCISSOR_TEST: return &raster.scissorTest;
        case GL_STENCIL_TEST: return &gl.render.depthStencil.stencilTest;
        case GL_RASTERIZER_DISCARD: return gl.has(Feature::Es3) ? &raster.discard : nullptr;
        case GL_PRIMITIVE_RESTART_FIXED_INDEX:
            return gl.has(Feature::Es3Only) ? &gl.vertices.restartsPrimitives : nullptr;
        case GL_DEBUG_OUTPUT_KHR: return gl.es ? &gl.es->debug.isEnabled : nullptr;
        case GL_DEBUG_OUTPUT_SYNCHRONOUS_KHR: return gl.es ? &gl.es->debug.isSynchronous : nullptr;
        default: return nullptr;
    }
}

void Context::enable(GLenum capability) {
    state->run([&](ContextState& gl) { capabilityNamed(gl, capability) = true; });
}

void Context::disable(GLenum capability) {
    state->run([&](ContextState& gl) { capabilityNamed(gl, capability) = false; });
}

bool Context::isEnabled(GLenum capability) {
    return state->run([&](ContextState& gl) { return capabilityNamed(gl, capability); });
}

void Context::blendColor(GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) {
    state->run([&](ContextState& gl) {
        gl.render.blend.constant = {red, green, blue, alpha};
        if (gl.dialect.isEs3 || gl.has(Feature::ColorBufferFloat) || gl.has(Feature::ColorBufferHalfFloat)) return;
        for (float& component : gl.render.blend.constant) component = clampToUnit(component);
    });
}

void Context::blendEquation(GLenum mode) {
    state->run([&](ContextState& gl) { setBlendEquations(gl, mode, mode); });
}

void Context::blendEquationSeparate(GLenum modeRGB, GLenum modeAlpha) {
    state->run([&](ContextState& gl) { setBlendEquations(gl, modeRGB, modeAlpha); });
}

void Context::blendFunc(GLenum source, GLenum destination) {
    state->run([&](ContextState& gl) { setBlendFactors(gl, source, destination, source, destination); });
}

void Context::blendFuncSeparate(GLenum sourceRGB, GLenum destinationRGB, GLenum sourceAlpha, GLenum destinationAlpha) {
    state->run(
        [&](ContextState& gl) { setBlendFactors(gl, sourceRGB, destinationRGB, sourceAlpha, destinationAlpha); });
}

void Context::clipControl(GLenum origin, GLenum depth) {
    state->run(Feature::ClipControl, [&](ContextState& gl) {
        requireOneOf("origin", origin, LOWER_LEFT_EXT, UPPER_LEFT_EXT);
        requireOneOf("depth", depth, NEGATIVE_ONE_TO_ONE_EXT, ZERO_TO_ONE_EXT);
        gl.render.raster.originIsUpperLeft = origin == UPPER_LEFT_EXT;
        gl.render.raster.depthIsZeroToOne = depth == ZERO_TO_ONE_EXT;
    });
}

void Context::colorMask(bool red, bool green, bool blue, bool alpha) {
    state->run([&](ContextState& gl) { gl.render.blend.colorMask = {red, green, blue, alpha}; });
}

void Context::cullFace(GLenum mode) {
    state->run([&](ContextState& gl) { gl.render.raster.cullFace = requireFace("mode", mode); });
}

void Context::depthFunc(GLenum function) {
    state->run([&](ContextState& gl) { gl.render.depthStencil.depthFunction = requireComparison(function); });
}

void Context::depthMask(bool flag) {
    state->run([&](ContextState& gl) { gl.render.depthStencil.depthWrite = flag; });
}

void Context::depthRange(GLfloat zNear, GLfloat zFar) {
    state->run([&](ContextState& gl) {
        if (gl.dialect.isWebGl && zNear > zFar) fail(GL_INVALID_OPERATION, "zNear must not be greater than zFar");
        gl.render.raster.depthNear = clampToUnit(zNear);
        gl.render.raster.depthFar = clampToUnit(zFar);
    });
}

void Context::frontFace(GLenum mode) {
    state->run([&](ContextState& gl) { gl.render.raster.frontFace = requireOneOf("mode", mode, GL_CW, GL_CCW); });
}

void Context::hint(GLenum target, GLenum mode) {
    state->run([&](ContextState& gl) {
        requireOneOf("mode", mode, GL_DONT_CARE, GL_FASTEST, GL_NICEST);
        if (target == GL_GENERATE_MIPMAP_HINT) {
            gl.inert.mipmapHint = mode;
        } else if (target == GL_FRAGMENT_SHADER_DERIVATIVE_HINT && gl.has(Feature::StandardDerivatives)) {
            gl.inert.derivativeHint = mode;
        } else {
            failEnum("target", target);
        }
    });
}

void Context::lineWidth(GLfloat width) {
    state->run([&](ContextState& gl) {
        if (!(width > 0)) fail(GL_INVALID_VALUE, "width must be above 0");
        gl.inert.lineWidth = width;
    });
}

void Context::polygonOffset(GLfloat factor, GLfloat units) {
    state->run([&](ContextState& gl) { setPolygonOffset(gl.render.raster, factor, units, 0); });
}

void Context::polygonOffsetClamp(GLfloat factor, GLfloat units, GLfloat clamp) {
    state->run(Feature::PolygonOffsetClamp,
               [&](ContextState& gl) { setPolygonOffset(gl.render.raster, factor, units, clamp); });
}

void Context::provokingVertex(GLenum mode) {
    state->run(Feature::ProvokingVertex, [&](ContextState& gl) {
        requireOneOf("mode", mode, FIRST_VERTEX_CONVENTION_WEBGL, LAST_VERTEX_CONVENTION_WEBGL);
        gl.render.raster.firstVertexProvokes = mode == FIRST_VERTEX_CONVENTION_WEBGL;
    });
}

void Context::sampleCoverage(GLfloat value, bool invert) {
    state->run([&](ContextState& gl) {
        gl.render.raster.coverageValue = clampToUnit(value);
        gl.render.raster.coverageInvert = invert;
    });
}

void Context::scissor(GLint x, GLint y, GLsizei width, GLsizei height) {
    state->run([&](ContextState& gl) { gl.render.raster.scissor = requireBox(x, y, width, height); });
}

void Context::stencilFunc(GLenum function, GLint reference, GLuint mask) {
    state->run([&](ContextState& gl) { setStencilFunction(gl, GL_FRONT_AND_BACK, function, reference, mask); });
}

void Context::stencilFuncSeparate(GLenum face, GLenum function, GLint reference, GLuint mask) {
    state->run([&](ContextState& gl) { setStencilFunction(gl, face, function, reference, mask); });
}

void Context::stencilMask(GLuint mask) {
    state->run([&](ContextState& gl) { setStencilMask(gl, GL_FRONT_AND_BACK, mask); });
}

void Context::stencilMaskSeparate(GLenum face, GLuint mask) {
    state->run([&](ContextState& gl) { setStencilMask(gl, face, mask); });
}

void Context::stencilOp(GLenum stencilFail, GLenum depthFail, GLenum pass) {
    state->run([&](ContextState& gl) { setStencilOperations(gl, GL_FRONT_AND_BACK, stencilFail, depthFail, pass); });
}

void Context::stencilOpSeparate(GLenum face, GLenum stencilFail, GLenum depthFail, GLenum pass) {
    state->run([&](ContextState& gl) { setStencilOperations(gl, face, stencilFail, depthFail, pass); });
}

void Context::viewport(GLint x, GLint y, GLsizei width, GLsizei height) {
    state->run([&](ContextState& gl) {
        gl.render.raster.viewport = requireBox(x, y, std::min(width, maxImageSize), std::min(height, maxImageSize));
    });
}

}  // namespace lanegl
