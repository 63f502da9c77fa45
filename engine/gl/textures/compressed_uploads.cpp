// compressedTexImage and compressedTexSubImage.
#include "gl/context/context_state.hpp"
#include "gl/textures/calls.hpp"
#include "gl/textures/format_rules.hpp"
#include "gl/textures/kept_blocks.hpp"
#include "gl/textures/pixel_memory.hpp"
#include "pipeline/transfer/compressed.hpp"

namespace lanegl::core {
namespace {

// The arguments that describe the blocks of an upload.
struct BlockUpload {
    Dimensions dimensions;
    Size size;
    GLenum formatName;
    int64_t byteCount;
    const PixelSource& source;

    const CompressedFormat& format(const ContextState& gl, const char* argument) const {
        const CompressedFormat* found = availableCompressedFormat(gl, formatName);
        if (!found) failEnum(argument, formatName);
        return *found;
    }

    // Null if OpenGL ES is given no data.
    const std::byte* blocks(ContextState& gl, const CompressedFormat& format) const {
        const auto needed = int64_t(format.bytesOfSlice(size.width, size.height) * size.depth);
        if (byteCount != needed)
            fail(GL_INVALID_VALUE, "the data has ", byteCount, " bytes, but this format and size take ", needed);
        const auto* view = std::get_if<Bytes>(&source);
        if (view && view->isNull && gl.follows(rule::nullPixelsRefused))
            fail(GL_INVALID_VALUE, "data must not be null");
        return unpackedBytes(gl, source, needed);
    }
};

void compressedTexImage(ContextState& gl, GLenum target, GLint level, GLint border, const BlockUpload& upload) {
    requireNotNegative("imageSize", upload.byteCount);
    const TextureImage site(gl, upload.dimensions, target, level);
    const CompressedFormat& format = upload.format(gl, "internalFormat");
    site.requireDefinable(gl, upload.size, border);
    const std::byte* blocks = upload.blocks(gl, format);
    requireSuits(site.target(), format);
    requireCompressibleSize(gl, format, level, upload.size);

    const auto kept = keptBlocks(gl, format, upload.size, blocks);
    const auto image =
        imageToOverwrite(gl.renderer(), site.image().storage, *findTexelFormat(format.stored), shapeOf(upload.size));
    transfer::decompress(gl.renderer(), format, blocks, *image, {}, upload.size);
    site.define({image, format.name, &format, kept});
}

void compressedTexSubImage(ContextState& gl, GLenum target, GLint level, Place place, const BlockUpload& upload) {
    requireNotNegative("imageSize", upload.byteCount);
    const TextureImage site(gl, upload.dimensions, target, level);
    const CompressedFormat& format = upload.format(gl, "format");
    if (format.family == CompressionFamily::Etc1)
        fail(GL_INVALID_OPERATION, "an ETC1 image can only be replaced whole");
    requireSuits(site.target(), format);
    const DefinedImage& defined = site.requireContains(place, upload.size);
    if (defined.compressed != &format) {
        fail(GL_INVALID_OPERATION, "format is ", Hex{format.name}, ", but the level's internal format is ",
             Hex{defined.internalFormat});
    }
    site.requireWholeBlocks(place, upload.size);

    const std::byte* blocks = upload.blocks(gl, format);
    if (!blocks) return;
    const std::shared_ptr<Memory> kept = defined.blocks;
    site.edit(gl.renderer(), upload.size,
              [&](Image& image) { transfer::decompress(gl.renderer(), format, blocks, image, place, upload.size); });
    if (!kept) return;
    site.define({site.image().storage, format.name, &format, kept});
    replaceKeptBlocks(site.image(), blocks, place, upload.size);
}

}  // namespace

void compressedTexImage2D(ContextState& gl, GLenum target, GLint level, GLenum internalFormat, GLsizei width,
                          GLsizei height, GLint border, GLint64 imageSize, const PixelSource& data) {
    compressedTexImage(gl, target, level, border, {Dimensions::Two, {width, height}, internalFormat, imageSize, data});
}

void compressedTexImage3D(ContextState& gl, GLenum target, GLint level, GLenum internalFormat, GLsizei width,
                          GLsizei height, GLsizei depth, GLint border, GLint64 imageSize, const PixelSource& data) {
    gl.require(Feature::Es3);
    compressedTexImage(gl, target, level, border,
                       {Dimensions::Three, {width, height, depth}, internalFormat, imageSize, data});
}

void compressedTexSubImage2D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLint yOffset, GLsizei width,
                             GLsizei height, GLenum format, GLint64 imageSize, const PixelSource& data) {
    compressedTexSubImage(gl, target, level, {xOffset, yOffset},
                          {Dimensions::Two, {width, height}, format, imageSize, data});
}

void compressedTexSubImage3D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLint yOffset, GLint zOffset,
                             GLsizei width, GLsizei height, GLsizei depth, GLenum format, GLint64 imageSize,
                             const PixelSource& data) {
    gl.require(Feature::Es3);
    compressedTexSubImage(gl, target, level, {xOffset, yOffset, zOffset},
                          {Dimensions::Three, {width, height, depth}, format, imageSize, data});
}

}  // namespace lanegl::core
