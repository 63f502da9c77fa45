// The calls that set how primitives are rasterized and tested.
#include "gl/draw/fixed_function.hpp"

#include <algorithm>

#include "gl/context/context_state.hpp"
#include "gl/draw/calls.hpp"

namespace lanegl::core {
namespace {

bool& capabilityNamed(ContextState& gl, GLenum capability) {
    bool* flag = findCapability(gl, capability);
    if (!flag) failEnum("capability", capability);
    return *flag;
}

void setCapability(ContextState& gl, GLenum capability, bool isOn) {
    if (capability != GL_BLEND) {
        capabilityNamed(gl, capability) = isOn;
        return;
    }
    for (BlendState& blend : gl.editRender().blends.editAll()) blend.enabled = isOn;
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

template <class Change>
void changeStencil(ContextState& gl, GLenum face, const Change& change) {
    requireFace("face", face);
    if (face != GL_BACK) change(gl.editRender().depthStencil.front);
    if (face != GL_FRONT) change(gl.editRender().depthStencil.back);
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

std::array<float, 4> stateColor(const ContextState& gl, std::array<float, 4> color) {
    const bool hasFloatBuffers =
        gl.has(Feature::Es3) || gl.has(Feature::ColorBufferFloat) || gl.has(Feature::ColorBufferHalfFloat);
    if (!hasFloatBuffers) std::ranges::transform(color, color.begin(), clampToUnit);
    return color;
}

bool* findCapability(ContextState& gl, GLenum capability) {
    RasterState& raster = gl.editRender().raster;
    if (const GLenum plane = capability - GL_CLIP_DISTANCE0_EXT; plane < maxDistances)
        return gl.has(Feature::ClipCullDistance) ? &raster.clipDistances[plane] : nullptr;
    switch (capability) {
        case GL_BLEND: return &gl.editRender().blends.editAll()[0].enabled;
        case GL_CULL_FACE: return &raster.cull;
        case GL_DEPTH_CLAMP_EXT: return gl.has(Feature::DepthClamp) ? &raster.depthClamp : nullptr;
        case GL_DEPTH_TEST: return &gl.editRender().depthStencil.depthTest;
        case GL_DITHER: return &gl.inert.dither;
        case GL_POLYGON_OFFSET_FILL: return &raster.offsetsFill;
        case GL_POLYGON_OFFSET_LINE_NV: return gl.has(Feature::PolygonMode) ? &raster.offsetsLines : nullptr;
        case GL_POLYGON_OFFSET_POINT_NV: return gl.follows(rule::polygonsAsPoints) ? &raster.offsetsPoints : nullptr;
        case GL_SAMPLE_ALPHA_TO_COVERAGE: return &raster.alphaToCoverage;
        case GL_SAMPLE_COVERAGE: return &raster.sampleCoverage;
        case GL_SCISSOR_TEST: return &raster.scissorTest;
        case GL_STENCIL_TEST: return &gl.editRender().depthStencil.stencilTest;
        case GL_RASTERIZER_DISCARD: return gl.has(Feature::Es3) ? &raster.discard : nullptr;
        case GL_PRIMITIVE_RESTART_FIXED_INDEX:
            return gl.has(Feature::NativeEs3) ? &gl.vertices.restartsPrimitives : nullptr;
        case GL_DEBUG_OUTPUT_KHR: return gl.has(Feature::Debug) ? &gl.debug.isEnabled : nullptr;
        case GL_DEBUG_OUTPUT_SYNCHRONOUS_KHR: return gl.has(Feature::Debug) ? &gl.debug.isSynchronous : nullptr;
        default: return nullptr;
    }
}

void enable(ContextState& gl, GLenum capability) { setCapability(gl, capability, true); }

void disable(ContextState& gl, GLenum capability) { setCapability(gl, capability, false); }

bool isEnabled(ContextState& gl, GLenum capability) { return capabilityNamed(gl, capability); }

void clipControl(ContextState& gl, GLenum origin, GLenum depth) {
    gl.require(Feature::ClipControl);
    requireOneOf("origin", origin, Enumerants::LOWER_LEFT_EXT, Enumerants::UPPER_LEFT_EXT);
    requireOneOf("depth", depth, Enumerants::NEGATIVE_ONE_TO_ONE_EXT, Enumerants::ZERO_TO_ONE_EXT);
    gl.editRender().raster.originIsUpperLeft = origin == Enumerants::UPPER_LEFT_EXT;
    gl.editRender().raster.depthIsZeroToOne = depth == Enumerants::ZERO_TO_ONE_EXT;
}

void cullFace(ContextState& gl, GLenum mode) { gl.editRender().raster.cullFace = requireFace("mode", mode); }

void depthFunc(ContextState& gl, GLenum function) {
    gl.editRender().depthStencil.depthFunction = requireComparison(function);
}

void depthMask(ContextState& gl, bool flag) { gl.editRender().depthStencil.depthWrite = flag; }

void depthRange(ContextState& gl, GLfloat zNear, GLfloat zFar) {
    if (gl.follows(rule::orderedDepthRange) && zNear > zFar)
        fail(GL_INVALID_OPERATION, "zNear must not be greater than zFar");
    gl.editRender().raster.depthNear = clampToUnit(zNear);
    gl.editRender().raster.depthFar = clampToUnit(zFar);
}

void frontFace(ContextState& gl, GLenum mode) {
    gl.editRender().raster.frontFace = requireOneOf("mode", mode, GL_CW, GL_CCW);
}

void hint(ContextState& gl, GLenum target, GLenum mode) {
    requireOneOf("mode", mode, GL_DONT_CARE, GL_FASTEST, GL_NICEST);
    if (target == GL_GENERATE_MIPMAP_HINT) {
        gl.inert.mipmapHint = mode;
    } else if (target == GL_FRAGMENT_SHADER_DERIVATIVE_HINT && gl.has(Feature::StandardDerivatives)) {
        gl.inert.derivativeHint = mode;
    } else {
        failEnum("target", target);
    }
}

void lineWidth(ContextState& gl, GLfloat width) {
    if (!(width > 0)) fail(GL_INVALID_VALUE, "width must be above 0");
    gl.inert.lineWidth = width;
}

void polygonMode(ContextState& gl, GLenum face, GLenum mode) {
    gl.require(Feature::PolygonMode);
    requireOneOf("face", face, GL_FRONT_AND_BACK);
    if (mode != GL_POINT_NV || !gl.follows(rule::polygonsAsPoints)) requireOneOf("mode", mode, GL_LINE_NV, GL_FILL_NV);
    gl.editRender().raster.polygonMode = mode;
}

void polygonOffset(ContextState& gl, GLfloat factor, GLfloat units) {
    setPolygonOffset(gl.editRender().raster, factor, units, 0);
}

void polygonOffsetClamp(ContextState& gl, GLfloat factor, GLfloat units, GLfloat clamp) {
    gl.require(Feature::PolygonOffsetClamp);
    setPolygonOffset(gl.editRender().raster, factor, units, clamp);
}

void provokingVertex(ContextState& gl, GLenum mode) {
    gl.require(Feature::ProvokingVertex);
    requireOneOf("mode", mode, Enumerants::FIRST_VERTEX_CONVENTION_WEBGL, Enumerants::LAST_VERTEX_CONVENTION_WEBGL);
    gl.editRender().raster.firstVertexProvokes = mode == Enumerants::FIRST_VERTEX_CONVENTION_WEBGL;
}

void sampleCoverage(ContextState& gl, GLfloat value, bool invert) {
    gl.editRender().raster.coverageValue = clampToUnit(value);
    gl.editRender().raster.coverageInvert = invert;
}

void scissor(ContextState& gl, GLint x, GLint y, GLsizei width, GLsizei height) {
    gl.editRender().raster.scissor = requireBox(x, y, width, height);
}

void stencilFunc(ContextState& gl, GLenum function, GLint reference, GLuint mask) {
    setStencilFunction(gl, GL_FRONT_AND_BACK, function, reference, mask);
}

void stencilFuncSeparate(ContextState& gl, GLenum face, GLenum function, GLint reference, GLuint mask) {
    setStencilFunction(gl, face, function, reference, mask);
}

void stencilMask(ContextState& gl, GLuint mask) { setStencilMask(gl, GL_FRONT_AND_BACK, mask); }

void stencilMaskSeparate(ContextState& gl, GLenum face, GLuint mask) { setStencilMask(gl, face, mask); }

void stencilOp(ContextState& gl, GLenum stencilFail, GLenum depthFail, GLenum pass) {
    setStencilOperations(gl, GL_FRONT_AND_BACK, stencilFail, depthFail, pass);
}

void stencilOpSeparate(ContextState& gl, GLenum face, GLenum stencilFail, GLenum depthFail, GLenum pass) {
    setStencilOperations(gl, face, stencilFail, depthFail, pass);
}

void viewport(ContextState& gl, GLint x, GLint y, GLsizei width, GLsizei height) {
    gl.editRender().raster.viewport = requireBox(x, y, std::min(width, maxImageSize), std::min(height, maxImageSize));
}

}  // namespace lanegl::core
