// OpenGL ES 2.0 and 3.0 over the same core as WebGL, for the EGL driver. Not installed.
//
// Each entry point glFooBar is the member &EsContext::fooBar, its own or inherited, and never overloaded. An
// extension's entry point is the member without its suffix. Arguments and results match one for one, but for these
// conversions:
//   GLuint         a handle, as ObjectId{name}, and back as handle.id.name
//   GLsync         WebGLSync, whose name is the pointer's value
//   GLint          WebGLUniformLocation(location), and back as its index
//   GLboolean      bool
//   const void*    GLintptr, for attribute arrays and indices: an offset, or an address in client memory
//   const GLchar*  std::string_view
#pragma once

#include <memory>
#include <mutex>

#include <lanegl/webgl.hpp>

namespace lanegl {

// The images of a default framebuffer.
class Surface;

struct SurfaceShape {
    int width = 0, height = 0;
    GLenum color = Enumerants::RGBA8;        // a sized, colour-renderable internal format
    GLenum depthStencil = Enumerants::NONE;  // or a sized depth, stencil or depth-stencil format
    int samples = 1;                         // or 4
};

// Throws std::bad_alloc.
LANEGL_API std::shared_ptr<Surface> makeSurface(const SurfaceShape& shape);

class EsContext;

struct EsAttributes {
    int majorVersion = 3;  // or 2
    const EsContext* shareWith = nullptr;
    bool isDebug = false;
    bool isRobust = false;       // only reported: every context is safe
    bool reportsResets = false;  // LOSE_CONTEXT_ON_RESET
};

class LANEGL_API EsContext : public Context {
public:
    using GLboolean = unsigned char;
    using DebugCallback = void (*)(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                                   const char* message, const void* user);

    // Starts with no surface. Throws as Context's constructor does.
    explicit EsContext(const EsAttributes& attributes = {});

    // Null for none. Finishes the work on the old surfaces; the first draw surface sets the viewport and scissor box.
    void setSurfaces(const std::shared_ptr<Surface>& draw, const std::shared_ptr<Surface>& read);

    // One for each share group. Hold it around every call, construction of a sharing context and destruction included,
    // if other threads may be using the group.
    std::shared_ptr<std::mutex> mutex() const;

    // Names.
    void genBuffers(GLsizei count, GLuint* names);
    void deleteBuffers(GLsizei count, const GLuint* names);
    void genFramebuffers(GLsizei count, GLuint* names);
    void deleteFramebuffers(GLsizei count, const GLuint* names);
    void genQueries(GLsizei count, GLuint* names);
    void deleteQueries(GLsizei count, const GLuint* names);
    void genRenderbuffers(GLsizei count, GLuint* names);
    void deleteRenderbuffers(GLsizei count, const GLuint* names);
    void genSamplers(GLsizei count, GLuint* names);
    void deleteSamplers(GLsizei count, const GLuint* names);
    void genTextures(GLsizei count, GLuint* names);
    void deleteTextures(GLsizei count, const GLuint* names);
    void genTransformFeedbacks(GLsizei count, GLuint* names);
    void deleteTransformFeedbacks(GLsizei count, const GLuint* names);
    void genVertexArrays(GLsizei count, GLuint* names);
    void deleteVertexArrays(GLsizei count, const GLuint* names);

    // State.
    void clearDepthf(GLfloat depth);
    void depthRangef(GLfloat zNear, GLfloat zFar);
    void getBooleanv(GLenum name, GLboolean* values);
    void getFloatv(GLenum name, GLfloat* values);
    void getIntegerv(GLenum name, GLint* values);
    void getInteger64v(GLenum name, GLint64* values);
    void getIntegeri_v(GLenum name, GLuint index, GLint* values);
    void getInteger64i_v(GLenum name, GLuint index, GLint64* values);
    const unsigned char* getString(GLenum name);
    const unsigned char* getStringi(GLenum name, GLuint index);

