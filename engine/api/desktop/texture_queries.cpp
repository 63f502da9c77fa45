// What a level of a texture is, and what it holds.
#include "desktop/block_encoder.hpp"
#include "desktop/packing.hpp"
#include "desktop/texture_calls.hpp"
#include "gl/textures/format_rules.hpp"
#include "gl/textures/pixel_memory.hpp"

namespace lanegl::desktop {
namespace {

LevelDescription describe(const DefinedImage& image) {
    if (!image.storage) return {};
    return {image.storage->shape, image.internalFormat, &image.storage->format, image.compressed,
            image.fixedSampleLocations};
}

LevelDescription describeBuffer(const TextureObject& texture) {
    if (!texture.buffer) return {.internalFormat = texture.bufferFormat->name};
    return {{texture.bufferTexels(), 1}, texture.bufferFormat->name, texture.bufferFormat};
}

// The generic compressed formats are stored uncompressed, and then count as their base formats.
GLenum reportedFormat(const LevelDescription& level) {
    if (level.internalFormat == GL_COMPRESSED_SRGB) return GL_SRGB;
    if (level.internalFormat == GL_COMPRESSED_SRGB_ALPHA) return GL_SRGB_ALPHA;
    const bool isGeneric = isOneOf(level.internalFormat, GL_COMPRESSED_RED, GL_COMPRESSED_RG) ||
                           (level.internalFormat >= GL_COMPRESSED_ALPHA && level.internalFormat <= GL_COMPRESSED_RGBA);
    return isGeneric ? level.format->base : level.internalFormat;
}

GLenum typeOf(ChannelKind kind) {
    constexpr GLenum byKind[] = {GL_UNSIGNED_NORMALIZED, GL_SIGNED_NORMALIZED, GL_FLOAT, GL_INT, GL_UNSIGNED_INT};
    return byKind[int(kind)];
}

OptionalValue channelParameter(const ContextState& gl, const TexelFormat& format, GLenum name) {
    const bool isLuminance = isOneOf(format.base, GL_LUMINANCE, GL_LUMINANCE_ALPHA);
    const auto colorBits = [&](int channel) { return isLuminance ? 0 : int(format.color[channel].bits); };
    const struct {
        GLenum sizeName, typeName;
        int bits;
        Feature feature = Feature::Desktop;
    } channels[] = {
        {GL_TEXTURE_RED_SIZE, GL_TEXTURE_RED_TYPE, colorBits(0)},
        {GL_TEXTURE_GREEN_SIZE, GL_TEXTURE_GREEN_TYPE, colorBits(1)},
        {GL_TEXTURE_BLUE_SIZE, GL_TEXTURE_BLUE_TYPE, colorBits(2)},
        {GL_TEXTURE_ALPHA_SIZE, GL_TEXTURE_ALPHA_TYPE, format.color[3].bits},
        {GL_TEXTURE_DEPTH_SIZE, GL_TEXTURE_DEPTH_TYPE, format.depth.bits},
        {GL_TEXTURE_LUMINANCE_SIZE, GL_TEXTURE_LUMINANCE_TYPE, isLuminance ? format.color[0].bits : 0, Feature::Legacy},
        {GL_TEXTURE_INTENSITY_SIZE, GL_TEXTURE_INTENSITY_TYPE, 0, Feature::Legacy},
    };
    for (const auto& channel : channels) {
        if (!gl.has(channel.feature)) continue;
        if (name == channel.sizeName) return channel.bits;
        if (name == channel.typeName) return channel.bits > 0 ? typeOf(format.kind) : GL_NONE;
    }
    if (name == GL_TEXTURE_STENCIL_SIZE) return int(format.stencil.bits);
    if (name == GL_TEXTURE_SHARED_SIZE) return format.hasSharedExponent() ? 5 : 0;
    return {};
}

size_t bytesOfBlocks(const LevelDescription& level) {
    if (!level.compressed) fail(GL_INVALID_OPERATION, "the level is not compressed");
    return level.compressed->bytesOfSlice(level.shape.width, level.shape.height) * level.shape.depth;
}

Value levelParameter(const ContextState& gl, const TextureTarget& target, const LevelDescription& level, GLenum name) {
    static constexpr TexelFormat noChannels{.name = GL_NONE, .bytes = 0, .kind = ChannelKind::Unorm};
    if (OptionalValue answer = channelParameter(gl, level.format ? *level.format : noChannels, name)) return *answer;
    if (name == GL_TEXTURE_BORDER && gl.has(Feature::Legacy)) return 0;
    const Size size = givenSize(target, level.shape);
    switch (name) {
        case GL_TEXTURE_WIDTH: return size.width;
        case GL_TEXTURE_HEIGHT: return size.height;
        case GL_TEXTURE_DEPTH: return size.depth;
        case GL_TEXTURE_SAMPLES: return level.shape.samples > 1 ? level.shape.samples : 0;
        case GL_TEXTURE_FIXED_SAMPLE_LOCATIONS: return level.fixedSampleLocations;
        case GL_TEXTURE_INTERNAL_FORMAT: return reportedFormat(level);
        case GL_TEXTURE_COMPRESSED: return level.compressed != nullptr;
        case GL_TEXTURE_COMPRESSED_IMAGE_SIZE: return int64_t(bytesOfBlocks(level));
        default: failEnum("name", name);
    }
}

Value proxyParameter(ContextState& gl, const TextureTarget& target, GLenum proxy, GLint level, GLenum name) {
    requireLevel(target, level);
    if (name == GL_TEXTURE_COMPRESSED_IMAGE_SIZE) fail(GL_INVALID_OPERATION, "a proxy has no compressed image");
    if (name == GL_TEXTURE_BUFFER_DATA_STORE_BINDING) return 0;
    return levelParameter(gl, target, desktopOf(gl).proxies[{proxy, level}], name);
}

Value getTexLevelParameter(ContextState& gl, GLenum targetName, GLint level, GLenum name) {
    if (const TextureTarget* proxied = targetOfProxy(gl, targetName))
        return proxyParameter(gl, *proxied, targetName, level, name);
    const auto [target, face] = imageTarget(gl, targetName);
    requireLevel(target, level);
    const TextureObject& texture = activeTextureOf(gl, target);
    if (name == GL_TEXTURE_BUFFER_DATA_STORE_BINDING) return handleOf(texture.buffer);
    return levelParameter(gl, target,
                          target.isBuffer() ? describeBuffer(texture) : describe(texture.image(level, face)), name);
}

TextureImage imageToRead(ContextState& gl, GLenum target, GLint level) {
    return {gl, dimensionsOf(imageTarget(gl, target).first), target, level};
}

void getTexImage(ContextState& gl, GLenum target, GLint level, GLenum format, GLenum type,
                 const PixelDestination& pixels) {
    const TextureImage site = imageToRead(gl, target, level);
    packImage(gl, site.image().storage.get(), format, type, pixels, dimensionsOf(site.target()),
              site.target().hasRowsAsLayers());
}

void getCompressedTexImage(ContextState& gl, GLenum target, GLint level, const PixelDestination& destination) {
    const TextureImage site = imageToRead(gl, target, level);
    const DefinedImage& image = site.image();
    const size_t bytes = bytesOfBlocks(describe(image));
    if (!image.blocks && !isDesktopFormat(*image.compressed))
        fail(GL_INVALID_OPERATION, "the level was written as pixels, which cannot be encoded as ETC or ASTC");
    std::byte* blocks = packedBytes(gl, destination, bytes);
    if (!blocks || bytes == 0) return;
    if (image.blocks)
        transfer::copyBytes(gl.renderer(), blocks, image.blocks->data(), bytes);
    else
        encodeBlocks(gl.renderer(), *image.compressed, *image.storage, blocks);
}

}  // namespace

std::vector<EntryPoint> textureQueryEntryPoints() {
    return {
        LANEGL_ENTRY(glGetCompressedTexImage, getCompressedTexImage),
        LANEGL_ENTRY(glGetTexImage, getTexImage),
        LANEGL_ENTRY(glGetTexLevelParameterfv, storeAnswer<getTexLevelParameter, GLfloat>),
        LANEGL_ENTRY(glGetTexLevelParameteriv, storeAnswer<getTexLevelParameter, GLint>),
    };
}

}  // namespace lanegl::desktop
