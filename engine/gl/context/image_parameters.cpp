// getParameter's answers about images.
#include "gl/context/context_state.hpp"
#include "gl/framebuffers/reading.hpp"
#include "gl/textures/format_rules.hpp"
#include "gl/textures/pixel_memory.hpp"

namespace lanegl::core {
namespace {

struct Limit {
    GLenum name;
    Feature feature;
    int value;
    bool isFloat = false;
};

constexpr Limit limits[] = {
    {GL_MAX_TEXTURE_SIZE, Feature::Base, maxImageSize},
    {GL_MAX_CUBE_MAP_TEXTURE_SIZE, Feature::Base, maxImageSize},
    {GL_MAX_RENDERBUFFER_SIZE, Feature::Base, maxImageSize},
    {GL_MAX_3D_TEXTURE_SIZE, Feature::Es3, max3dTextureSize},
    {GL_MAX_ARRAY_TEXTURE_LAYERS, Feature::Es3, maxArrayLayers},
    {GL_MAX_SAMPLES, Feature::Es3, maxSamples},
    {GL_MAX_COLOR_ATTACHMENTS, Feature::DrawBuffers, maxDrawBuffers},
    {GL_MAX_DRAW_BUFFERS, Feature::DrawBuffers, maxDrawBuffers},
    {GL_MAX_VIEWS_OVR, Feature::Multiview, maxProgramViews},
    {GL_MAX_TEXTURE_LOD_BIAS, Feature::Es3, maxLevels, true},
    {GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, Feature::Anisotropy, int(largestAnisotropy), true},
};

std::optional<Value> limit(ContextState& gl, GLenum name) {
    const auto* row = std::ranges::find(limits, name, &Limit::name);
    if (row == std::end(limits) || !gl.has(row->feature)) return std::nullopt;
    return row->isFloat ? Value(float(row->value)) : Value(row->value);
}

std::vector<GLenum> compressedFormatNames(const ContextState& gl) {
    std::vector<GLenum> names;
    for (const CompressedFormat& format : compressedFormats()) {
        if (isAvailable(gl, format)) names.push_back(format.name);
    }
    return names;
}

std::optional<Value> textureParameter(ContextState& gl, GLenum name) {
    const TextureUnit& unit = gl.images.units[gl.images.activeUnit];
    for (const TextureTarget& target : textureTargets) {
        if (name == target.binding && gl.has(target.feature)) return handleOf(unit.textures[target.index()]);
    }
    if (name == GL_ACTIVE_TEXTURE) return GLenum(GL_TEXTURE0 + gl.images.activeUnit);
    if (name == GL_SAMPLER_BINDING && gl.has(Feature::Es3)) return handleOf(unit.sampler);
    if (name == GL_COMPRESSED_TEXTURE_FORMATS) return Value::listOf(compressedFormatNames(gl));
    if (name == GL_NUM_COMPRESSED_TEXTURE_FORMATS && gl.has(Feature::Native))
        return int(compressedFormatNames(gl).size());
    return std::nullopt;
}

std::optional<Value> framebufferParameter(ContextState& gl, GLenum name) {
    const FramebufferObject &draw = *gl.images.drawFramebuffer, &read = *gl.images.readFramebuffer;
    if (const GLenum index = name - GL_DRAW_BUFFER0; index < maxDrawBuffers && gl.has(Feature::DrawBuffers))
        return draw.drawBuffers()[index];
    if (name == GL_READ_BUFFER && gl.has(Feature::Es3)) return read.readBuffer;
    if (name == GL_READ_FRAMEBUFFER_BINDING && gl.has(Feature::FramebufferBlit)) return handleOf(&read);

    if (name >= GL_RED_BITS && name <= GL_STENCIL_BITS) {
        const RenderTarget& target = draw.summary(gl).target;
        const Image* image = name == GL_DEPTH_BITS     ? target.depth.image
                             : name == GL_STENCIL_BITS ? target.stencil.image
                                                       : draw.point(0).image().get();
        return channelBits(image, int(name - GL_RED_BITS));
    }
    switch (name) {
        case GL_FRAMEBUFFER_BINDING: return handleOf(&draw);
        case GL_RENDERBUFFER_BINDING: return handleOf(gl.images.renderbuffer);
        case GL_SAMPLE_BUFFERS: return int(draw.summary(gl).samples > 1);
        case GL_SAMPLES: return draw.summary(gl).samples > 1 ? maxSamples : 0;
        case GL_IMPLEMENTATION_COLOR_READ_FORMAT: return preferredReadLayout(gl).format;
        case GL_IMPLEMENTATION_COLOR_READ_TYPE: return preferredReadLayout(gl).type;
        default: return std::nullopt;
    }
}

std::optional<Value> clearParameter(ContextState& gl, GLenum name) {
    const ImageState& images = gl.images;
    switch (name) {
        case GL_COLOR_CLEAR_VALUE: return Value(Value::Kind::Fraction, images.clearColor, true);
        case GL_DEPTH_CLEAR_VALUE: return Value(Value::Kind::Fraction, {images.clearDepth}, false);
        case GL_STENCIL_CLEAR_VALUE: return images.clearStencil;
        default: return std::nullopt;
    }
}

}  // namespace

std::optional<Value> imageParameter(ContextState& gl, GLenum name) {
    for (const auto answer : {limit, textureParameter, framebufferParameter, clearParameter, pixelStorageParameter}) {
        if (std::optional<Value> value = answer(gl, name)) return value;
    }
    return std::nullopt;
}

}  // namespace lanegl::core