    // Buffers.
    void bufferData(GLenum target, GLsizeiptr size, const void* data, GLenum usage);
    void bufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, const void* data);
    void* mapBufferRange(GLenum target, GLintptr offset, GLsizeiptr length, GLbitfield access);
    void flushMappedBufferRange(GLenum target, GLintptr offset, GLsizeiptr length);
    bool unmapBuffer(GLenum target);
    void getBufferParameteriv(GLenum target, GLenum name, GLint* values);
    void getBufferParameteri64v(GLenum target, GLenum name, GLint64* values);
    void getBufferPointerv(GLenum target, GLenum name, void** pointer);

    // Vertex input.
    void vertexAttrib1fv(GLuint index, const GLfloat* values);
    void vertexAttrib2fv(GLuint index, const GLfloat* values);
    void vertexAttrib3fv(GLuint index, const GLfloat* values);
    void vertexAttrib4fv(GLuint index, const GLfloat* values);
    void vertexAttribI4iv(GLuint index, const GLint* values);
    void vertexAttribI4uiv(GLuint index, const GLuint* values);
    void getVertexAttribfv(GLuint index, GLenum name, GLfloat* values);
    void getVertexAttribiv(GLuint index, GLenum name, GLint* values);
    void getVertexAttribIiv(GLuint index, GLenum name, GLint* values);
    void getVertexAttribIuiv(GLuint index, GLenum name, GLuint* values);
    void getVertexAttribPointerv(GLuint index, GLenum name, void** pointer);

    // Shaders and programs.
    void shaderSource(WebGLShader shader, GLsizei count, const char* const* strings, const GLint* lengths);
    void shaderBinary(GLsizei count, const GLuint* shaders, GLenum format, const void* binary, GLsizei length);
    void releaseShaderCompiler();
    void getShaderiv(WebGLShader shader, GLenum name, GLint* values);
    void getShaderInfoLog(WebGLShader shader, GLsizei capacity, GLsizei* length, char* log);
    void getShaderSource(WebGLShader shader, GLsizei capacity, GLsizei* length, char* source);
    void getShaderPrecisionFormat(GLenum shaderType, GLenum precisionType, GLint* range, GLint* precision);
    void getAttachedShaders(WebGLProgram program, GLsizei capacity, GLsizei* count, GLuint* shaders);
    void getProgramiv(WebGLProgram program, GLenum name, GLint* values);
    void getProgramInfoLog(WebGLProgram program, GLsizei capacity, GLsizei* length, char* log);
    void programParameteri(WebGLProgram program, GLenum name, GLint value);
    void programBinary(WebGLProgram program, GLenum format, const void* binary, GLsizei length);
    void getProgramBinary(WebGLProgram program, GLsizei capacity, GLsizei* length, GLenum* format, void* binary);
    void getActiveAttrib(WebGLProgram program, GLuint index, GLsizei capacity, GLsizei* length, GLint* size,
                         GLenum* type, char* name);
    void transformFeedbackVaryings(WebGLProgram program, GLsizei count, const char* const* varyings, GLenum bufferMode);
    void getTransformFeedbackVarying(WebGLProgram program, GLuint index, GLsizei capacity, GLsizei* length,
                                     GLsizei* size, GLenum* type, char* name);

