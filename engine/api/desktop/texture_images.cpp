// The calls that give a texture its images, or a buffer in their place.
#include "desktop/texture_calls.hpp"
#include "gl/textures/calls.hpp"
#include "gl/textures/format_rules.hpp"

namespace lanegl::desktop {
namespace {

using enum Dimensions;

void requireLayoutIfProxy(const ContextState& gl, GLenum target, GLenum format, GLenum type) {
    if (targetOfProxy(gl, target)) requireKnownLayout(gl, format, type);
}

void image1D(ContextState& gl, GLenum target, GLint level, GLint internalFormat, GLsizei width, GLint border,
             GLenum format, GLenum type, const PixelSource& pixels) {
    requireLayoutIfProxy(gl, target, format, type);
    if (!tryImageOnProxy(gl, One, target, level, internalFormat, {width, 1}, border))
        texImage1D(gl, target, level, internalFormat, width, border, format, type, pixels);
}

void image2D(ContextState& gl, GLenum target, GLint level, GLint internalFormat, GLsizei width, GLsizei height,
             GLint border, GLenum format, GLenum type, const PixelSource& pixels) {
    requireLayoutIfProxy(gl, target, format, type);
    if (!tryImageOnProxy(gl, Two, target, level, internalFormat, {width, height}, border))
        texImage2D(gl, target, level, internalFormat, width, height, border, format, type, pixels);
}

void image3D(ContextState& gl, GLenum target, GLint level, GLint internalFormat, GLsizei width, GLsizei height,
             GLsizei depth, GLint border, GLenum format, GLenum type, const PixelSource& pixels) {
    requireLayoutIfProxy(gl, target, format, type);
    if (!tryImageOnProxy(gl, Three, target, level, internalFormat, {width, height, depth}, border))
        texImage3D(gl, target, level, internalFormat, width, height, depth, border, format, type, pixels);
}

void requireCompressed(const ContextState& gl, GLenum internalFormat) {
    if (!availableCompressedFormat(gl, internalFormat)) failEnum("internalFormat", internalFormat);
}

void compressedImage2D(ContextState& gl, GLenum target, GLint level, GLenum internalFormat, GLsizei width,
                       GLsizei height, GLint border, GLint64 imageSize, const PixelSource& data) {
    requireCompressed(gl, internalFormat);
    if (!tryImageOnProxy(gl, Two, target, level, internalFormat, {width, height}, border))
        compressedTexImage2D(gl, target, level, internalFormat, width, height, border, imageSize, data);
}

void compressedImage3D(ContextState& gl, GLenum target, GLint level, GLenum internalFormat, GLsizei width,
                       GLsizei height, GLsizei depth, GLint border, GLint64 imageSize, const PixelSource& data) {
    requireCompressed(gl, internalFormat);
    if (!tryImageOnProxy(gl, Three, target, level, internalFormat, {width, height, depth}, border))
        compressedTexImage3D(gl, target, level, internalFormat, width, height, depth, border, imageSize, data);
}

// For both calls, which differ only in what their arguments mean.
template <class... Arguments>
void refuseCompressed1D(ContextState&, Arguments...) {
    fail(GL_INVALID_ENUM, "no compressed format has one dimension");
}

void storage1D(ContextState& gl, GLenum target, GLsizei levels, GLenum internalFormat, GLsizei width) {
    if (!tryStorageOnProxy(gl, One, target, levels, internalFormat, {width, 1}))
        texStorage1D(gl, target, levels, internalFormat, width);
}

void storage2D(ContextState& gl, GLenum target, GLsizei levels, GLenum internalFormat, GLsizei width, GLsizei height) {
    if (!tryStorageOnProxy(gl, Two, target, levels, internalFormat, {width, height}))
        texStorage2D(gl, target, levels, internalFormat, width, height);
}

void storage3D(ContextState& gl, GLenum target, GLsizei levels, GLenum internalFormat, GLsizei width, GLsizei height,
               GLsizei depth) {
    if (!tryStorageOnProxy(gl, Three, target, levels, internalFormat, {width, height, depth}))
        texStorage3D(gl, target, levels, internalFormat, width, height, depth);
}

enum class Mutability { Mutable, Immutable };

// Any number of samples up to the limit gets that many.
void multisampleImage(ContextState& gl, Dimensions dimensions, Mutability mutability, GLenum name, GLsizei samples,
                      GLenum internalFormat, Size size, bool fixedLocations) {
    const TextureTarget* proxied = targetOfProxy(gl, name);
    const TextureTarget& target = proxied ? *proxied : textureTarget(gl, name);
    if (!target.isMultisampled() || dimensionsOf(target) != dimensions) failEnum("target", name);
    if (samples < 1) fail(GL_INVALID_VALUE, "samples is ", samples, ", but must be at least 1");
    const bool isImmutable = mutability == Mutability::Immutable;
    const TexelFormat* format = renderbufferFormat(gl, internalFormat);
    if (!format || (isImmutable && !gl.images.openFormats->stored(gl, internalFormat, OpenFormats::Use::Storage)))
        failEnum("internalFormat", internalFormat);
    if (isImmutable) requireLevelCount(target, 1, size);
    const ImageShape shape{size.width, size.height, size.depth, maxSamples};

    if (proxied) {
        const bool fits = wouldFit(gl, target, 0, size, *format) && samples <= maxSamples;
        desktopOf(gl).proxies[{name, 0}] =
            fits ? LevelDescription{shape, internalFormat, format, nullptr, fixedLocations} : LevelDescription();
        return;
    }
    if (samples > maxSamples) fail(GL_INVALID_OPERATION, "samples is ", samples, ", but the most is ", maxSamples);
    requireImageSize(target, 0, size);
    TextureObject& texture = activeTextureOf(gl, target);
    if (isImmutable && !handleOf(&texture)) fail(GL_INVALID_OPERATION, "the default texture cannot be made immutable");
    if (texture.immutableLevels > 0) fail(GL_INVALID_OPERATION, "the texture is immutable");
    const auto image = blankImage(gl, *format, shape);
    texture.define(0, 0, {.storage = image, .internalFormat = internalFormat, .fixedSampleLocations = fixedLocations});
    texture.immutableLevels = int(isImmutable);
}

template <Mutability mutability>
void multisampleImage2D(ContextState& gl, GLenum target, GLsizei samples, GLenum internalFormat, GLsizei width,
                        GLsizei height, bool fixedLocations) {
    multisampleImage(gl, Two, mutability, target, samples, internalFormat, {width, height}, fixedLocations);
}

template <Mutability mutability>
void multisampleImage3D(ContextState& gl, GLenum target, GLsizei samples, GLenum internalFormat, GLsizei width,
                        GLsizei height, GLsizei depth, bool fixedLocations) {
    multisampleImage(gl, Three, mutability, target, samples, internalFormat, {width, height, depth}, fixedLocations);
}

// OpenGL 3.3, table 3.15: one, two or four channels of whole bytes, neither sRGB nor signed normalized.
bool suitsBuffers(const TexelFormat& format) {
    return isOneOf(format.base, GL_RED, GL_RG, GL_RGBA) && format.color[0].bits % 8 == 0 && !format.isSrgb &&
           format.kind != ChannelKind::Snorm;
}

void texBuffer(ContextState& gl, GLenum target, GLenum internalFormat, BufferHandle buffer) {
    TextureObject& texture = activeTextureOf(gl, textureTarget(gl, requireOneOf("target", target, GL_TEXTURE_BUFFER)));
    const TexelFormat* format = findTexelFormat(internalFormat);
    if (!format || !suitsBuffers(*format)) failEnum("internalFormat", internalFormat);
    texture.buffer = gl.group->buffers.get(buffer);
    texture.bufferFormat = format;
    texture.changed();
}

}  // namespace

std::vector<EntryPoint> textureImageEntryPoints() {
    return {
        LANEGL_ENTRY(glCompressedTexImage1D,
                     refuseCompressed1D<GLenum, GLint, GLenum, GLsizei, GLint, GLsizei, const void*>),
        LANEGL_ENTRY(glCompressedTexImage2D, compressedImage2D),
        LANEGL_ENTRY(glCompressedTexImage3D, compressedImage3D),
        LANEGL_ENTRY(glCompressedTexSubImage1D,
                     refuseCompressed1D<GLenum, GLint, GLint, GLsizei, GLenum, GLsizei, const void*>),
        LANEGL_ENTRY(glTexBuffer, texBuffer),
        LANEGL_ENTRY(glTexImage1D, image1D),
        LANEGL_ENTRY(glTexImage2D, image2D),
        LANEGL_ENTRY(glTexImage2DMultisample, multisampleImage2D<Mutability::Mutable>),
        LANEGL_ENTRY(glTexImage3D, image3D),
        LANEGL_ENTRY(glTexImage3DMultisample, multisampleImage3D<Mutability::Mutable>),
        LANEGL_ENTRY(glTexStorage1D, storage1D),
        LANEGL_ENTRY(glTexStorage2D, storage2D),
        LANEGL_ENTRY(glTexStorage2DMultisample, multisampleImage2D<Mutability::Immutable>),
        LANEGL_ENTRY(glTexStorage3D, storage3D),
        LANEGL_ENTRY(glTexStorage3DMultisample, multisampleImage3D<Mutability::Immutable>),
        LANEGL_ENTRY(glTexSubImage1D, texSubImage1D),
    };
}

}  // namespace lanegl::desktop
