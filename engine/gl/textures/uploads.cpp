// texImage and texSubImage.
#include "gl/context/context_state.hpp"
#include "gl/textures/calls.hpp"
#include "gl/textures/format_rules.hpp"
#include "gl/textures/image_source.hpp"
#include "gl/textures/pixel_memory.hpp"
#include "pipeline/transfer/compressed.hpp"

namespace lanegl::core {
namespace {

// The arguments that describe the pixels of an upload.
struct Upload {
    Dimensions dimensions;
    Size size;
    GLenum format, type;
    const PixelSource& source;
    std::optional<ImageSource> image = ImageSource::of(source);

    // Null if the format and type do not go together.
    const ClientLayout* findLayout(const ContextState& gl) const {
        const OpenFormats* open = gl.images.openFormats;
        return open ? &open->layout(format, type) : findClientLayout(format, type);
    }
    std::optional<transfer::SourceRows> rows(ContextState& gl) {
        const ClientLayout& layout = *findLayout(gl);
        return image ? image->rows(gl, layout, size, dimensions) : unpackedRows(gl, source, layout, size, dimensions);
    }
    bool premultiplies(const ContextState& gl, const TexelFormat& to) const {
        return !image && gl.images.unpack.premultiplyAlpha && to.color[3].bits > 0;
    }
    bool canBeCompressedTo(const ContextState& gl, const CompressedFormat& to) const {
        if (to.family == CompressionFamily::Bptc && !gl.images.openFormats)
            return to.stored == GL_RGB16F ? format == GL_RGB && type == GL_FLOAT
                                          : format == GL_RGBA && type == GL_UNSIGNED_BYTE;
        const ClientLayout* layout = findLayout(gl);
        return layout && layout->texel.isColor() && !layout->texel.isInteger() && format != GL_STENCIL_INDEX_OES;
    }
    // JavaScript has no array of this type, so WebGL takes it from buffers only.
    bool isForbiddenArray() const {
        return type == GL_FLOAT_32_UNSIGNED_INT_24_8_REV && std::holds_alternative<Bytes>(source);
    }
};

[[noreturn]] void failCombination(const Upload& upload, GLenum internalFormat) {
    fail(GL_INVALID_OPERATION, "format ", Hex{upload.format}, " and type ", Hex{upload.type},
         " cannot be uploaded to an image of internal format ", Hex{internalFormat});
}

const TexelFormat& storedFormat(const ContextState& gl, GLenum internalFormat, const Upload& upload) {
    if (const OpenFormats* open = gl.images.openFormats) {
        const TexelFormat& format = *textureFormat(gl, internalFormat);
        open->requireUploadable(*upload.findLayout(gl), format);
        return format;
    }
    const UploadRule* rule = availableUploadRule(gl, internalFormat, upload.format, upload.type);
    if (!rule) failCombination(upload, internalFormat);
    return *findTexelFormat(rule->stored);
}

bool isOnlyDrawn(const ContextState& gl, const TexelFormat& format) {
    return gl.follows(rule::depthTexturesOnlyDrawn) && !format.isColor();
}

void texImageCompressing(ContextState& gl, const TextureImage& site, const CompressedFormat& format, Upload& upload) {
    if (!upload.canBeCompressedTo(gl, format)) failCombination(upload, format.name);
    requireSuits(site.target(), format);
    const auto rows = upload.rows(gl);
    const auto image = allocateImage(gl.renderer(), *findTexelFormat(format.stored), shapeOf(upload.size));
    if (rows) transfer::uploadAsDecoded(gl.renderer(), format, *rows, *image, {}, upload.size);
    site.define({image, format.name, &format});
}

void texImage(ContextState& gl, GLenum target, GLint level, GLenum internalFormat, GLint border, Upload upload) {
    const TextureImage site(gl, upload.dimensions, target, level);
    requireKnownLayout(gl, upload.format, upload.type);
    refuseAstcEncoding(gl, internalFormat);
    const CompressedFormat* compressed = compressedFormatForPixels(gl, internalFormat);
    const bool isKnown =
        compressed || isTextureFormat(gl, internalFormat) ||
        (gl.follows(rule::uploadsKnowRenderbufferFormats) && renderbufferFormat(gl, internalFormat) != nullptr);
    if (!isKnown) fail(GL_INVALID_VALUE, "internalFormat cannot be ", Hex{internalFormat});
    site.requireDefinable(gl, upload.size, border);
    if (compressed) return texImageCompressing(gl, site, *compressed, upload);
    const TexelFormat& format = storedFormat(gl, internalFormat, upload);
    requireSuits(gl, site.target(), format);

    const auto rows = upload.rows(gl);
    if (isOnlyDrawn(gl, format) && (rows || level > 0))
        fail(GL_INVALID_OPERATION, "a depth texture takes only level 0, with null pixels");
    if (rows && upload.isForbiddenArray())
        fail(GL_INVALID_OPERATION, "pixels must be null when type is FLOAT_32_UNSIGNED_INT_24_8_REV");

    const Size size = site.stored(upload.size);
    const ImageShape shape = shapeOf(size);
    if (!rows) return site.define({blankImage(gl, format, shape), internalFormat});
    const auto image = imageToOverwrite(gl.renderer(), site.image().storage, format, shape);
    transfer::upload(gl.renderer(), site.stored(*rows), *image, {}, size, upload.premultiplies(gl, format));
    site.define({image, internalFormat});
}

bool accepts(const ContextState& gl, const DefinedImage& image, const Upload& upload) {
    if (image.compressed)
        return compressedFormatForPixels(gl, image.internalFormat) && upload.canBeCompressedTo(gl, *image.compressed);
    const TexelFormat& format = image.storage->format;
    if (gl.images.openFormats) return &storedFormat(gl, image.internalFormat, upload) == &format;
    if (!isBgra(image.internalFormat) && availableUploadRule(gl, format.name, upload.format, upload.type)) return true;
    const UploadRule* rule = availableUploadRule(gl, image.internalFormat, upload.format, upload.type);
    if (!rule) return false;
    return gl.follows(rule::subImagesKeepType) ? rule->stored == format.name
                                               : findTexelFormat(rule->stored)->kind == format.kind;
}

void texSubImage(ContextState& gl, GLenum target, GLint level, Place place, Upload upload) {
    const TextureImage site(gl, upload.dimensions, target, level);
    requireKnownLayout(gl, upload.format, upload.type);
    if (upload.isForbiddenArray()) failEnum("type", upload.type);
    const DefinedImage& defined = site.requireContains(place, upload.size);
    if (!accepts(gl, defined, upload)) failCombination(upload, defined.internalFormat);
    const CompressedFormat* compressed = defined.compressed;
    if (compressed) site.requireWholeBlocks(place, upload.size);
    if (isOnlyDrawn(gl, defined.storage->format))
        fail(GL_INVALID_OPERATION, "a depth texture can be changed only by drawing");

    const auto rows = upload.rows(gl);
    if (!rows && gl.follows(rule::nullPixelsRefused)) fail(GL_INVALID_VALUE, "pixels must not be null");
    if (!rows) return;
    site.edit(gl.renderer(), upload.size, [&](Image& image) {
        if (compressed) return transfer::uploadAsDecoded(gl.renderer(), *compressed, *rows, image, place, upload.size);
        transfer::upload(gl.renderer(), site.stored(*rows), image, site.stored(place), site.stored(upload.size),
                         upload.premultiplies(gl, image.format));
    });
}

}  // namespace

void texImage1D(ContextState& gl, GLenum target, GLint level, GLint internalFormat, GLsizei width, GLint border,
                GLenum format, GLenum type, const PixelSource& pixels) {
    texImage(gl, target, level, internalFormat, border, {Dimensions::One, {width, 1}, format, type, pixels});
}

void texImage2D(ContextState& gl, GLenum target, GLint level, GLint internalFormat, GLsizei width, GLsizei height,
                GLint border, GLenum format, GLenum type, const PixelSource& pixels) {
    texImage(gl, target, level, internalFormat, border, {Dimensions::Two, {width, height}, format, type, pixels});
}

void texImage3D(ContextState& gl, GLenum target, GLint level, GLint internalFormat, GLsizei width, GLsizei height,
                GLsizei depth, GLint border, GLenum format, GLenum type, const PixelSource& pixels) {
    gl.require(Feature::Es3);
    texImage(gl, target, level, internalFormat, border,
             {Dimensions::Three, {width, height, depth}, format, type, pixels});
}

void texSubImage1D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLsizei width, GLenum format,
                   GLenum type, const PixelSource& pixels) {
    texSubImage(gl, target, level, {xOffset}, {Dimensions::One, {width, 1}, format, type, pixels});
}

void texSubImage2D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLint yOffset, GLsizei width,
                   GLsizei height, GLenum format, GLenum type, const PixelSource& pixels) {
    texSubImage(gl, target, level, {xOffset, yOffset}, {Dimensions::Two, {width, height}, format, type, pixels});
}

void texSubImage3D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLint yOffset, GLint zOffset,
                   GLsizei width, GLsizei height, GLsizei depth, GLenum format, GLenum type,
                   const PixelSource& pixels) {
    gl.require(Feature::Es3);
    texSubImage(gl, target, level, {xOffset, yOffset, zOffset},
                {Dimensions::Three, {width, height, depth}, format, type, pixels});
}

}  // namespace lanegl::core
