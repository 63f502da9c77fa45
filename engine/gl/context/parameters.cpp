// getParameter and getIndexedParameter. OpenGL ES's glGet calls convert these same answers.
#include <array>
#include <optional>

#include "gl/context/calls.hpp"
#include "gl/context/context_state.hpp"
#include "gl/draw/blending.hpp"
#include "gl/draw/fixed_function.hpp"
#include "gl/programs/programs.hpp"

namespace lanegl::core {
namespace {

using Feature::Base, Feature::Debug, Feature::DebugRendererInfo, Feature::Es3, Feature::NativeEs3, Feature::Native,
    Feature::StandardDerivatives, Feature::WebGl2Only;
using Answer = std::optional<Value>;

struct Constant {
    GLenum name;
    Feature feature;
    GLint64 value;
};

constexpr int maxCombinedComponents = 4 * maxUniformVectors + maxStageUniformBlocks * maxUniformBlockBytes / 4;

constexpr Constant constants[] = {
    {GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, Base, maxTextureUnits},
    {GL_MAX_FRAGMENT_UNIFORM_VECTORS, Base, maxUniformVectors},
    {GL_MAX_TEXTURE_IMAGE_UNITS, Base, maxStageTextureUnits},
    {GL_MAX_VARYING_VECTORS, Base, maxVaryingVectors},
    {GL_MAX_VERTEX_ATTRIBS, Base, maxVertexAttribs},
    {GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS, Base, maxStageTextureUnits},
    {GL_MAX_VERTEX_UNIFORM_VECTORS, Base, maxUniformVectors},
    {GL_SUBPIXEL_BITS, Base, subpixelBits},

    {GL_MAX_COMBINED_FRAGMENT_UNIFORM_COMPONENTS, Es3, maxCombinedComponents},
    {GL_MAX_COMBINED_UNIFORM_BLOCKS, Es3, maxUniformBlocks},
    {GL_MAX_COMBINED_VERTEX_UNIFORM_COMPONENTS, Es3, maxCombinedComponents},
    {GL_MAX_ELEMENTS_INDICES, Es3, INT_MAX},
    {GL_MAX_ELEMENTS_VERTICES, Es3, INT_MAX},
    {GL_MAX_ELEMENT_INDEX, Es3, UINT_MAX - 1},
    {GL_MAX_FRAGMENT_INPUT_COMPONENTS, Es3, 4 * maxVaryingVectors},
    {GL_MAX_FRAGMENT_UNIFORM_BLOCKS, Es3, maxStageUniformBlocks},
    {GL_MAX_FRAGMENT_UNIFORM_COMPONENTS, Es3, 4 * maxUniformVectors},
    {GL_MAX_PROGRAM_TEXEL_OFFSET, Es3, maxTexelOffset},
    {GL_MAX_SERVER_WAIT_TIMEOUT, Es3, 0},
    {GL_MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS, Es3, maxFeedbackComponents},
    {GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS, Es3, maxFeedbackBuffers},
    {GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_COMPONENTS, Es3, maxFeedbackComponents},
    {GL_MAX_UNIFORM_BLOCK_SIZE, Es3, maxUniformBlockBytes},
    {GL_MAX_UNIFORM_BUFFER_BINDINGS, Es3, maxUniformBufferBindings},
    {GL_MAX_VARYING_COMPONENTS, Es3, 4 * maxVaryingVectors},
    {GL_MAX_VERTEX_OUTPUT_COMPONENTS, Es3, 4 * (maxVaryingVectors + 1)},  // with gl_Position
    {GL_MAX_VERTEX_UNIFORM_BLOCKS, Es3, maxStageUniformBlocks},
    {GL_MAX_VERTEX_UNIFORM_COMPONENTS, Es3, 4 * maxUniformVectors},
    {GL_MIN_PROGRAM_TEXEL_OFFSET, Es3, minTexelOffset},
    {GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, Es3, uniformBufferAlignment},
    {Enumerants::MAX_CLIENT_WAIT_TIMEOUT_WEBGL, WebGl2Only, maxClientWaitNanoseconds},

    {GL_MAX_CLIP_DISTANCES_EXT, Feature::ClipCullDistance, maxDistances},
    {GL_MAX_CULL_DISTANCES_EXT, Feature::ClipCullDistance, maxDistances},
    {GL_MAX_COMBINED_CLIP_AND_CULL_DISTANCES_EXT, Feature::ClipCullDistance, maxDistances},

    // For OpenGL ES 2.0: programs shared with desktop OpenGL ask for it without looking for an extension.
    {GL_MAX_CLIP_DISTANCES_EXT, Native, 0},
    {GL_NUM_SHADER_BINARY_FORMATS, Native, 0},
    {GL_NUM_PROGRAM_BINARY_FORMATS, NativeEs3, 0},
    {GL_MAJOR_VERSION, NativeEs3, 3},
    {GL_MINOR_VERSION, NativeEs3, 0},
    {GL_MAX_DEBUG_GROUP_STACK_DEPTH_KHR, Debug, maxDebugGroups},
    {GL_MAX_DEBUG_LOGGED_MESSAGES_KHR, Debug, maxLoggedMessages},
    {GL_MAX_DEBUG_MESSAGE_LENGTH_KHR, Debug, maxMessageLength},
    {GL_MAX_LABEL_LENGTH_KHR, Debug, maxLabelLength},
};

Answer constantParameter(ContextState& gl, GLenum name) {
    for (const Constant& constant : constants)
        if (constant.name == name && gl.has(constant.feature)) return constant.value;
    return {};
}

Answer onlyWith(const ContextState& gl, Feature feature, Value value) {
    return gl.has(feature) ? Answer(std::move(value)) : std::nullopt;
}

Answer stringParameter(ContextState& gl, GLenum name) {
    const auto renderer = [&] { return Value("LaneGL (" + std::string(isaName(gl.renderer().isa())) + ")"); };
    switch (name) {
        case GL_VENDOR: return Value("LaneGL");
        case GL_RENDERER: return renderer();
        case GL_VERSION: return Value(std::string(gl.dialect.name) + " LaneGL " LANEGL_VERSION);
        case GL_SHADING_LANGUAGE_VERSION: return Value(std::string(gl.dialect.languageName) + " LaneGL");
        case Enumerants::UNMASKED_VENDOR_WEBGL: return onlyWith(gl, DebugRendererInfo, Value("LaneGL"));
        case Enumerants::UNMASKED_RENDERER_WEBGL: return onlyWith(gl, DebugRendererInfo, renderer());
        default: return {};
    }
}

Value boxValue(const Box& box) { return Value::listOf(std::array{box.x, box.y, box.width, box.height}); }

Answer rasterParameter(ContextState& gl, GLenum name) {
    const RasterState& raster = gl.render.raster;
    switch (name) {
        case GL_ALIASED_LINE_WIDTH_RANGE: return Value::listOf(std::array{1.0f, 1.0f});
        case GL_ALIASED_POINT_SIZE_RANGE: return Value::listOf(std::array{1.0f, float(maxPointSize)});
        case GL_CLIP_DEPTH_MODE_EXT:
            return onlyWith(
                gl, Feature::ClipControl,
                raster.depthIsZeroToOne ? Enumerants::ZERO_TO_ONE_EXT : Enumerants::NEGATIVE_ONE_TO_ONE_EXT);
        case GL_CLIP_ORIGIN_EXT:
            return onlyWith(gl, Feature::ClipControl,
                            raster.originIsUpperLeft ? Enumerants::UPPER_LEFT_EXT : Enumerants::LOWER_LEFT_EXT);
        case GL_CULL_FACE_MODE: return raster.cullFace;
        case GL_DEPTH_RANGE: return Value(Value::Kind::Fraction, {raster.depthNear, raster.depthFar}, true);
        case GL_FRAGMENT_SHADER_DERIVATIVE_HINT: return onlyWith(gl, StandardDerivatives, gl.inert.derivativeHint);
        case GL_FRONT_FACE: return raster.frontFace;
        case GL_GENERATE_MIPMAP_HINT: return gl.inert.mipmapHint;
        case GL_LINE_WIDTH: return gl.inert.lineWidth;
        case GL_MAX_VIEWPORT_DIMS: return Value::listOf(std::array{maxImageSize, maxImageSize});
        case GL_POLYGON_MODE_NV: return onlyWith(gl, Feature::PolygonMode, raster.polygonMode);
        case GL_POLYGON_OFFSET_CLAMP_EXT: return onlyWith(gl, Feature::PolygonOffsetClamp, raster.offsetClamp);
        case GL_POLYGON_OFFSET_FACTOR: return raster.offsetFactor;
        case GL_POLYGON_OFFSET_UNITS: return raster.offsetUnits;
        case Enumerants::PROVOKING_VERTEX_WEBGL:
            return onlyWith(gl, Feature::ProvokingVertex,
                            raster.firstVertexProvokes ? Enumerants::FIRST_VERTEX_CONVENTION_WEBGL
                                                       : Enumerants::LAST_VERTEX_CONVENTION_WEBGL);
        case GL_SAMPLE_COVERAGE_INVERT: return raster.coverageInvert;
        case GL_SAMPLE_COVERAGE_VALUE: return raster.coverageValue;
        case GL_SCISSOR_BOX: return boxValue(raster.scissor);
        case GL_VIEWPORT: return boxValue(raster.viewport);
        default: return {};
    }
}

Answer depthStencilParameter(ContextState& gl, GLenum name) {
    const DepthStencilState& tests = gl.render.depthStencil;
    switch (name) {
        case GL_DEPTH_FUNC: return tests.depthFunction;
        case GL_DEPTH_WRITEMASK: return tests.depthWrite;
        case GL_STENCIL_FUNC: return tests.front.function;
        case GL_STENCIL_REF: return tests.front.reference;
        case GL_STENCIL_VALUE_MASK: return tests.front.valueMask;
        case GL_STENCIL_WRITEMASK: return tests.front.writeMask;
        case GL_STENCIL_FAIL: return tests.front.onStencilFail;
        case GL_STENCIL_PASS_DEPTH_FAIL: return tests.front.onDepthFail;
        case GL_STENCIL_PASS_DEPTH_PASS: return tests.front.onPass;
        case GL_STENCIL_BACK_FUNC: return tests.back.function;
        case GL_STENCIL_BACK_REF: return tests.back.reference;
        case GL_STENCIL_BACK_VALUE_MASK: return tests.back.valueMask;
        case GL_STENCIL_BACK_WRITEMASK: return tests.back.writeMask;
        case GL_STENCIL_BACK_FAIL: return tests.back.onStencilFail;
        case GL_STENCIL_BACK_PASS_DEPTH_FAIL: return tests.back.onDepthFail;
        case GL_STENCIL_BACK_PASS_DEPTH_PASS: return tests.back.onPass;
        default: return {};
    }
}

Answer drawBufferParameter(const BlendState& blend, GLenum name) {
    switch (name) {
        case GL_BLEND_EQUATION_RGB: return blend.color.equation;
        case GL_BLEND_SRC_RGB: return blend.color.source;
        case GL_BLEND_DST_RGB: return blend.color.destination;
        case GL_BLEND_EQUATION_ALPHA: return blend.alpha.equation;
        case GL_BLEND_SRC_ALPHA: return blend.alpha.source;
        case GL_BLEND_DST_ALPHA: return blend.alpha.destination;
        case GL_COLOR_WRITEMASK: return Value::listOf(blend.colorMask);
        default: return {};
    }
}

Answer blendParameter(ContextState& gl, GLenum name) {
    const BlendState& first = gl.render.blends[0];
    if (name == GL_BLEND_COLOR) return Value(Value::Kind::Fraction, first.constant, true);
    return drawBufferParameter(first, name);
}

Answer bindingParameter(ContextState& gl, GLenum name) {
    const BufferBindings& buffers = gl.buffers;
    const FeedbackObject& feedback = *gl.feedback.bound;
    switch (name) {
        case GL_ARRAY_BUFFER_BINDING: return handleOf(buffers.array);
        case GL_ELEMENT_ARRAY_BUFFER_BINDING: return handleOf(gl.vertices.array->indexBuffer);
        case GL_CURRENT_PROGRAM: return handleOf(gl.program);
        case GL_VERTEX_ARRAY_BINDING: return onlyWith(gl, Feature::VertexArrayObject, handleOf(gl.vertices.array));
        case GL_COPY_READ_BUFFER_BINDING: return onlyWith(gl, Es3, handleOf(buffers.copyRead));
        case GL_COPY_WRITE_BUFFER_BINDING: return onlyWith(gl, Es3, handleOf(buffers.copyWrite));
        case GL_PIXEL_PACK_BUFFER_BINDING: return onlyWith(gl, Es3, handleOf(buffers.pixelPack));
        case GL_PIXEL_UNPACK_BUFFER_BINDING: return onlyWith(gl, Es3, handleOf(buffers.pixelUnpack));
        case GL_UNIFORM_BUFFER_BINDING: return onlyWith(gl, Es3, handleOf(buffers.uniform));
        case GL_TRANSFORM_FEEDBACK_BUFFER_BINDING: return onlyWith(gl, Es3, handleOf(buffers.feedback));
        case GL_TRANSFORM_FEEDBACK_BINDING: return onlyWith(gl, Es3, handleOf(&feedback));
        case GL_TRANSFORM_FEEDBACK_ACTIVE: return onlyWith(gl, Es3, feedback.isActive());
        case GL_TRANSFORM_FEEDBACK_PAUSED: return onlyWith(gl, Es3, feedback.isPaused);
        default: return {};
    }
}

Answer timerParameter(ContextState& gl, GLenum name) {
    if (!gl.has(Feature::TimerQuery)) return {};
    switch (name) {
        case GL_TIMESTAMP_EXT: return timestamp(gl);
        case GL_GPU_DISJOINT_EXT: return false;
        default: return {};
    }
}

Answer esParameter(ContextState& gl, GLenum name) {
    if (!gl.has(Native)) return {};
    switch (name) {
        case GL_SHADER_COMPILER: return true;
        case GL_SHADER_BINARY_FORMATS: return Value::listOf(std::vector<GLenum>());
        case GL_PROGRAM_BINARY_FORMATS: return onlyWith(gl, Es3, Value::listOf(std::vector<GLenum>()));
        case GL_NUM_EXTENSIONS: return onlyWith(gl, Es3, int(gl.extensions.names().size()));
        case GL_MAX_SHADER_COMPILER_THREADS_KHR: return gl.inert.compilerThreads;
        case GL_CONTEXT_ROBUST_ACCESS_EXT: return gl.inert.isRobust;
        case GL_RESET_NOTIFICATION_STRATEGY_EXT: return gl.inert.resetStrategy;
        case GL_DEBUG_GROUP_STACK_DEPTH_KHR: return int(gl.debug.groups.size());
        case GL_DEBUG_LOGGED_MESSAGES_KHR: return int(gl.debug.log.size());
        case GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH_KHR:
            return gl.debug.log.empty() ? 0 : int(gl.debug.log.front().text.size()) + 1;
        default: return {};
    }
}

}  // namespace

Value getParameter(ContextState& gl, GLenum name) {
    if (const bool* flag = findCapability(gl, name)) return *flag;
    for (const auto group : {constantParameter, stringParameter, rasterParameter, depthStencilParameter, blendParameter,
                             bindingParameter, timerParameter, esParameter, imageParameter})
        if (Answer answer = group(gl, name)) return std::move(*answer);
    failEnum("name", name);
}

Value getIndexedParameter(ContextState& gl, GLenum name, GLuint index) {
    gl.require(Es3);
    if (gl.has(Feature::DrawBuffersIndexed) && drawBufferParameter({}, name))
        return *drawBufferParameter(blendStateOf(gl, index), name);
    switch (name) {
        case GL_UNIFORM_BUFFER_BINDING: return handleOf(indexedBinding(gl, GL_UNIFORM_BUFFER, index).buffer);
        case GL_UNIFORM_BUFFER_START: return indexedBinding(gl, GL_UNIFORM_BUFFER, index).offset;
        case GL_UNIFORM_BUFFER_SIZE: return indexedBinding(gl, GL_UNIFORM_BUFFER, index).size;
        case GL_TRANSFORM_FEEDBACK_BUFFER_BINDING:
            return handleOf(indexedBinding(gl, GL_TRANSFORM_FEEDBACK_BUFFER, index).buffer);
        case GL_TRANSFORM_FEEDBACK_BUFFER_START: return indexedBinding(gl, GL_TRANSFORM_FEEDBACK_BUFFER, index).offset;
        case GL_TRANSFORM_FEEDBACK_BUFFER_SIZE: return indexedBinding(gl, GL_TRANSFORM_FEEDBACK_BUFFER, index).size;
        default: failEnum("name", name);
    }
}

}  // namespace lanegl::core
