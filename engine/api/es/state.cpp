// Fixed-function state, strings and general queries.
#include "es/adapters.hpp"
#include "es/entry_point.hpp"
#include "gl/context/calls.hpp"
#include "gl/draw/calls.hpp"

// Khronos's headers lack this prototype.
extern "C" void glProvokingVertexANGLE(GLenum mode);

namespace lanegl::es {
namespace {

std::string joined(const std::vector<std::string_view>& names) {
    std::string text;
    for (const std::string_view name : names) text.append(text.empty() ? "" : " ").append(name);
    return text;
}

const GLubyte* getStringi(ContextState& gl, GLenum name, GLuint index) {
    gl.require(Feature::Es3);
    requireOneOf("name", name, GL_EXTENSIONS);
    const std::vector<std::string_view> names = gl.extensions.names();
    requireBelow("index", index, "NUM_EXTENSIONS", names.size());
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it ends in a zero
    return reinterpret_cast<const GLubyte*>(names[index].data());
}

GLenum getError(Call, ContextState& gl) { return core::getError(gl); }

// The reset is over as soon as it is reported, and the program may then make a new context.
GLenum getGraphicsResetStatus(Call call, ContextState& gl) {
    if (gl.inert.resetStrategy != GL_LOSE_CONTEXT_ON_RESET_EXT) return GL_NO_ERROR;
    call.run([](ContextState&) {});  // notices a timeout in another context of the group
    return gl.isLost && !std::exchange(stateOf(gl).hasReportedReset, true) ? GL_UNKNOWN_CONTEXT_RESET_EXT : GL_NO_ERROR;
}

}  // namespace

const GLubyte* getString(ContextState& gl, GLenum name) {
    requireOneOf("name", name, GL_VENDOR, GL_RENDERER, GL_VERSION, GL_SHADING_LANGUAGE_VERSION, GL_EXTENSIONS);
    return handOut(gl, name,
                   name == GL_EXTENSIONS ? joined(gl.extensions.names()) : core::getParameter(gl, name).text());
}

std::vector<EntryPoint> stateEntryPoints() {
    return {
        LANEGL_ENTRY(glBlendColor, core::blendColor),
        LANEGL_ENTRY(glBlendEquation, core::blendEquation),
        LANEGL_ENTRY(glBlendEquationSeparate, core::blendEquationSeparate),
        LANEGL_ENTRY(glBlendEquationSeparateiEXT, core::blendEquationSeparatei),
        LANEGL_ENTRY(glBlendEquationSeparateiOES, core::blendEquationSeparatei),
        LANEGL_ENTRY(glBlendEquationiEXT, core::blendEquationi),
        LANEGL_ENTRY(glBlendEquationiOES, core::blendEquationi),
        LANEGL_ENTRY(glBlendFunc, core::blendFunc),
        LANEGL_ENTRY(glBlendFuncSeparate, core::blendFuncSeparate),
        LANEGL_ENTRY(glBlendFuncSeparateiEXT, core::blendFuncSeparatei),
        LANEGL_ENTRY(glBlendFuncSeparateiOES, core::blendFuncSeparatei),
        LANEGL_ENTRY(glBlendFunciEXT, core::blendFunci),
        LANEGL_ENTRY(glBlendFunciOES, core::blendFunci),
        LANEGL_ENTRY(glClipControlEXT, core::clipControl),
        LANEGL_ENTRY(glColorMask, core::colorMask),
        LANEGL_ENTRY(glColorMaskiEXT, core::colorMaski),
        LANEGL_ENTRY(glColorMaskiOES, core::colorMaski),
        LANEGL_ENTRY(glCullFace, core::cullFace),
        LANEGL_ENTRY(glDepthFunc, core::depthFunc),
        LANEGL_ENTRY(glDepthMask, core::depthMask),
        LANEGL_ENTRY(glDepthRangef, core::depthRange),
        LANEGL_ENTRY(glDisable, core::disable),
        LANEGL_ENTRY(glDisableiEXT, core::disablei),
        LANEGL_ENTRY(glDisableiOES, core::disablei),
        LANEGL_ENTRY(glEnable, core::enable),
        LANEGL_ENTRY(glEnableiEXT, core::enablei),
        LANEGL_ENTRY(glEnableiOES, core::enablei),
        LANEGL_ENTRY(glFinish, core::finish),
        LANEGL_ENTRY(glFlush, core::flush),
        LANEGL_ENTRY(glFrontFace, core::frontFace),
        LANEGL_ENTRY(glGetBooleanv, getState<core::getParameter, GLboolean>),
        LANEGL_ENTRY(glGetError, getError),
        LANEGL_ENTRY(glGetFloatv, getState<core::getParameter, GLfloat>),
        LANEGL_ENTRY(glGetGraphicsResetStatusEXT, getGraphicsResetStatus),
        LANEGL_ENTRY(glGetInteger64i_v, storeAnswer<core::getIndexedParameter, GLint64>),
        LANEGL_ENTRY(glGetInteger64v, getState<core::getParameter, GLint64>),
        LANEGL_ENTRY(glGetInteger64vEXT, getState<core::getParameter, GLint64>),
        LANEGL_ENTRY(glGetIntegeri_v, storeAnswer<core::getIndexedParameter, GLint>),
        LANEGL_ENTRY(glGetIntegerv, getState<core::getParameter, GLint>),
        LANEGL_ENTRY(glGetString, getString),
        LANEGL_ENTRY(glGetStringi, getStringi),
        LANEGL_ENTRY(glHint, core::hint),
        LANEGL_ENTRY(glIsEnabled, core::isEnabled),
        LANEGL_ENTRY(glIsEnablediEXT, core::isEnabledi),
        LANEGL_ENTRY(glIsEnablediOES, core::isEnabledi),
        LANEGL_ENTRY(glLineWidth, core::lineWidth),
        LANEGL_ENTRY(glPolygonModeNV, core::polygonMode),
        LANEGL_ENTRY(glPolygonOffset, core::polygonOffset),
        LANEGL_ENTRY(glPolygonOffsetClampEXT, core::polygonOffsetClamp),
        LANEGL_ENTRY(glProvokingVertexANGLE, core::provokingVertex),
        LANEGL_ENTRY(glSampleCoverage, core::sampleCoverage),
        LANEGL_ENTRY(glScissor, core::scissor),
        LANEGL_ENTRY(glStencilFunc, core::stencilFunc),
        LANEGL_ENTRY(glStencilFuncSeparate, core::stencilFuncSeparate),
        LANEGL_ENTRY(glStencilMask, core::stencilMask),
        LANEGL_ENTRY(glStencilMaskSeparate, core::stencilMaskSeparate),
        LANEGL_ENTRY(glStencilOp, core::stencilOp),
        LANEGL_ENTRY(glStencilOpSeparate, core::stencilOpSeparate),
        LANEGL_ENTRY(glViewport, core::viewport),
    };
}

}  // namespace lanegl::es
