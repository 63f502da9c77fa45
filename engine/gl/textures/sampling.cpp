// Turns a texture and a sampler state into what a draw samples.
#include "gl/context/context_state.hpp"
#include "gl/framebuffers/framebuffer.hpp"
#include "gl/textures/format_rules.hpp"
#include "gl/textures/texture.hpp"
#include "kernels/desktop_gl.hpp"

namespace lanegl::core {
namespace {

using Conditions = FrozenTexture::Conditions;

// The types of the sampler uniforms that read a target, by SampledKind, and how the kernels see it. Shaders give a
// texture of one axis a second coordinate, normalize those of a rectangle, and read each sample as a layer.
struct SampledTarget {
    std::array<GLenum, 4> samplerTypes;
    GLenum readAs;
};

// In the order of textureTargets.
constexpr std::array<SampledTarget, textureTargetCount> sampledTargets = {{
    {{GL_SAMPLER_2D, GL_INT_SAMPLER_2D, GL_UNSIGNED_INT_SAMPLER_2D, GL_SAMPLER_2D_SHADOW}, GL_TEXTURE_2D},
    {{GL_SAMPLER_CUBE, GL_INT_SAMPLER_CUBE, GL_UNSIGNED_INT_SAMPLER_CUBE, GL_SAMPLER_CUBE_SHADOW}, GL_TEXTURE_CUBE_MAP},
    {{GL_SAMPLER_3D, GL_INT_SAMPLER_3D, GL_UNSIGNED_INT_SAMPLER_3D}, GL_TEXTURE_3D},
    {{GL_SAMPLER_2D_ARRAY, GL_INT_SAMPLER_2D_ARRAY, GL_UNSIGNED_INT_SAMPLER_2D_ARRAY, GL_SAMPLER_2D_ARRAY_SHADOW},
     GL_TEXTURE_2D_ARRAY},
    {{GL_SAMPLER_1D, GL_INT_SAMPLER_1D, GL_UNSIGNED_INT_SAMPLER_1D, GL_SAMPLER_1D_SHADOW}, GL_TEXTURE_2D},
    {{GL_SAMPLER_1D_ARRAY, GL_INT_SAMPLER_1D_ARRAY, GL_UNSIGNED_INT_SAMPLER_1D_ARRAY, GL_SAMPLER_1D_ARRAY_SHADOW},
     GL_TEXTURE_2D_ARRAY},
    {{GL_SAMPLER_2D_RECT, GL_INT_SAMPLER_2D_RECT, GL_UNSIGNED_INT_SAMPLER_2D_RECT, GL_SAMPLER_2D_RECT_SHADOW},
     GL_TEXTURE_2D},
    {{GL_SAMPLER_BUFFER, GL_INT_SAMPLER_BUFFER, GL_UNSIGNED_INT_SAMPLER_BUFFER}, GL_TEXTURE_2D},
    {{GL_SAMPLER_2D_MULTISAMPLE, GL_INT_SAMPLER_2D_MULTISAMPLE, GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE},
     GL_TEXTURE_2D_ARRAY},
    {{GL_SAMPLER_2D_MULTISAMPLE_ARRAY, GL_INT_SAMPLER_2D_MULTISAMPLE_ARRAY,
      GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY},
     GL_TEXTURE_2D_ARRAY},
}};

struct SamplerType {
    size_t targetIndex;
    SampledKind kind;
};

// The type must be that of a sampler.
SamplerType samplerTypeOf(GLenum name) {
    for (size_t target = 0;; ++target)
        for (int kind = 0; kind < 4; ++kind)
            if (sampledTargets[target].samplerTypes[kind] == name) return {target, SampledKind(kind)};
}

// By SampledKind: how messages name it, and the format that an incomplete texture is taken to have.
constexpr struct {
    const char* name;
    GLenum standIn;
} sampledKinds[] = {
    {"floats", GL_RGBA8},
    {"signed integers", GL_RGBA8I},
    {"unsigned integers", GL_RGBA8UI},
    {"depth comparisons", GL_DEPTH_COMPONENT16},
};

// WEBGL_stencil_texturing reads a depth and stencil image as a colour image whose red is the stencil.
const TexelFormat& sampledFormat(const TextureObject& texture) {
    static constexpr auto stencilAsRed = [](int bytes, Channel stencil) {
        return TexelFormat{
            .name = GL_NONE, .bytes = bytes, .kind = ChannelKind::Uint, .color = {stencil}, .base = GL_RED};
    };
    static const TexelFormat narrow = stencilAsRed(4, findTexelFormat(GL_DEPTH24_STENCIL8)->stencil),
                             wide = stencilAsRed(8, findTexelFormat(GL_DEPTH32F_STENCIL8)->stencil);
    const TexelFormat& format = texture.baseImage().storage->format;
    if (texture.depthStencilMode == GL_DEPTH_COMPONENT || format.base != GL_DEPTH_STENCIL) return format;
    return format.bytes == narrow.bytes ? narrow : wide;
}

bool usesMipmaps(const SamplerState& state) { return !isOneOf(state.minFilter, GL_NEAREST, GL_LINEAR); }

bool filters(const SamplerState& state) {
    return state.magFilter != GL_NEAREST || !isOneOf(state.minFilter, GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST);
}

// OpenGL ES 2.0, section 3.7.8: a minified texture must not look sharper than a magnified one. ES 3.0 lets it.
float magnifiedUpTo(const ContextState& gl, const SamplerState& state) {
    const bool minifiesSharply = isOneOf(state.minFilter, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR);
    return !gl.has(Feature::Es3) && state.magFilter == GL_LINEAR && minifiesSharply ? 0.5f : 0.0f;
}

// OpenGL ES 3.0, section 3.8.13, and ES 2.0, section 3.8.2.
bool isComplete(const ContextState& gl, const TextureObject& texture, const SamplerState& state) {
    if (!(usesMipmaps(state) ? texture.isMipmapComplete() : texture.isBaseComplete())) return false;
    const DefinedImage& base = texture.baseImage();
    const Image& image = *base.storage;

    const bool clamps = state.wrap[0] == GL_CLAMP_TO_EDGE && state.wrap[1] == GL_CLAMP_TO_EDGE;
    const bool hasGoodSize = gl.has(Feature::TextureNpot) || hasPowerOfTwoSize(image.shape.width, image.shape.height);
    if (!hasGoodSize && (usesMipmaps(state) || !clamps)) return false;

    if (!filters(state)) return true;
    const TexelFormat& format = sampledFormat(texture);
    if (!format.isColor()) return state.compareMode != GL_NONE || base.isUnsized() || gl.follows(rule::filterableDepth);
    return base.compressed || isFilterable(gl, format);
}

SampledKind kindOf(const TexelFormat& format, const SamplerState& state) {
    if (!format.isColor()) return state.compareMode != GL_NONE ? SampledKind::Shadow : SampledKind::Float;
    if (!format.isInteger()) return SampledKind::Float;
    return format.kind == ChannelKind::Int ? SampledKind::Int : SampledKind::Uint;
}

// Where OpenGL ES leaves a mismatch undefined, depth is compared as the sampler's type says, and colours of the wrong
// kind count as incomplete.
bool suitsSampler(const ContextState& gl, const TexelFormat& format, const Conditions& conditions, int unit) {
    const SampledKind kind = kindOf(format, conditions.state);
    if (kind == conditions.kind) return true;
    if (gl.follows(rule::matchingTypes)) {
        fail(GL_INVALID_OPERATION, "the texture in unit ", unit, " gives ", sampledKinds[int(kind)].name,
             ", but the sampler that reads it takes ", sampledKinds[int(conditions.kind)].name);
    }
    return !format.isColor() && (conditions.kind == SampledKind::Float || conditions.kind == SampledKind::Shadow);
}

// A filter with no mipmaps gets them too, where they exist, for the sake of textureSize and texelFetch.
void addLevels(BoundTexture& bound, const TextureObject& texture) {
    Sampler& sampler = bound.sampler;
    const int first = texture.levels().first;
    sampler.levelCount = texture.consistentLevelCount();
    bound.images.reserve(sampler.levelCount * texture.target->faces);
    for (int index = 0; index < sampler.levelCount; ++index) {
        const Image& image = *texture.image(first + index).storage;
        TextureLevel& level = sampler.levels[index];
        level = {image.shape.width, image.shape.height, image.shape.depth * image.shape.samples,
                 int32_t(image.rowBytes), image.sliceBytes};
        for (int face = 0; face < texture.target->faces; ++face) {
            bound.images.push_back(texture.image(first + index, face).storage);
            level.faces[face] = bound.images.back()->texel(0, 0);
        }
    }
    sampler.format = &sampledFormat(texture);
}

// The buffer is read in place, as one row.
void addBuffer(const ContextState& gl, BoundTexture& bound, const TextureObject& texture, const Conditions& conditions,
               int unit) {
    bound.buffer = texture.buffer->storage;
    if (texture.bufferTexels() == 0 || !suitsSampler(gl, *texture.bufferFormat, conditions, unit)) return;
    Sampler& sampler = bound.sampler;
    sampler.format = texture.bufferFormat;
    sampler.levelCount = 1;
    sampler.levels[0] = {.width = texture.bufferTexels(), .height = 1, .depth = 1, .faces = {bound.buffer->data()}};
}

// The base format that a depth texture reads as. Desktop OpenGL's comparisons give one number in any mode.
GLenum depthModeOf(const ContextState& gl, const TextureObject& texture, SampledKind kind) {
    if (gl.follows(rule::unsizedDepthIsLuminance)) return texture.baseImage().isUnsized() ? GL_LUMINANCE : GL_RED;
    return gl.has(Feature::Legacy) && kind != SampledKind::Shadow ? texture.depthMode : GL_RED;
}

// The swizzle of depth in red that has the effect of the given one on depth in that mode.
std::array<GLenum, 4> swizzleOfDepth(std::array<GLenum, 4> swizzle, GLenum mode) {
    for (GLenum& from : swizzle) {
        if (isOneOf(from, GL_RED, GL_GREEN, GL_BLUE) && mode != GL_RED)
            from = mode == GL_ALPHA ? GL_ZERO : GL_RED;
        else if (from == GL_ALPHA && isOneOf(mode, GL_ALPHA, GL_INTENSITY))
            from = GL_RED;
    }
    return swizzle;
}

// What the kernels follow of a sampler state. Buffers and multisampled images are only fetched.
SamplerState stateInEffect(const ContextState& gl, const TextureObject& texture, const SamplerState& given) {
    const TextureTarget& target = *texture.target;
    if (target.isBuffer() || target.isMultisampled()) return {.minFilter = GL_NEAREST, .magFilter = GL_NEAREST};
    SamplerState state = given;
    state.maxAnisotropy = std::min(state.maxAnisotropy, largestAnisotropy);
    state.lodBias = std::clamp(state.lodBias, -largestLodBias, largestLodBias);
    const std::shared_ptr<Image>& base = texture.baseImage().storage;
    const bool repeatsOneRow = base && base->shape.height == 1 && state.wrap[1] == GL_REPEAT;
    if (target.axes == 1 || (repeatsOneRow && gl.follows(rule::singleRowsClamp))) state.wrap[1] = GL_CLAMP_TO_EDGE;
    return state;
}

FrozenTexture freeze(ContextState& gl, const TextureObject& texture, const Conditions& conditions, int unit) {
    const SamplerState state = stateInEffect(gl, texture, conditions.state);
    const auto bound = std::make_shared<BoundTexture>();
    Sampler& sampler = bound->sampler;
    sampler.target = sampledTargets[texture.target->index()].readAs;
    sampler.format = findTexelFormat(sampledKinds[int(conditions.kind)].standIn);
    sampler.seamlessCube = conditions.seamlessCube;
    sampler.magnifiedUpTo = magnifiedUpTo(gl, state);
    sampler.state = state;
    sampler.state.compareMode = conditions.kind == SampledKind::Shadow ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE;

    LevelRange sampledLevels;
    // WebGL refuses the wrong kind of sampler for an incomplete texture too, once its base level is defined.
    const bool suits = texture.baseImage().hasTexels() && suitsSampler(gl, sampledFormat(texture), conditions, unit);
    if (suits && isComplete(gl, texture, state)) {
        addLevels(*bound, texture);
        sampler.swizzle = sampler.format->isColor()
                              ? texture.swizzle
                              : swizzleOfDepth(texture.swizzle, depthModeOf(gl, texture, conditions.kind));
        sampledLevels = texture.levels();
        if (!usesMipmaps(state)) sampledLevels.last = sampledLevels.first;
    } else if (texture.buffer) {
        addBuffer(gl, *bound, texture, conditions, unit);
    }
    gl.renderer().adopt(*bound);
    kernels<SampleKernels>(gl.renderer().isa()).prepare(sampler);
    return {conditions, sampledLevels, bound};
}

// Keeps as many as one draw can use at once, so that none of those is dropped while the draw is put together.
void bringToFront(ContextState& gl, TextureObject& texture, const Conditions& conditions, int unit) {
    std::vector<FrozenTexture>& frozen = texture.frozen;
    const auto found = std::ranges::find(frozen, conditions, &FrozenTexture::conditions);
    if (found != frozen.end()) return void(std::rotate(frozen.begin(), found, found + 1));
    frozen.insert(frozen.begin(), freeze(gl, texture, conditions, unit));
    if (frozen.size() <= maxTextureUnits) return;
    frozen.pop_back();
    gl.noteObjectChange();  // another context's packet may point to it
}

void refuseFeedbackLoop(const FramebufferObject& framebuffer, const TextureObject& texture, int unit) {
    for (const AttachmentPoint* point : framebuffer.usedPoints()) {
        if (point->texture.get() == &texture && texture.frozen.front().sampledLevels.contains(point->level)) {
            fail(GL_INVALID_OPERATION, "level ", point->level, " of the texture in unit ", unit,
                 " is attached to the framebuffer, so it cannot be sampled too");
        }
    }
}

}  // namespace

const BoundTexture& textureForDraw(ContextState& gl, int unit, GLenum samplerType) {
    const SamplerType type = samplerTypeOf(samplerType);
    const TextureUnit& bindings = gl.images.units[unit];
    TextureObject& texture = *bindings.textures[type.targetIndex];

    const bool seamlessCube = gl.has(Feature::Desktop) ? gl.images.seamlessCubeMaps : gl.has(Feature::Es3);
    const Conditions conditions{bindings.sampler ? bindings.sampler->state : texture.sampling, type.kind, gl.extensions,
                                seamlessCube};
    if (texture.buffer && !texture.frozen.empty() && texture.frozen.front().bound->buffer != texture.buffer->storage)
        texture.changed();
    if (texture.frozen.empty() || texture.frozen.front().conditions != conditions) [[unlikely]]
        bringToFront(gl, texture, conditions, unit);
    if (gl.follows(rule::noFeedbackLoops)) refuseFeedbackLoop(*gl.images.drawFramebuffer, texture, unit);
    return *texture.frozen.front().bound;
}

}  // namespace lanegl::core
