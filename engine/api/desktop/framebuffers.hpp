// The calls on framebuffers that desktop OpenGL adds, or has other rules for.
#pragma once

#include "desktop/desktop_state.hpp"

namespace lanegl::desktop {

// attachments.cpp
void framebufferTexture(ContextState& gl, GLenum target, GLenum attachment, TextureHandle texture, GLint level);
void framebufferTexture1D(ContextState& gl, GLenum target, GLenum attachment, GLenum textureTarget,
                          TextureHandle texture, GLint level);
void framebufferTexture2D(ContextState& gl, GLenum target, GLenum attachment, GLenum textureTarget,
                          TextureHandle texture, GLint level);
void framebufferTexture3D(ContextState& gl, GLenum target, GLenum attachment, GLenum textureTarget,
                          TextureHandle texture, GLint level, GLint layer);
Value getFramebufferAttachmentParameter(ContextState& gl, GLenum target, GLenum attachment, GLenum name);

// color_buffers.cpp
void drawBuffer(ContextState& gl, GLenum buffer);
void drawBuffers(ContextState& gl, GLsizei count, const GLenum* buffers);
void readBuffer(ContextState& gl, GLenum source);

// copies.cpp
void copyTexImage1D(ContextState& gl, GLenum target, GLint level, GLenum internalFormat, GLint x, GLint y,
                    GLsizei width, GLint border);
void copyTexImage2D(ContextState& gl, GLenum target, GLint level, GLenum internalFormat, GLint x, GLint y,
                    GLsizei width, GLsizei height, GLint border);
void copyTexSubImage1D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLint x, GLint y, GLsizei width);
void copyTexSubImage2D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLint yOffset, GLint x, GLint y,
                       GLsizei width, GLsizei height);
void copyTexSubImage3D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLint yOffset, GLint zOffset,
                       GLint x, GLint y, GLsizei width, GLsizei height);

}  // namespace lanegl::desktop
