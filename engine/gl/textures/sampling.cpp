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
    if (!format.isColor()) return state.compareMode != GL_NONE || base.isUnsized();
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
        level = {image.shape.width, image.shape.height, image.shape.depth, int32_t(image.rowBytes), image.sliceBytes};
        for (int face = 0; face < texture.target->faces; ++face) {
            bound.images.push_back(texture.image(first + index, face).storage);
            level.faces[face] = bound.images.back()->texel(0, 0);
        }
    }

    const DefinedImage& base = texture.baseImage();
    sampler.format = &sampledFormat(texture);
    sampler.swizzle = texture.swizzle;
    // The depth textures of the older dialects' extensions read as luminance.
    if (!sampler.format->isColor() && base.isUnsized()) {
        std::ranges::replace_if(sampler.swizzle, [](GLenum from) { return isOneOf(from, GL_GREEN, GL_BLUE); }, GL_RED);
    }
}

FrozenTexture freeze(ContextState& gl, const TextureObject& texture, const Conditions& conditions, int unit) {
    const auto bound = std::make_shared<BoundTexture>();
    Sampler& sampler = bound->sampler;
    sampler.target = sampledTargets[texture.target->index()].readAs;
    sampler.seamlessCube = conditions.seamlessCube;
    sampler.magnifiedUpTo = magnifiedUpTo(gl, conditions.state);
    sampler.state = conditions.state;
    sampler.state.maxAnisotropy = std::min(sampler.state.maxAnisotropy, largestAnisotropy);
    sampler.state.compareMode = conditions.kind == SampledKind::Shadow ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE;

    LevelRange sampledLevels;
    // WebGL refuses the wrong kind of sampler for an incomplete texture too, once its base level is defined.
    const bool suits = texture.baseImage().hasTexels() && suitsSampler(gl, sampledFormat(texture), conditions, unit);
    if (suits && isComplete(gl, texture, conditions.state)) {
        addLevels(*bound, texture);
        sampledLevels = texture.levels();
        if (!usesMipmaps(conditions.state)) sampledLevels.last = sampledLevels.first;
    } else {
        sampler.format = findTexelFormat(sampledKinds[int(conditions.kind)].standIn);
    }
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

    const Conditions conditions{bindings.sampler ? bindings.sampler->state : texture.sampling, type.kind, gl.extensions,
                                gl.has(Feature::Es3)};
    if (texture.frozen.empty() || texture.frozen.front().conditions != conditions) [[unlikely]]
        bringToFront(gl, texture, conditions, unit);
    if (gl.follows(rule::noFeedbackLoops)) refuseFeedbackLoop(*gl.images.drawFramebuffer, texture, unit);
    return *texture.frozen.front().bound;
}

}  // namespace lanegl::core
