// Rasterization and blending.
#include "desktop/raster.hpp"

#include <algorithm>
#include <array>

#include "desktop/parts.hpp"
#include "gl/context/calls.hpp"
#include "gl/draw/calls.hpp"
#include "kernels/setup/primitive.hpp"

namespace lanegl::desktop {
namespace {

constexpr int maxSampleMaskWords = 1;
// Half of a size is rounded to subpixels.
constexpr float sizeGranularity = 2.0f / subpixels;

GLenum* findHint(ContextState& gl, GLenum target) {
    DesktopState& state = desktopOf(gl);
    switch (target) {
        case GL_LINE_SMOOTH_HINT: return &state.lineSmoothHint;
        case GL_POLYGON_SMOOTH_HINT: return &state.polygonSmoothHint;
        case GL_TEXTURE_COMPRESSION_HINT: return &state.textureCompressionHint;
        default: return nullptr;
    }
}

Value sizesUpTo(int largest) { return Value::listOf(std::array{1.0f, float(largest)}); }

// As the test uses it.
int stencilReference(ContextState& gl, const StencilFace& face) {
    const int bits = core::getParameter(gl, GL_STENCIL_BITS);
    return std::clamp(face.reference, 0, (1 << bits) - 1);
}

void requireSampleMaskWord(GLuint index) { requireBelow("index", index, "MAX_SAMPLE_MASK_WORDS", maxSampleMaskWords); }

Value getIndexedParameter(ContextState& gl, GLenum name, GLuint index) {
    if (name != GL_SAMPLE_MASK_VALUE) return core::getIndexedParameter(gl, name, index);
    requireSampleMaskWord(index);
    return gl.render.raster.sampleMask;
}

Value getMultisample(ContextState& gl, GLenum name, GLuint index) {
    requireOneOf("pname", name, GL_SAMPLE_POSITION);
    const int samples = core::getParameter(gl, GL_SAMPLES);
    requireBelow("index", index, "SAMPLES", samples);
    const auto [x, y] = multisamplePositions[index];
    return Value::listOf(std::array{float(x) / subpixels, float(y) / subpixels});
}

void sampleMaski(ContextState& gl, GLuint index, GLbitfield mask) {
    requireSampleMaskWord(index);
    gl.editRender().raster.sampleMask = mask;
}

void logicOp(ContextState& gl, GLenum operation) {
    if (operation < GL_CLEAR || operation > GL_SET) failEnum("opcode", operation);
    gl.editRender().logic.operation = operation;
}

template <class T>
void pointParameter(ContextState& gl, GLenum name, T value) {
    if (requireOneOf("pname", name, GL_POINT_FADE_THRESHOLD_SIZE, GL_POINT_SPRITE_COORD_ORIGIN) ==
        GL_POINT_FADE_THRESHOLD_SIZE) {
        if (!(value >= 0)) fail(GL_INVALID_VALUE, "the fade threshold must not be negative");
        gl.editRender().raster.pointFadeThreshold = float(value);
    } else {
        if (value != GL_LOWER_LEFT && value != GL_UPPER_LEFT)
            fail(GL_INVALID_ENUM, "the origin must be LOWER_LEFT or UPPER_LEFT");
        gl.editRender().raster.pointOriginIsLowerLeft = value == GL_LOWER_LEFT;
    }
}

template <class T>
void pointParameterAt(ContextState& gl, GLenum name, const T* value) {
    pointParameter(gl, name, *value);
}

void polygonMode(ContextState& gl, GLenum face, GLenum mode) {
    if (gl.has(Feature::Legacy) && isOneOf(face, GL_FRONT, GL_BACK))
        sayOnce("the program gave glPolygonMode one face, but this driver takes only GL_FRONT_AND_BACK");
    core::polygonMode(gl, face, mode);
}

}  // namespace

void hint(ContextState& gl, GLenum target, GLenum mode) {
    if (target == GL_GENERATE_MIPMAP_HINT && !gl.has(Feature::Legacy)) failEnum("target", target);
    GLenum* kept = findHint(gl, target);
    if (!kept) return core::hint(gl, target, mode);
    *kept = requireOneOf("mode", mode, GL_DONT_CARE, GL_FASTEST, GL_NICEST);
}

void lineWidth(ContextState& gl, GLfloat width) {
    if (width > 1 && (desktopOf(gl).contextFlags & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) != 0)
        fail(GL_INVALID_VALUE, "width must not be above 1 in a forward-compatible context");
    core::lineWidth(gl, width);
    gl.editRender().raster.lineWidth = width;
}

void pointSize(ContextState& gl, GLfloat size) {
    if (!(size > 0)) fail(GL_INVALID_VALUE, "size must be above 0");
    gl.editRender().raster.pointSize = size;
}

bool* rasterCapability(ContextState& gl, GLenum capability) {
    switch (capability) {
        case GL_COLOR_LOGIC_OP: return &gl.editRender().logic.enabled;
        case GL_FRAMEBUFFER_SRGB: return &gl.editRender().encodesSrgb;
        case GL_LINE_SMOOTH: return &gl.editRender().raster.smoothsLines;
        case GL_MULTISAMPLE: return &gl.editRender().raster.multisample;
        case GL_POLYGON_SMOOTH: return &gl.editRender().raster.smoothsPolygons;
        case GL_PROGRAM_POINT_SIZE: return &gl.editRender().raster.programPointSize;
        case GL_SAMPLE_ALPHA_TO_ONE: return &gl.editRender().raster.alphaToOne;
        case GL_SAMPLE_MASK: return &gl.editRender().raster.masksSamples;
        default: return nullptr;
    }
}

OptionalValue rasterParameter(ContextState& gl, GLenum name) {
    if (const GLenum* mode = findHint(gl, name)) return *mode;
    const RasterState& raster = gl.render.raster;
    switch (name) {
        case GL_ALIASED_LINE_WIDTH_RANGE:
        case GL_SMOOTH_LINE_WIDTH_RANGE: return sizesUpTo(maxLineWidth);
        case GL_BLEND_DST: return gl.render.blends[0].color.destination;
        case GL_BLEND_SRC: return gl.render.blends[0].color.source;
        case GL_LOGIC_OP_MODE: return gl.render.logic.operation;
        case GL_MAX_DUAL_SOURCE_DRAW_BUFFERS: return maxDualSourceDrawBuffers;
        case GL_MAX_SAMPLE_MASK_WORDS: return maxSampleMaskWords;
        case GL_POINT_FADE_THRESHOLD_SIZE: return raster.pointFadeThreshold;
        case GL_POINT_SIZE: return raster.pointSize;
        case GL_POINT_SIZE_GRANULARITY:
        case GL_SMOOTH_LINE_WIDTH_GRANULARITY: return sizeGranularity;
        case GL_POINT_SIZE_RANGE: return sizesUpTo(maxPointSize);
        case GL_POINT_SPRITE_COORD_ORIGIN: return GLenum(raster.pointOriginIsLowerLeft ? GL_LOWER_LEFT : GL_UPPER_LEFT);
        case GL_POLYGON_MODE: return Value::listOf(std::array{raster.polygonMode, raster.polygonMode});  // front, back
        case GL_STENCIL_BACK_REF: return stencilReference(gl, gl.render.depthStencil.back);
        case GL_STENCIL_REF: return stencilReference(gl, gl.render.depthStencil.front);
        default: return {};
    }
}

std::vector<EntryPoint> rasterEntryPoints() {
    return {
        LANEGL_ENTRY(glDepthRange, core::depthRange),
        LANEGL_ENTRY(glGetBooleani_v, storeAnswer<getIndexedParameter, GLboolean>),
        LANEGL_ENTRY(glGetInteger64i_v, storeAnswer<getIndexedParameter, GLint64>),
        LANEGL_ENTRY(glGetIntegeri_v, storeAnswer<getIndexedParameter, GLint>),
        LANEGL_ENTRY(glGetMultisamplefv, storeAnswer<getMultisample, GLfloat>),
        LANEGL_ENTRY(glHint, hint),
        LANEGL_ENTRY(glLineWidth, lineWidth),
        LANEGL_ENTRY(glLogicOp, logicOp),
        LANEGL_ENTRY(glPointParameterf, pointParameter<GLfloat>),
        LANEGL_ENTRY(glPointParameterfv, pointParameterAt<GLfloat>),
        LANEGL_ENTRY(glPointParameteri, pointParameter<GLint>),
        LANEGL_ENTRY(glPointParameteriv, pointParameterAt<GLint>),
        LANEGL_ENTRY(glPointSize, pointSize),
        LANEGL_ENTRY(glPolygonMode, polygonMode),
        LANEGL_ENTRY(glSampleMaski, sampleMaski),
    };
}

}  // namespace lanegl::desktop
