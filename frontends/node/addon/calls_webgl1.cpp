#include "calls.hpp"

namespace lanegl::node {
namespace {

// clang-format off
constexpr Call calls[] = {
    LANEGL_CALL(getError), LANEGL_CALL(flush), LANEGL_CALL(finish), LANEGL_CALL(isContextLost), LANEGL_CALL(enable),
    LANEGL_CALL(disable), LANEGL_CALL(isEnabled), LANEGL_CALL(getParameter), LANEGL_CALL(blendColor),
    LANEGL_CALL(blendEquation), LANEGL_CALL(blendEquationSeparate), LANEGL_CALL(blendFunc),
    LANEGL_CALL(blendFuncSeparate), LANEGL_CALL(colorMask), LANEGL_CALL(cullFace), LANEGL_CALL(depthFunc),
    LANEGL_CALL(depthMask), LANEGL_CALL(depthRange), LANEGL_CALL(frontFace), LANEGL_CALL(hint), LANEGL_CALL(lineWidth),
    LANEGL_CALL(polygonOffset), LANEGL_CALL(sampleCoverage), LANEGL_CALL(scissor), LANEGL_CALL(stencilFunc),
    LANEGL_CALL(stencilFuncSeparate), LANEGL_CALL(stencilMask), LANEGL_CALL(stencilMaskSeparate),
    LANEGL_CALL(stencilOp), LANEGL_CALL(stencilOpSeparate), LANEGL_CALL(viewport), LANEGL_CALL(createBuffer),
    LANEGL_CALL(deleteBuffer), LANEGL_CALL(isBuffer), LANEGL_CALL(bindBuffer), LANEGL_CALL(getBufferParameter),
    LANEGL_CALL(enableVertexAttribArray), LANEGL_CALL(disableVertexAttribArray), LANEGL_CALL(vertexAttribPointer),
    LANEGL_CALL(vertexAttrib1f), LANEGL_CALL(vertexAttrib2f), LANEGL_CALL(vertexAttrib3f), LANEGL_CALL(vertexAttrib4f),
    LANEGL_CALL(vertexAttrib1fv), LANEGL_CALL(vertexAttrib2fv), LANEGL_CALL(vertexAttrib3fv),
    LANEGL_CALL(vertexAttrib4fv), LANEGL_CALL(getVertexAttrib), LANEGL_CALL(getVertexAttribOffset),
    LANEGL_CALL(createShader), LANEGL_CALL(deleteShader), LANEGL_CALL(isShader), LANEGL_CALL(shaderSource),
    LANEGL_CALL(compileShader), LANEGL_CALL(getShaderParameter), LANEGL_CALL(getShaderInfoLog),
    LANEGL_CALL(getShaderSource), LANEGL_CALL(getShaderPrecisionFormat), LANEGL_CALL(createProgram),
    LANEGL_CALL(deleteProgram), LANEGL_CALL(isProgram), LANEGL_CALL(attachShader), LANEGL_CALL(detachShader),
    LANEGL_CALL(bindAttribLocation), LANEGL_CALL(linkProgram), LANEGL_CALL(validateProgram), LANEGL_CALL(useProgram),
    LANEGL_CALL(getAttachedShaders), LANEGL_CALL(getProgramParameter), LANEGL_CALL(getProgramInfoLog),
    LANEGL_CALL(getActiveAttrib), LANEGL_CALL(getAttribLocation), LANEGL_CALL(getActiveUniform),
    LANEGL_CALL(getUniformLocation), LANEGL_CALL(getUniform), LANEGL_CALL(uniform1f), LANEGL_CALL(uniform2f),
    LANEGL_CALL(uniform3f), LANEGL_CALL(uniform4f), LANEGL_CALL(uniform1i), LANEGL_CALL(uniform2i),
    LANEGL_CALL(uniform3i), LANEGL_CALL(uniform4i), LANEGL_CALL(uniform1fv), LANEGL_CALL(uniform2fv),
    LANEGL_CALL(uniform3fv), LANEGL_CALL(uniform4fv), LANEGL_CALL(uniform1iv), LANEGL_CALL(uniform2iv),
    LANEGL_CALL(uniform3iv), LANEGL_CALL(uniform4iv), LANEGL_CALL(uniformMatrix2fv), LANEGL_CALL(uniformMatrix3fv),
    LANEGL_CALL(uniformMatrix4fv), LANEGL_CALL(drawArrays), LANEGL_CALL(drawElements), LANEGL_CALL(createTexture),
    LANEGL_CALL(deleteTexture), LANEGL_CALL(isTexture), LANEGL_CALL(activeTexture), LANEGL_CALL(bindTexture),
    LANEGL_CALL(texParameterf), LANEGL_CALL(texParameteri), LANEGL_CALL(getTexParameter), LANEGL_CALL(generateMipmap),
    LANEGL_CALL(pixelStorei), LANEGL_CALL(copyTexImage2D), LANEGL_CALL(copyTexSubImage2D),
    LANEGL_CALL(createRenderbuffer), LANEGL_CALL(deleteRenderbuffer), LANEGL_CALL(isRenderbuffer),
    LANEGL_CALL(bindRenderbuffer), LANEGL_CALL(renderbufferStorage), LANEGL_CALL(getRenderbufferParameter),
    LANEGL_CALL(createFramebuffer), LANEGL_CALL(deleteFramebuffer), LANEGL_CALL(isFramebuffer),
    LANEGL_CALL(bindFramebuffer), LANEGL_CALL(checkFramebufferStatus), LANEGL_CALL(framebufferRenderbuffer),
    LANEGL_CALL(framebufferTexture2D), LANEGL_CALL(getFramebufferAttachmentParameter), LANEGL_CALL(clearColor),
    LANEGL_CALL(clearDepth), LANEGL_CALL(clearStencil), LANEGL_CALL(clear),
};
// clang-format on

}  // namespace

std::span<const Call> webGl1Calls() { return calls; }

}  // namespace lanegl::node