    // Uniforms.
    void getActiveUniform(WebGLProgram program, GLuint index, GLsizei capacity, GLsizei* length, GLint* size,
                          GLenum* type, char* name);
    void getUniformfv(WebGLProgram program, WebGLUniformLocation location, GLfloat* values);
    void getUniformiv(WebGLProgram program, WebGLUniformLocation location, GLint* values);
    void getUniformuiv(WebGLProgram program, WebGLUniformLocation location, GLuint* values);
    void getUniformIndices(WebGLProgram program, GLsizei count, const char* const* names, GLuint* indices);
    void getActiveUniformsiv(WebGLProgram program, GLsizei count, const GLuint* indices, GLenum name, GLint* values);
    void getActiveUniformBlockiv(WebGLProgram program, GLuint blockIndex, GLenum name, GLint* values);
    void getActiveUniformBlockName(WebGLProgram program, GLuint blockIndex, GLsizei capacity, GLsizei* length,
                                   char* name);
    void uniform1fv(WebGLUniformLocation location, GLsizei count, const GLfloat* values);
    void uniform2fv(WebGLUniformLocation location, GLsizei count, const GLfloat* values);
    void uniform3fv(WebGLUniformLocation location, GLsizei count, const GLfloat* values);
    void uniform4fv(WebGLUniformLocation location, GLsizei count, const GLfloat* values);
    void uniform1iv(WebGLUniformLocation location, GLsizei count, const GLint* values);
    void uniform2iv(WebGLUniformLocation location, GLsizei count, const GLint* values);
    void uniform3iv(WebGLUniformLocation location, GLsizei count, const GLint* values);
    void uniform4iv(WebGLUniformLocation location, GLsizei count, const GLint* values);
    void uniform1uiv(WebGLUniformLocation location, GLsizei count, const GLuint* values);
    void uniform2uiv(WebGLUniformLocation location, GLsizei count, const GLuint* values);
    void uniform3uiv(WebGLUniformLocation location, GLsizei count, const GLuint* values);
    void uniform4uiv(WebGLUniformLocation location, GLsizei count, const GLuint* values);
    void uniformMatrix2fv(WebGLUniformLocation location, GLsizei count, bool transpose, const GLfloat* values);
    void uniformMatrix3fv(WebGLUniformLocation location, GLsizei count, bool transpose, const GLfloat* values);
    void uniformMatrix4fv(WebGLUniformLocation location, GLsizei count, bool transpose, const GLfloat* values);
    void uniformMatrix2x3fv(WebGLUniformLocation location, GLsizei count, bool transpose, const GLfloat* values);
    void uniformMatrix2x4fv(WebGLUniformLocation location, GLsizei count, bool transpose, const GLfloat* values);
    void uniformMatrix3x2fv(WebGLUniformLocation location, GLsizei count, bool transpose, const GLfloat* values);
    void uniformMatrix3x4fv(WebGLUniformLocation location, GLsizei count, bool transpose, const GLfloat* values);
    void uniformMatrix4x2fv(WebGLUniformLocation location, GLsizei count, bool transpose, const GLfloat* values);
    void uniformMatrix4x3fv(WebGLUniformLocation location, GLsizei count, bool transpose, const GLfloat* values);

    // Queries and syncs.
    void getQueryiv(GLenum target, GLenum name, GLint* values);
    void getQueryObjectuiv(WebGLQuery query, GLenum name, GLuint* values);
    void getSynciv(WebGLSync sync, GLenum name, GLsizei capacity, GLsizei* length, GLint* values);
    void waitSync(WebGLSync sync, GLbitfield flags, GLuint64 timeout);

