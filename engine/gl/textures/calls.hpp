// The calls on textures and samplers. Run them through a Call.
#pragma once

#include "gl/context/handles.hpp"
#include "gl/textures/pixel_arguments.hpp"

namespace lanegl::core {

// bindings.cpp
TextureHandle createTexture(ContextState& gl);
void deleteTexture(ContextState& gl, TextureHandle texture);
bool isTexture(ContextState& gl, TextureHandle texture);
void activeTexture(ContextState& gl, GLenum unit);
void bindTexture(ContextState& gl, GLenum targetName, TextureHandle texture);
SamplerHandle createSampler(ContextState& gl);
void deleteSampler(ContextState& gl, SamplerHandle sampler);
bool isSampler(ContextState& gl, SamplerHandle sampler);
void bindSampler(ContextState& gl, GLuint unit, SamplerHandle sampler);

// compressed_uploads.cpp
void compressedTexImage2D(ContextState& gl, GLenum target, GLint level, GLenum internalFormat, GLsizei width,
                          GLsizei height, GLint border, GLint64 imageSize, const PixelSource& data);
void compressedTexImage3D(ContextState& gl, GLenum target, GLint level, GLenum internalFormat, GLsizei width,
                          GLsizei height, GLsizei depth, GLint border, GLint64 imageSize, const PixelSource& data);
void compressedTexSubImage2D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLint yOffset, GLsizei width,
                             GLsizei height, GLenum format, GLint64 imageSize, const PixelSource& data);
void compressedTexSubImage3D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLint yOffset, GLint zOffset,
                             GLsizei width, GLsizei height, GLsizei depth, GLenum format, GLint64 imageSize,
                             const PixelSource& data);

// copies.cpp
void copyTexImage2D(ContextState& gl, GLenum target, GLint level, GLenum internalFormat, GLint x, GLint y,
                    GLsizei width, GLsizei height, GLint border);
void copyTexSubImage2D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLint yOffset, GLint x, GLint y,
                       GLsizei width, GLsizei height);
void copyTexSubImage3D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLint yOffset, GLint zOffset,
                       GLint x, GLint y, GLsizei width, GLsizei height);

// levels.cpp
void texStorage1D(ContextState& gl, GLenum target, GLsizei levels, GLenum internalFormat, GLsizei width);
void texStorage2D(ContextState& gl, GLenum target, GLsizei levels, GLenum internalFormat, GLsizei width,
                  GLsizei height);
void texStorage3D(ContextState& gl, GLenum target, GLsizei levels, GLenum internalFormat, GLsizei width, GLsizei height,
                  GLsizei depth);
void generateMipmap(ContextState& gl, GLenum targetName);

// parameters.cpp
void texParameterf(ContextState& gl, GLenum target, GLenum name, GLfloat value);
void texParameteri(ContextState& gl, GLenum target, GLenum name, GLint value);
Value getTexParameter(ContextState& gl, GLenum target, GLenum name);
void samplerParameterf(ContextState& gl, SamplerHandle sampler, GLenum name, GLfloat value);
void samplerParameteri(ContextState& gl, SamplerHandle sampler, GLenum name, GLint value);
Value getSamplerParameter(ContextState& gl, SamplerHandle sampler, GLenum name);

// pixel_memory.cpp
void pixelStorei(ContextState& gl, GLenum name, GLint value);

// uploads.cpp
void texImage1D(ContextState& gl, GLenum target, GLint level, GLint internalFormat, GLsizei width, GLint border,
                GLenum format, GLenum type, const PixelSource& pixels);
void texImage2D(ContextState& gl, GLenum target, GLint level, GLint internalFormat, GLsizei width, GLsizei height,
                GLint border, GLenum format, GLenum type, const PixelSource& pixels);
void texImage3D(ContextState& gl, GLenum target, GLint level, GLint internalFormat, GLsizei width, GLsizei height,
                GLsizei depth, GLint border, GLenum format, GLenum type, const PixelSource& pixels);
void texSubImage1D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLsizei width, GLenum format,
                   GLenum type, const PixelSource& pixels);
void texSubImage2D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLint yOffset, GLsizei width,
                   GLsizei height, GLenum format, GLenum type, const PixelSource& pixels);
void texSubImage3D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLint yOffset, GLint zOffset,
                   GLsizei width, GLsizei height, GLsizei depth, GLenum format, GLenum type, const PixelSource& pixels);

}  // namespace lanegl::core
