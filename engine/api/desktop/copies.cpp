// copyTexImage and copyTexSubImage, which convert to any format of the buffer's kind (OpenGL 3.3, section 3.8.4).
#include "desktop/framebuffers.hpp"
#include "desktop/packing.hpp"
#include "gl/textures/format_rules.hpp"
#include "pipeline/transfer/compressed.hpp"

namespace lanegl::desktop {
namespace {

ReadSource copySource(ContextState& gl, const TexelFormat& to, Box box) {
    ReadSource source = readSource(gl, to.base, box);
    if (source.image->format.isInteger() != to.isInteger())
        fail(GL_INVALID_OPERATION, "only one of the read buffer and the texture holds integers");
    return source;
}

// What a copy has written to a compressed image becomes what blocks of that format could hold.
void limitToFormat(Renderer& renderer, const CompressedFormat* format, Image& image, Place place, Size size) {
    if (format) transfer::limitToDecoded(renderer, *format, image, place, size);
}

void copyTexImage(ContextState& gl, Dimensions dimensions, GLenum target, GLint level, GLenum internalFormat, Box box,
                  GLint border) {
    const TextureImage site(gl, dimensions, target, level);
    const CompressedFormat* compressed = compressedFormatForPixels(gl, internalFormat);
    const TexelFormat* format = compressed ? findTexelFormat(compressed->stored) : textureFormat(gl, internalFormat);
    if (!format || internalFormat <= 4) failEnum("internalFormat", internalFormat);
    site.requireDefinable(gl, {box.width, box.height}, border);
    requireSuits(gl, site.target(), *format);
    if (compressed) requireSuits(site.target(), *compressed);

    const auto image = imageOfBox(gl.renderer(), copySource(gl, *format, box), box, site.image().storage, *format,
                                  site.target().hasRowsAsLayers());
    limitToFormat(gl.renderer(), compressed, *image, {}, transfer::sizeOf(*image));
    site.define({image, internalFormat, compressed});
}

void copyTexSubImage(ContextState& gl, Dimensions dimensions, GLenum target, GLint level, Place place, Box box) {
    const TextureImage site(gl, dimensions, target, level);
    const Size size{box.width, box.height};
    const DefinedImage& defined = site.requireContains(place, size);
    if (defined.compressed) {
        if (!compressedFormatForPixels(gl, defined.internalFormat))
            fail(GL_INVALID_OPERATION, "an image of format ", Hex{defined.internalFormat}, " takes only blocks");
        site.requireWholeBlocks(place, size);
    }
    Image& image = *defined.storage;
    copyBox(gl.renderer(), copySource(gl, image.format, box), box, image, site.stored(place),
            site.target().hasRowsAsLayers());
    limitToFormat(gl.renderer(), defined.compressed, image, place, size);
    site.forgetBlocks();
}

}  // namespace

void copyTexImage1D(ContextState& gl, GLenum target, GLint level, GLenum internalFormat, GLint x, GLint y,
                    GLsizei width, GLint border) {
    copyTexImage(gl, Dimensions::One, target, level, internalFormat, {x, y, width, 1}, border);
}

void copyTexImage2D(ContextState& gl, GLenum target, GLint level, GLenum internalFormat, GLint x, GLint y,
                    GLsizei width, GLsizei height, GLint border) {
    copyTexImage(gl, Dimensions::Two, target, level, internalFormat, {x, y, width, height}, border);
}

void copyTexSubImage1D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLint x, GLint y, GLsizei width) {
    copyTexSubImage(gl, Dimensions::One, target, level, {xOffset}, {x, y, width, 1});
}

void copyTexSubImage2D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLint yOffset, GLint x, GLint y,
                       GLsizei width, GLsizei height) {
    copyTexSubImage(gl, Dimensions::Two, target, level, {xOffset, yOffset}, {x, y, width, height});
}

void copyTexSubImage3D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLint yOffset, GLint zOffset,
                       GLint x, GLint y, GLsizei width, GLsizei height) {
    copyTexSubImage(gl, Dimensions::Three, target, level, {xOffset, yOffset, zOffset}, {x, y, width, height});
}

}  // namespace lanegl::desktop
