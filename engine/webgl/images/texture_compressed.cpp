// compressedTexImage and compressedTexSubImage.
#include "pipeline/transfer/compressed.hpp"
#include "webgl/context_state.hpp"
#include "webgl/images/format_rules.hpp"
#include "webgl/images/pixel_memory.hpp"

namespace lanegl {
namespace {

// The arguments that describe the blocks of an upload.
struct BlockUpload {
    Dimensions dimensions;
    Size size;
    GLenum formatName;
    int64_t byteCount;
    PixelSource source;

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
        if (view && view->isNull && gl.dialect.isWebGl) fail(GL_INVALID_VALUE, "data must not be null");
        return unpackedBytes(gl, source, needed);
    }
};

void compressedTexImage(ContextState& gl, GLenum target, GLint level, GLint border, const BlockUpload& upload) {
    const TextureSite site(gl, upload.dimensions, target, level);
    const CompressedFormat& format = upload.format(gl, "internalFormat");
    site.requireDefinable(gl, upload.size, border);
    const std::byte* blocks = upload.blocks(gl, format);
    requireSuits(site.target(), format);
    requireCompressibleSize(gl, format, level, upload.size);

    const auto image =
        imageToOverwrite(gl.renderer(), site.image().storage, *findTexelFormat(format.stored), shapeOf(upload.size));
    transfer::decompress(gl.renderer(), format, blocks, *image, {}, upload.size);
    site.define({image, format.name, &format});
}

void compressedTexSubImage(ContextState& gl, GLenum target, GLint level, Place place, const BlockUpload& upload) {
    const TextureSite site(gl, upload.dimensions, target, level);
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
    site.edit(gl.renderer(), upload.size,
              [&](Image& image) { transfer::decompress(gl.renderer(), format, blocks, image, place, upload.size); });
}

}  // namespace

void Context::compressedTexImage2D(GLenum target, GLint level, GLenum internalFormat, GLsizei width, GLsizei height,
                                   GLint border, Bytes data) {
    state->run([&](ContextState& gl) {
        compressedTexImage(gl, target, level, border,
                           {Dimensions::Two, {width, height}, internalFormat, int64_t(data.size), data});
    });
}

void Context::compressedTexImage2D(GLenum target, GLint level, GLenum internalFormat, GLsizei width, GLsizei height,
                                   GLint border, GLsizei imageSize, GLintptr offset) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        compressedTexImage(gl, target, level, border,
                           {Dimensions::Two, {width, height}, internalFormat, imageSize, offset});
    });
}

void Context::compressedTexImage3D(GLenum target, GLint level, GLenum internalFormat, GLsizei width, GLsizei height,
                                   GLsizei depth, GLint border, Bytes data) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        compressedTexImage(gl, target, level, border,
                           {Dimensions::Three, {width, height, depth}, internalFormat, int64_t(data.size), data});
    });
}

void Context::compressedTexImage3D(GLenum target, GLint level, GLenum internalFormat, GLsizei width, GLsizei height,
                                   GLsizei depth, GLint border, GLsizei imageSize, GLintptr offset) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        compressedTexImage(gl, target, level, border,
                           {Dimensions::Three, {width, height, depth}, internalFormat, imageSize, offset});
    });
}

void Context::compressedTexSubImage2D(GLenum target, GLint level, GLint xOffset, GLint yOffset, GLsizei width,
                                      GLsizei height, GLenum format, Bytes data) {
    state->run([&](ContextState& gl) {
        compressedTexSubImage(gl, target, level, {xOffset, yOffset},
                              {Dimensions::Two, {width, height}, format, int64_t(data.size), data});
    });
}

void Context::compressedTexSubImage2D(GLenum target, GLint level, GLint xOffset, GLint yOffset, GLsizei width,
                                      GLsizei height, GLenum format, GLsizei imageSize, GLintptr offset) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        compressedTexSubImage(gl, target, level, {xOffset, yOffset},
                              {Dimensions::Two, {width, height}, format, imageSize, offset});
    });
}

void Context::compressedTexSubImage3D(GLenum target, GLint level, GLint xOffset, GLint yOffset, GLint zOffset,
                                      GLsizei width, GLsizei height, GLsizei depth, GLenum format, Bytes data) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        compressedTexSubImage(gl, target, level, {xOffset, yOffset, zOffset},
                              {Dimensions::Three, {width, height, depth}, format, int64_t(data.size), data});
    });
}

void Context::compressedTexSubImage3D(GLenum target, GLint level, GLint xOffset, GLint yOffset, GLint zOffset,
                                      GLsizei width, GLsizei height, GLsizei depth, GLenum format, GLsizei imageSize,
                                      GLintptr offset) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        compressedTexSubImage(gl, target, level, {xOffset, yOffset, zOffset},
                              {Dimensions::Three, {width, height, depth}, format, imageSize, offset});
    });
}

}  // namespace lanegl
