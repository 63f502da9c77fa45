// Vertex input, draws, transform feedback, queries and syncs.
#include "es/adapters.hpp"
#include "es/entry_point.hpp"
#include "gl/draw/calls.hpp"

namespace lanegl::es {
namespace {

template <class... Components>
void attribVector(ContextState& gl, GLuint index, Components... components) {
    const std::array values = {components...};
    core::vertexAttrib<typename decltype(values)::value_type>(gl, index, values.size(), values);
}

// Null is no values at all.
template <class T, size_t count>
void attribArray(ContextState& gl, GLuint index, const T* values) {
    core::vertexAttrib<T>(gl, index, count, std::span(values, values ? count : 0));
}

void getVertexAttribPointerv(ContextState& gl, GLuint index, GLenum name, void** pointer) {
    storeIfAsked(pointer, core::getVertexAttribOffset(gl, index, name));
}

void multiDrawArrays(ContextState& gl, GLenum mode, const GLint* firsts, const GLsizei* counts, GLsizei draws) {
    core::multiDrawArrays(gl, mode, listAt(firsts, "primcount", draws), listAt(counts, "primcount", draws));
}

void multiDrawElements(ContextState& gl, GLenum mode, const GLsizei* counts, GLenum type, const void* const* indices,
                       GLsizei draws) {
    core::drawIndexedRanges(gl, mode, type, indexedRanges(counts, indices, draws));
}

void getSynciv(ContextState& gl, SyncHandle sync, GLenum name, GLsizei capacity, GLsizei* length, GLint* values) {
    requireNotNegative("bufSize", capacity);
    store(core::getSyncParameter(gl, sync, name), values, capacity);
    storeIfAsked(length, std::min(capacity, 1));
}

void waitSync(ContextState& gl, SyncHandle sync, GLbitfield flags, GLuint64 timeout) {
    core::waitSync(gl, sync, flags, GLint64(timeout));
}

}  // namespace

std::vector<EntryPoint> drawEntryPoints() {
    return {
        LANEGL_ENTRY(glBeginQuery, core::beginQuery),
        LANEGL_ENTRY(glBeginQueryEXT, core::beginQuery),
        LANEGL_ENTRY(glBeginTransformFeedback, core::beginTransformFeedback),
        LANEGL_ENTRY(glBindTransformFeedback, core::bindTransformFeedback),
        LANEGL_ENTRY(glBindVertexArray, core::bindVertexArray),
        LANEGL_ENTRY(glBindVertexArrayOES, core::bindVertexArray),
        LANEGL_ENTRY(glClientWaitSync, core::clientWaitSync),
        LANEGL_ENTRY(glDeleteQueries, deleteEach<core::deleteQuery>),
        LANEGL_ENTRY(glDeleteQueriesEXT, deleteEach<core::deleteQuery>),
        LANEGL_ENTRY(glDeleteSync, core::deleteSync),
        LANEGL_ENTRY(glDeleteTransformFeedbacks, deleteEach<core::deleteTransformFeedback>),
        LANEGL_ENTRY(glDeleteVertexArrays, deleteEach<core::deleteVertexArray>),
        LANEGL_ENTRY(glDeleteVertexArraysOES, deleteEach<core::deleteVertexArray>),
        LANEGL_ENTRY(glDisableVertexAttribArray, core::disableVertexAttribArray),
        LANEGL_ENTRY(glDrawArrays, core::drawArrays),
        LANEGL_ENTRY(glDrawArraysInstanced, core::drawArraysInstanced),
        LANEGL_ENTRY(glDrawArraysInstancedEXT, core::drawArraysInstanced),
        LANEGL_ENTRY(glDrawElements, core::drawElements),
        LANEGL_ENTRY(glDrawElementsInstanced, core::drawElementsInstanced),
        LANEGL_ENTRY(glDrawElementsInstancedEXT, core::drawElementsInstanced),
        LANEGL_ENTRY(glDrawRangeElements, core::drawRangeElements),
        LANEGL_ENTRY(glEnableVertexAttribArray, core::enableVertexAttribArray),
        LANEGL_ENTRY(glEndQuery, core::endQuery),
        LANEGL_ENTRY(glEndQueryEXT, core::endQuery),
        LANEGL_ENTRY(glEndTransformFeedback, core::endTransformFeedback),
        LANEGL_ENTRY(glFenceSync, core::fenceSync),
        LANEGL_ENTRY(glGenQueries, createEach<core::createQuery>),
        LANEGL_ENTRY(glGenQueriesEXT, createEach<core::createQuery>),
        LANEGL_ENTRY(glGenTransformFeedbacks, createEach<core::createTransformFeedback>),
        LANEGL_ENTRY(glGenVertexArrays, createEach<core::createVertexArray>),
        LANEGL_ENTRY(glGenVertexArraysOES, createEach<core::createVertexArray>),
        LANEGL_ENTRY(glGetQueryObjecti64vEXT, storeAnswer<core::getQueryParameter, GLint64>),
        LANEGL_ENTRY(glGetQueryObjectivEXT, storeAnswer<core::getQueryParameter, GLint>),
        LANEGL_ENTRY(glGetQueryObjectui64vEXT, storeAnswer<core::getQueryParameter, GLuint64>),
        LANEGL_ENTRY(glGetQueryObjectuiv, storeAnswer<core::getQueryParameter, GLuint>),
        LANEGL_ENTRY(glGetQueryObjectuivEXT, storeAnswer<core::getQueryParameter, GLuint>),
        LANEGL_ENTRY(glGetQueryiv, storeAnswer<core::getQuery, GLint>),
        LANEGL_ENTRY(glGetQueryivEXT, storeAnswer<core::getQuery, GLint>),
        LANEGL_ENTRY(glGetSynciv, getSynciv),
        LANEGL_ENTRY(glGetVertexAttribIiv, storeAnswer<core::getVertexAttrib, GLint>),
        LANEGL_ENTRY(glGetVertexAttribIuiv, storeAnswer<core::getVertexAttrib, GLuint>),
        LANEGL_ENTRY(glGetVertexAttribPointerv, getVertexAttribPointerv),
        LANEGL_ENTRY(glGetVertexAttribfv, storeAnswer<core::getVertexAttrib, GLfloat>),
        LANEGL_ENTRY(glGetVertexAttribiv, storeAnswer<core::getVertexAttrib, GLint>),
        LANEGL_ENTRY(glIsQuery, core::isQuery),
        LANEGL_ENTRY(glIsQueryEXT, core::isQuery),
        LANEGL_ENTRY(glIsSync, core::isSync),
        LANEGL_ENTRY(glIsTransformFeedback, core::isTransformFeedback),
        LANEGL_ENTRY(glIsVertexArray, core::isVertexArray),
        LANEGL_ENTRY(glIsVertexArrayOES, core::isVertexArray),
        LANEGL_ENTRY(glMultiDrawArraysEXT, multiDrawArrays),
        LANEGL_ENTRY(glMultiDrawElementsEXT, multiDrawElements),
        LANEGL_ENTRY(glPauseTransformFeedback, core::pauseTransformFeedback),
        LANEGL_ENTRY(glQueryCounterEXT, core::queryCounter),
        LANEGL_ENTRY(glResumeTransformFeedback, core::resumeTransformFeedback),
        LANEGL_ENTRY(glVertexAttrib1f, attribVector<GLfloat>),
        LANEGL_ENTRY(glVertexAttrib1fv, attribArray<GLfloat, 1>),
        LANEGL_ENTRY(glVertexAttrib2f, attribVector<GLfloat, GLfloat>),
        LANEGL_ENTRY(glVertexAttrib2fv, attribArray<GLfloat, 2>),
        LANEGL_ENTRY(glVertexAttrib3f, attribVector<GLfloat, GLfloat, GLfloat>),
        LANEGL_ENTRY(glVertexAttrib3fv, attribArray<GLfloat, 3>),
        LANEGL_ENTRY(glVertexAttrib4f, attribVector<GLfloat, GLfloat, GLfloat, GLfloat>),
        LANEGL_ENTRY(glVertexAttrib4fv, attribArray<GLfloat, 4>),
        LANEGL_ENTRY(glVertexAttribDivisor, core::vertexAttribDivisor),
        LANEGL_ENTRY(glVertexAttribDivisorEXT, core::vertexAttribDivisor),
        LANEGL_ENTRY(glVertexAttribI4i, attribVector<GLint, GLint, GLint, GLint>),
        LANEGL_ENTRY(glVertexAttribI4iv, attribArray<GLint, 4>),
        LANEGL_ENTRY(glVertexAttribI4ui, attribVector<GLuint, GLuint, GLuint, GLuint>),
        LANEGL_ENTRY(glVertexAttribI4uiv, attribArray<GLuint, 4>),
        LANEGL_ENTRY(glVertexAttribIPointer, core::vertexAttribIPointer),
        LANEGL_ENTRY(glVertexAttribPointer, core::vertexAttribPointer),
        LANEGL_ENTRY(glWaitSync, waitSync),
    };
}

}  // namespace lanegl::es
