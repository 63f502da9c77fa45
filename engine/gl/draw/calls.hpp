// The calls on fixed-function state, vertex input, draws, transform feedback and queries. Run them through a Call.
#pragma once

#include <span>

#include "gl/context/handles.hpp"

namespace lanegl::core {

struct DrawRange;

// blending.cpp
void blendColor(ContextState& gl, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha);
void blendEquation(ContextState& gl, GLenum mode);
void blendEquationSeparate(ContextState& gl, GLenum modeRGB, GLenum modeAlpha);
void blendFunc(ContextState& gl, GLenum source, GLenum destination);
void blendFuncSeparate(ContextState& gl, GLenum sourceRGB, GLenum destinationRGB, GLenum sourceAlpha,
                       GLenum destinationAlpha);
void colorMask(ContextState& gl, bool red, bool green, bool blue, bool alpha);
bool isEnabledi(ContextState& gl, GLenum target, GLuint index);
void enablei(ContextState& gl, GLenum target, GLuint index);
void disablei(ContextState& gl, GLenum target, GLuint index);
void blendEquationi(ContextState& gl, GLuint drawBuffer, GLenum mode);
void blendEquationSeparatei(ContextState& gl, GLuint drawBuffer, GLenum modeRGB, GLenum modeAlpha);
void blendFunci(ContextState& gl, GLuint drawBuffer, GLenum source, GLenum destination);
void blendFuncSeparatei(ContextState& gl, GLuint drawBuffer, GLenum sourceRGB, GLenum destinationRGB,
                        GLenum sourceAlpha, GLenum destinationAlpha);
void colorMaski(ContextState& gl, GLuint drawBuffer, bool red, bool green, bool blue, bool alpha);

// draws.cpp
void drawArrays(ContextState& gl, GLenum mode, GLint first, GLsizei count);
void drawArraysInstanced(ContextState& gl, GLenum mode, GLint first, GLsizei count, GLsizei instanceCount);
void drawElements(ContextState& gl, GLenum mode, GLsizei count, GLenum type, GLintptr offset);
void drawElementsInstanced(ContextState& gl, GLenum mode, GLsizei count, GLenum type, GLintptr offset,
                           GLsizei instanceCount);
void drawRangeElements(ContextState& gl, GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type,
                       GLintptr offset);
void multiDrawArrays(ContextState& gl, GLenum mode, List<GLint> firsts, List<GLsizei> counts);
void multiDrawArraysInstanced(ContextState& gl, GLenum mode, List<GLint> firsts, List<GLsizei> counts,
                              List<GLsizei> instanceCounts);
void multiDrawElements(ContextState& gl, GLenum mode, List<GLsizei> counts, GLenum type, List<GLsizei> offsets);
// For the C APIs, where an offset may be an address, and a range may have a base vertex.
void drawIndexedRanges(ContextState& gl, GLenum mode, GLenum type, std::span<const DrawRange> ranges);
void multiDrawElementsInstanced(ContextState& gl, GLenum mode, List<GLsizei> counts, GLenum type, List<GLsizei> offsets,
                                List<GLsizei> instanceCounts);

// feedback.cpp
FeedbackHandle createTransformFeedback(ContextState& gl);
void deleteTransformFeedback(ContextState& gl, FeedbackHandle handle);
bool isTransformFeedback(ContextState& gl, FeedbackHandle feedback);
void bindTransformFeedback(ContextState& gl, GLenum target, FeedbackHandle feedback);
void beginTransformFeedback(ContextState& gl, GLenum primitiveMode);
void endTransformFeedback(ContextState& gl);
void pauseTransformFeedback(ContextState& gl);
void resumeTransformFeedback(ContextState& gl);

// fixed_function.cpp
void enable(ContextState& gl, GLenum capability);
void disable(ContextState& gl, GLenum capability);
bool isEnabled(ContextState& gl, GLenum capability);
void clipControl(ContextState& gl, GLenum origin, GLenum depth);
void cullFace(ContextState& gl, GLenum mode);
void depthFunc(ContextState& gl, GLenum function);
void depthMask(ContextState& gl, bool flag);
void depthRange(ContextState& gl, GLfloat zNear, GLfloat zFar);
void frontFace(ContextState& gl, GLenum mode);
void hint(ContextState& gl, GLenum target, GLenum mode);
void lineWidth(ContextState& gl, GLfloat width);
void polygonMode(ContextState& gl, GLenum face, GLenum mode);
void polygonOffset(ContextState& gl, GLfloat factor, GLfloat units);
void polygonOffsetClamp(ContextState& gl, GLfloat factor, GLfloat units, GLfloat clamp);
void provokingVertex(ContextState& gl, GLenum mode);
void sampleCoverage(ContextState& gl, GLfloat value, bool invert);
void scissor(ContextState& gl, GLint x, GLint y, GLsizei width, GLsizei height);
void stencilFunc(ContextState& gl, GLenum function, GLint reference, GLuint mask);
void stencilFuncSeparate(ContextState& gl, GLenum face, GLenum function, GLint reference, GLuint mask);
void stencilMask(ContextState& gl, GLuint mask);
void stencilMaskSeparate(ContextState& gl, GLenum face, GLuint mask);
void stencilOp(ContextState& gl, GLenum stencilFail, GLenum depthFail, GLenum pass);
void stencilOpSeparate(ContextState& gl, GLenum face, GLenum stencilFail, GLenum depthFail, GLenum pass);
void viewport(ContextState& gl, GLint x, GLint y, GLsizei width, GLsizei height);

// queries.cpp
QueryHandle createQuery(ContextState& gl);
void deleteQuery(ContextState& gl, QueryHandle handle);
bool isQuery(ContextState& gl, QueryHandle query);
void beginQuery(ContextState& gl, GLenum target, QueryHandle handle);
void endQuery(ContextState& gl, GLenum target);
void queryCounter(ContextState& gl, QueryHandle handle, GLenum target);
Value getQuery(ContextState& gl, GLenum target, GLenum name);
Value getQueryParameter(ContextState& gl, QueryHandle handle, GLenum name);
SyncHandle fenceSync(ContextState& gl, GLenum condition, GLbitfield flags);
void deleteSync(ContextState& gl, SyncHandle sync);
bool isSync(ContextState& gl, SyncHandle sync);
OnError<GLenum, GL_WAIT_FAILED> clientWaitSync(ContextState& gl, SyncHandle handle, GLbitfield flags, GLuint64 timeout);
void waitSync(ContextState& gl, SyncHandle sync, GLbitfield flags, GLint64 timeout);
Value getSyncParameter(ContextState& gl, SyncHandle handle, GLenum name);

// vertex_arrays.cpp
VertexArrayHandle createVertexArray(ContextState& gl);
void deleteVertexArray(ContextState& gl, VertexArrayHandle array);
bool isVertexArray(ContextState& gl, VertexArrayHandle array);
void bindVertexArray(ContextState& gl, VertexArrayHandle array);
void enableVertexAttribArray(ContextState& gl, GLuint index);
void disableVertexAttribArray(ContextState& gl, GLuint index);
void vertexAttribPointer(ContextState& gl, GLuint index, GLint size, GLenum type, bool normalized, GLsizei stride,
                         GLintptr offset);
void vertexAttribIPointer(ContextState& gl, GLuint index, GLint size, GLenum type, GLsizei stride, GLintptr offset);
void vertexAttribDivisor(ContextState& gl, GLuint index, GLuint divisor);
Value getVertexAttrib(ContextState& gl, GLuint index, GLenum name);
GLintptr getVertexAttribOffset(ContextState& gl, GLuint index, GLenum name);
// Takes `count` components from the values, and the rest from (0, 0, 0, 1).
template <class T>
void vertexAttrib(ContextState& gl, GLuint index, size_t count, List<T> values);

}  // namespace lanegl::core
