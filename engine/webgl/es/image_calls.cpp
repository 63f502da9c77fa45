// OpenGL ES's forms of the calls on textures, samplers, renderbuffers and framebuffers.
#include "webgl/context_state.hpp"
#include "webgl/es/results.hpp"

namespace lanegl {
namespace {

GLintptr asOffset(const void* pointer) { return reinterpret_cast<GLintptr>(pointer); }

template <class Upload>
void withPixels(const ContextState& gl, const void* pixels, const Upload& upload) {
    gl.buffers.pixelUnpack ? upload(asOffset(pixels)) : upload(Bytes(pixels, SIZE_MAX));
}

template <class Upload>
void withBlocks(ContextState& gl, GLsizei imageSize, const void* data, const Upload& upload,
                const char* call = __builtin_FUNCTION()) {
    if (isCount(gl, "imageSize", imageSize, call))
        gl.buffers.pixelUnpack ? upload(imageSize, asOffset(data)) : upload(Bytes(data, imageSize));
}

template <class T>
List<T> clearValues(GLenum buffer, const T* values) {
    return std::span(values, buffer == GL_COLOR ? 4 : 1);
}

}  // namespace

void EsContext::texImage2D(GLenum target, GLint level, GLint internalFormat, GLsizei width, GLsizei height,
                           GLint border, GLenum format, GLenum type, const void* pixels) {
    withPixels(*state, pixels, [&](auto source) {
        Context::texImage2D(target, level, internalFormat, width, height, border, format, type, source);
    });
}

void EsContext::texImage3D(GLenum target, GLint level, GLint internalFormat, GLsizei width, GLsizei height,
                           GLsizei depth, GLint border, GLenum format, GLenum type, const void* pixels) {
    withPixels(*state, pixels, [&](auto source) {
        Context::texImage3D(target, level, internalFormat, width, height, depth, border, format, type, source);
    });
}

void EsContext::texSubImage2D(GLenum target, GLint level, GLint xOffset, GLint yOffset, GLsizei width, GLsizei height,
                              GLenum format, GLenum type, const void* pixels) {
    withPixels(*state, pixels, [&](auto source) {
        Context::texSubImage2D(target, level, xOffset, yOffset, width, height, format, type, source);
    });
}

void EsContext::texSubImage3D(GLenum target, GLint level, GLint xOffset, GLint yOffset, GLint zOffset, GLsizei width,
                              GLsizei height, GLsizei depth, GLenum format, GLenum type, const void* pixels) {
    withPixels(*state, pixels, [&](auto source) {
        Context::texSubImage3D(target, level, xOffset, yOffset, zOffset, width, height, depth, format, type, source);
    });
}

void EsContext::compressedTexImage2D(GLenum target, GLint level, GLenum internalFormat, GLsizei width, GLsizei height,
                                     GLint border, GLsizei imageSize, const void* data) {
    withBlocks(*state, imageSize, data, [&](auto... source) {
        Context::compressedTexImage2D(target, level, internalFormat, width, height, border, source...);
    });
}

void EsContext::compressedTexImage3D(GLenum target, GLint level, GLenum internalFormat, GLsizei width, GLsizei height,
                                     GLsizei depth, GLint border, GLsizei imageSize, const void* data) {
    withBlocks(*state, imageSize, data, [&](auto... source) {
        Context::compressedTexImage3D(target, level, internalFormat, width, height, depth, border, source...);
    });
}

void EsContext::compressedTexSubImage2D(GLenum target, GLint level, GLint xOffset, GLint yOffset, GLsizei width,
                                        GLsizei height, GLenum format, GLsizei imageSize, const void* data) {
    withBlocks(*state, imageSize, data, [&](auto... source) {
        Context::compressedTexSubImage2D(target, level, xOffset, yOffset, width, height, format, source...);
    });
}

void EsContext::compressedTexSubImage3D(GLenum target, GLint level, GLint xOffset, GLint yOffset, GLint zOffset,
                                        GLsizei width, GLsizei height, GLsizei depth, GLenum format, GLsizei imageSize,
                                        const void* data) {
    withBlocks(*state, imageSize, data, [&](auto... source) {
        Context::compressedTexSubImage3D(target, level, xOffset, yOffset, zOffset, width, height, depth, format,
                                         source...);
    });
}

void EsContext::texParameterfv(GLenum target, GLenum name, const GLfloat* values) {
    texParameterf(target, name, *values);
}
void EsContext::texParameteriv(GLenum target, GLenum name, const GLint* values) {
    texParameteri(target, name, *values);
}
void EsContext::getTexParameterfv(GLenum target, GLenum name, GLfloat* values) {
    store(getTexParameter(target, name), values);
}
void EsContext::getTexParameteriv(GLenum target, GLenum name, GLint* values) {
    store(getTexParameter(target, name), values);
}
void EsContext::samplerParameterfv(WebGLSampler sampler, GLenum name, const GLfloat* values) {
    samplerParameterf(sampler, name, *values);
}
void EsContext::samplerParameteriv(WebGLSampler sampler, GLenum name, const GLint* values) {
    samplerParameteri(sampler, name, *values);
}
void EsContext::getSamplerParameterfv(WebGLSampler sampler, GLenum name, GLfloat* values) {
    store(getSamplerParameter(sampler, name), values);
}
void EsContext::getSamplerParameteriv(WebGLSampler sampler, GLenum name, GLint* values) {
    store(getSamplerParameter(sampler, name), values);
}
void EsContext::getRenderbufferParameteriv(GLenum target, GLenum name, GLint* values) {
    store(getRenderbufferParameter(target, name), values);
}

void EsContext::getInternalformativ(GLenum target, GLenum internalFormat, GLenum name, GLsizei capacity,
                                    GLint* values) {
    if (isCount(*state, "bufSize", capacity))
        store(getInternalformatParameter(target, internalFormat, name), values, capacity);
}

void EsContext::getFramebufferAttachmentParameteriv(GLenum target, GLenum attachment, GLenum name, GLint* values) {
    store(getFramebufferAttachmentParameter(target, attachment, name), values);
}

void EsContext::drawBuffers(GLsizei count, const GLenum* buffers) {
    if (isCount(*state, "n", count)) Context::drawBuffers(std::span(buffers, count));
}

void EsContext::invalidateFramebuffer(GLenum target, GLsizei count, const GLenum* attachments) {
    if (isCount(*state, "numAttachments", count)) Context::invalidateFramebuffer(target, std::span(attachments, count));
}

void EsContext::invalidateSubFramebuffer(GLenum target, GLsizei count, const GLenum* attachments, GLint x, GLint y,
                                         GLsizei width, GLsizei height) {
    if (isCount(*state, "numAttachments", count))
        Context::invalidateSubFramebuffer(target, std::span(attachments, count), x, y, width, height);
}

void EsContext::readPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, void* pixels) {
    if (state->buffers.pixelPack) return Context::readPixels(x, y, width, height, format, type, asOffset(pixels));
    Context::readPixels(x, y, width, height, format, type, WritableBytes(pixels, SIZE_MAX));
}

void EsContext::readnPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, GLsizei bytes,
                            void* pixels) {
    if (state->buffers.pixelPack) return readPixels(x, y, width, height, format, type, pixels);
    Context::readPixels(x, y, width, height, format, type, WritableBytes(pixels, std::max(bytes, 0)));
}

void EsContext::clearDepthf(GLfloat depth) { clearDepth(depth); }
void EsContext::clearBufferfv(GLenum buffer, GLint drawBuffer, const GLfloat* values) {
    Context::clearBufferfv(buffer, drawBuffer, clearValues(buffer, values));
}
void EsContext::clearBufferiv(GLenum buffer, GLint drawBuffer, const GLint* values) {
    Context::clearBufferiv(buffer, drawBuffer, clearValues(buffer, values));
}
void EsContext::clearBufferuiv(GLenum buffer, GLint drawBuffer, const GLuint* values) {
    Context::clearBufferuiv(buffer, drawBuffer, clearValues(buffer, values));
}

}  // namespace lanegl
