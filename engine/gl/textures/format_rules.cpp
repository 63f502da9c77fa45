#include "gl/textures/format_rules.hpp"

#include <algorithm>

#include "gl/context/context_state.hpp"

namespace lanegl::core {
namespace {

bool hasUnsized(const ContextState& gl, Feature feature) {
    return gl.has(feature) && !gl.follows(rule::sizedExtensionFormats);
}

bool isAvailable(const ContextState& gl, const UploadRule& rule) {
    switch (rule.needs) {
        case UploadNeeds::Nothing: return true;
        case UploadNeeds::Es3: return gl.has(Feature::Es3) && rule.stored != GL_STENCIL_INDEX8;
        case UploadNeeds::TextureFloat: return hasUnsized(gl, Feature::TextureFloat);
        case UploadNeeds::TextureHalfFloat: return hasUnsized(gl, Feature::TextureHalfFloat);
        case UploadNeeds::DepthTexture: return hasUnsized(gl, Feature::DepthTexture);
        case UploadNeeds::Srgb: return hasUnsized(gl, Feature::Srgb);
        case UploadNeeds::Norm16: return gl.has(Feature::Norm16);
        case UploadNeeds::Bgra: return gl.has(Feature::Native);
    }
    return false;
}

bool anyRule(const ContextState& gl, const auto& matches) {
    return std::ranges::any_of(uploadRules(),
                               [&](const UploadRule& rule) { return matches(rule) && isAvailable(gl, rule); });
}

void requireKnown(const ContextState& gl, GLenum format, GLenum type, const auto& counts) {
    if (!anyRule(gl, [&](const UploadRule& rule) { return rule.format == format && counts(rule); }))
        failEnum("format", format);
    if (!anyRule(gl, [&](const UploadRule& rule) { return rule.type == type && counts(rule); })) failEnum("type", type);
}

const TexelFormat* textureFormatFor(const ContextState& gl, GLenum name, OpenFormats::Use use) {
    if (const OpenFormats* open = gl.images.openFormats) {
        const TexelFormat* format = open->stored(gl, name, use);
        return format && format->base != GL_STENCIL_INDEX_OES ? format : nullptr;
    }
    return isTextureFormat(gl, name) ? findTexelFormat(isBgra(name) ? GL_RGBA8 : name) : nullptr;
}

struct OlderRenderbufferFormat {
    GLenum name;
    Feature feature;
    Dialects dialects = inOlder;
};

constexpr OlderRenderbufferFormat olderRenderbufferFormats[] = {
    {GL_RGBA4, Feature::Base},
    {GL_RGB565, Feature::Base},
    {GL_RGB5_A1, Feature::Base},
    {GL_DEPTH_COMPONENT16, Feature::Base},
    {GL_STENCIL_INDEX8, Feature::Base},
    {GL_RGB8, Feature::Rgb8Rgba8},
    {GL_RGBA8, Feature::Rgb8Rgba8},
    {GL_DEPTH_COMPONENT24, Feature::Depth24, inEs2},
    {GL_DEPTH24_STENCIL8, Feature::PackedDepthStencil, inEs2},
    {GL_SRGB8_ALPHA8, Feature::Srgb},
    {GL_R16F, Feature::ColorBufferHalfFloat, inEs2},
    {GL_RG16F, Feature::ColorBufferHalfFloat, inEs2},
    {GL_RGB16F, Feature::ColorBufferHalfFloat},
    {GL_RGBA16F, Feature::ColorBufferHalfFloat},
    {GL_RGBA32F, Feature::ColorBufferFloat},
};

}  // namespace

bool isColorRenderable(const ContextState& gl, const TexelFormat& format) {
    if (gl.follows(rule::rendersToEveryFormat))
        return isOneOf(format.base, GL_RED, GL_RG, GL_RGB, GL_RGBA) && !format.hasSharedExponent();
    const bool hasHalf = gl.has(Feature::ColorBufferHalfFloat), hasFloat = gl.has(Feature::ColorBufferFloat);
    switch (format.renderable) {
        case Renderable::Never: return false;
        case Renderable::Core: return true;
        case Renderable::WithFloat: return hasFloat;
        case Renderable::WithHalf: return hasHalf && !gl.follows(rule::noRgb16fTargets);
        case Renderable::WithHalfOrFloat: return hasHalf || (hasFloat && gl.has(Feature::Es3));
        case Renderable::WithNorm16: return gl.has(Feature::Norm16);
        case Renderable::WithSnorm:
            return gl.has(Feature::RenderSnorm) && (!format.isNorm16() || gl.has(Feature::Norm16));
        case Renderable::WithSharedExponent: return gl.has(Feature::RenderSharedExponent);
    }
    return false;
}

void requireMaskSuits(const ContextState& gl, int drawBuffer, const TexelFormat& format) {
    if (format.hasSharedExponent() && std::ranges::count(gl.render.blends[drawBuffer].colorMask, true) % 4 != 0)
        fail(GL_INVALID_OPERATION, "the colour mask must be all on or all off for an RGB9_E5 buffer");
}

bool isFilterable(const ContextState& gl, const TexelFormat& format) {
    switch (format.filterable) {
        case Filterable::Never: return format.depth.bits > 0 && gl.follows(rule::filterableDepth);
        case Filterable::Core: return true;
        case Filterable::WithHalfLinear: return gl.has(Feature::TextureHalfFloatLinear);
        case Filterable::WithFloatLinear: return gl.has(Feature::TextureFloatLinear);
    }
    return false;
}

bool isAvailable(const ContextState& gl, const CompressedFormat& format) {
    switch (format.family) {
        case CompressionFamily::Etc1: return gl.has(Feature::Etc1);
        case CompressionFamily::Etc2: return gl.has(Feature::Etc2);
        case CompressionFamily::S3tc: return gl.has(Feature::S3tc);
        case CompressionFamily::S3tcSrgb: return gl.has(Feature::S3tcSrgb);
        case CompressionFamily::Rgtc: return gl.has(Feature::Rgtc);
        case CompressionFamily::Bptc: return gl.has(Feature::Bptc);
        case CompressionFamily::Astc: return gl.has(Feature::Astc);
    }
    return false;
}

const UploadRule* availableUploadRule(const ContextState& gl, GLenum internalFormat, GLenum format, GLenum type) {
    const UploadRule* rule = findUploadRule(internalFormat, format, type);
    return rule && isAvailable(gl, *rule) ? rule : nullptr;
}

const CompressedFormat* availableCompressedFormat(const ContextState& gl, GLenum name) {
    const CompressedFormat* format = findCompressedFormat(name);
    return format && isAvailable(gl, *format) ? format : nullptr;
}

const CompressedFormat* compressedFormatForPixels(const ContextState& gl, GLenum name) {
    const CompressedFormat* format = availableCompressedFormat(gl, name);
    return format && gl.follows(rule::compressingUploads) && isDesktopFormat(*format) ? format : nullptr;
}

const TexelFormat* textureFormat(const ContextState& gl, GLenum name) {
    return textureFormatFor(gl, name, OpenFormats::Use::Image);
}

const TexelFormat* sizedTextureFormat(const ContextState& gl, GLenum name) {
    return textureFormatFor(gl, name, OpenFormats::Use::Storage);
}

const TexelFormat* renderbufferFormat(const ContextState& gl, GLenum name) {
    if (const OpenFormats* open = gl.images.openFormats) {
        const TexelFormat* format = open->stored(gl, name, OpenFormats::Use::Renderbuffer);
        return format && (!format->isColor() || isColorRenderable(gl, *format)) ? format : nullptr;
    }
    if (name == GL_DEPTH_STENCIL && gl.has(Feature::WebGlOnly)) return findTexelFormat(GL_DEPTH24_STENCIL8);
    if (isBgra(name)) return sizedTextureFormat(gl, name);
    const TexelFormat* format = findTexelFormat(name);
    if (!format) return nullptr;
    if (gl.has(Feature::Es3)) return !format->isColor() || isColorRenderable(gl, *format) ? format : nullptr;

    const auto* row = std::ranges::find(olderRenderbufferFormats, name, &OlderRenderbufferFormat::name);
    const bool isListed = row != std::end(olderRenderbufferFormats);
    return isListed && gl.has(row->feature) && gl.dialect.isIn(row->dialects) ? format : nullptr;
}

void refuseAstcEncoding(const ContextState& gl, GLenum internalFormat) {
    const CompressedFormat* format = availableCompressedFormat(gl, internalFormat);
    if (format && format->family == CompressionFamily::Astc)
        fail(GL_INVALID_OPERATION, "an ASTC image can be defined only by compressedTexImage or texStorage");
}

bool isTextureFormat(const ContextState& gl, GLenum internalFormat) {
    if (gl.images.openFormats) return textureFormat(gl, internalFormat) != nullptr;
    return anyRule(gl, [&](const UploadRule& rule) { return rule.internalFormat == internalFormat; });
}

void requireKnownLayout(const ContextState& gl, GLenum format, GLenum type) {
    if (const OpenFormats* open = gl.images.openFormats) return void(open->layout(format, type));
    requireKnown(gl, format, type, [](const UploadRule&) { return true; });
}

void requireKnownColorLayout(const ContextState& gl, GLenum format, GLenum type) {
    requireKnown(gl, format, type, [](const UploadRule& rule) { return findTexelFormat(rule.stored)->isColor(); });
}

const ClientLayout& nativeLayout(const ContextState& gl, const TexelFormat& format) {
    const ClientLayout& layout = *naturalLayout(format);
    const bool isOlderHalf = layout.type == GL_HALF_FLOAT && !gl.has(Feature::Es3);
    return isOlderHalf ? *findClientLayout(layout.format, GL_HALF_FLOAT_OES) : layout;
}

}  // namespace lanegl::core