    // Textures and samplers. While a pixel buffer is bound, the pointer is an offset into it.
    void texImage2D(GLenum target, GLint level, GLint internalFormat, GLsizei width, GLsizei height, GLint border,
                    GLenum format, GLenum type, const void* pixels);
    void texImage3D(GLenum target, GLint level, GLint internalFormat, GLsizei width, GLsizei height, GLsizei depth,
                    GLint border, GLenum format, GLenum type, const void* pixels);
    void texSubImage2D(GLenum target, GLint level, GLint xOffset, GLint yOffset, GLsizei width, GLsizei height,
                       GLenum format, GLenum type, const void* pixels);
    void texSubImage3D(GLenum target, GLint level, GLint xOffset, GLint yOffset, GLint zOffset, GLsizei width,
                       GLsizei height, GLsizei depth, GLenum format, GLenum type, const void* pixels);
    void compressedTexImage2D(GLenum target, GLint level, GLenum internalFormat, GLsizei width, GLsizei height,
                              GLint border, GLsizei imageSize, const void* data);
    void compressedTexImage3D(GLenum target, GLint level, GLenum internalFormat, GLsizei width, GLsizei height,
                              GLsizei depth, GLint border, GLsizei imageSize, const void* data);
    void compressedTexSubImage2D(GLenum target, GLint level, GLint xOffset, GLint yOffset, GLsizei width,
                                 GLsizei height, GLenum format, GLsizei imageSize, const void* data);
    void compressedTexSubImage3D(GLenum target, GLint level, GLint xOffset, GLint yOffset, GLint zOffset, GLsizei width,
                                 GLsizei height, GLsizei depth, GLenum format, GLsizei imageSize, const void* data);
    void texParameterfv(GLenum target, GLenum name, const GLfloat* values);
    void texParameteriv(GLenum target, GLenum name, const GLint* values);
    void getTexParameterfv(GLenum target, GLenum name, GLfloat* values);
    void getTexParameteriv(GLenum target, GLenum name, GLint* values);
    void samplerParameterfv(WebGLSampler sampler, GLenum name, const GLfloat* values);
    void samplerParameteriv(WebGLSampler sampler, GLenum name, const GLint* values);
    void getSamplerParameterfv(WebGLSampler sampler, GLenum name, GLfloat* values);
    void getSamplerParameteriv(WebGLSampler sampler, GLenum name, GLint* values);

    // Renderbuffers and framebuffers.
    void getRenderbufferParameteriv(GLenum target, GLenum name, GLint* values);
    void getInternalformativ(GLenum target, GLenum internalFormat, GLenum name, GLsizei capacity, GLint* values);
    void getFramebufferAttachmentParameteriv(GLenum target, GLenum attachment, GLenum name, GLint* values);
    void drawBuffers(GLsizei count, const GLenum* buffers);
    void invalidateFramebuffer(GLenum target, GLsizei count, const GLenum* attachments);
    void invalidateSubFramebuffer(GLenum target, GLsizei count, const GLenum* attachments, GLint x, GLint y,
                                  GLsizei width, GLsizei height);
    void readPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, void* pixels);
    void clearBufferfv(GLenum buffer, GLint drawBuffer, const GLfloat* values);
    void clearBufferiv(GLenum buffer, GLint drawBuffer, const GLint* values);
    void clearBufferuiv(GLenum buffer, GLint drawBuffer, const GLuint* values);

    // EXT_robustness.
    GLenum getGraphicsResetStatus();
    void readnPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, GLsizei bytes,
                     void* pixels);
    void getnUniformfv(WebGLProgram program, WebGLUniformLocation location, GLsizei bytes, GLfloat* values);
    void getnUniformiv(WebGLProgram program, WebGLUniformLocation location, GLsizei bytes, GLint* values);

    // KHR_parallel_shader_compile.
    void maxShaderCompilerThreads(GLuint count);

    // KHR_debug.
    void debugMessageControl(GLenum source, GLenum type, GLenum severity, GLsizei count, const GLuint* ids,
                             bool enabled);
    void debugMessageInsert(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length, const char* text);
    void debugMessageCallback(DebugCallback callback, const void* user);
    GLuint getDebugMessageLog(GLuint count, GLsizei capacity, GLenum* sources, GLenum* types, GLuint* ids,
                              GLenum* severities, GLsizei* lengths, char* log);
    void pushDebugGroup(GLenum source, GLuint id, GLsizei length, const char* text);
    void popDebugGroup();
    void objectLabel(GLenum identifier, GLuint name, GLsizei length, const char* label);
    void getObjectLabel(GLenum identifier, GLuint name, GLsizei capacity, GLsizei* length, char* label);
    void objectPtrLabel(const void* sync, GLsizei length, const char* label);
    void getObjectPtrLabel(const void* sync, GLsizei capacity, GLsizei* length, char* label);
    void getPointerv(GLenum name, void** pointer);
};

}  // namespace lanegl
