// Texture and sampler objects.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "gl/dialect/extensions.hpp"
#include "gl/textures/image_holder.hpp"
#include "gl/textures/texture_units.hpp"

namespace lanegl::core {

struct BufferObject;

inline constexpr float largestAnisotropy = 16;
inline constexpr float largestLodBias = maxLevels;
inline constexpr int maxBufferTexels = 1 << 27;

struct TextureTarget {
    enum class Storage { Mipmaps, OneLevel, Multisampled, Buffer };

    GLenum name, binding;
    Feature feature;
    int axes;  // along which texels are filtered. An array's layers are slices, even where it has one axis
    int maxSize;
    int maxDepth = 1;
    int faces = 1;
    Storage storage = Storage::Mipmaps;

    bool isCube() const { return faces > 1; }
    bool isVolume() const { return axes == 3; }
    bool hasSlices() const { return maxDepth > 1; }
    bool isLayered() const { return hasSlices() || isCube(); }
    // Whether calls give its layers as the rows of a 2D image.
    bool hasRowsAsLayers() const { return axes == 1 && hasSlices(); }
    bool hasMipmaps() const { return storage == Storage::Mipmaps; }
    bool isRectangle() const { return storage == Storage::OneLevel; }
    bool isMultisampled() const { return storage == Storage::Multisampled; }
    bool isBuffer() const { return storage == Storage::Buffer; }
    int levelLimit() const { return hasMipmaps() ? std::bit_width(unsigned(maxSize)) : 1; }
    size_t index() const;

    // The shape of the level that lies so many below one of the given shape.
    ImageShape reduced(ImageShape shape, int levels) const {
        const auto reduce = [&](int size) { return std::max(1, size >> levels); };
        return {reduce(shape.width), reduce(shape.height), isVolume() ? reduce(shape.depth) : shape.depth,
                shape.samples};
    }
    // How many levels there are from this shape down to the last.
    int fullLevelCount(ImageShape shape) const {
        if (!hasMipmaps()) return 1;
        return std::bit_width(unsigned(std::max({shape.width, shape.height, isVolume() ? shape.depth : 1})));
    }
};

extern const std::array<TextureTarget, textureTargetCount> textureTargets;

inline size_t TextureTarget::index() const { return this - textureTargets.data(); }

struct LevelRange {
    int first = 0, last = -1;

    bool contains(int level) const { return level >= first && level <= last; }
};

// What a sampler uniform gives its shader.
enum class SampledKind { Float, Int, Uint, Shadow };

// A texture as draws see it under one set of conditions.
struct FrozenTexture {
    struct Conditions {
        SamplerState state;
        SampledKind kind;
        Extensions extensions;
        bool seamlessCube;

        bool operator==(const Conditions&) const = default;
    };

    Conditions conditions;
    LevelRange sampledLevels;  // none if it is incomplete
    std::shared_ptr<const BoundTexture> bound;
};

struct TextureObject : ImageHolder {
    using Handle = TextureHandle;

    const TextureTarget* target = nullptr;  // decided for life by the first binding
    SamplerState sampling;
    // Call changed() after setting any of these.
    int baseLevel = 0, maxLevel = 1000;
    std::array<GLenum, 4> swizzle = {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA};
    GLenum depthStencilMode = GL_DEPTH_COMPONENT;
    GLenum depthMode = GL_LUMINANCE;       // only a legacy context heeds it
    std::shared_ptr<BufferObject> buffer;  // the texels of a buffer texture
    const TexelFormat* bufferFormat = findTexelFormat(GL_R8);
    int immutableLevels = 0;  // 0 unless texStorage made its images

    std::vector<FrozenTexture> frozen;  // the one used last comes first

    void setTarget(const TextureTarget& first);
    void changed();

    // An undefined image for a level that no texture can have.
    const DefinedImage& image(int level, int face = 0) const;
    void define(int level, int face, DefinedImage definition);

    // level_base to q in OpenGL ES 3.0, section 3.8.10.4: the levels that mipmapping would use, defined or not.
    LevelRange levels() const;
    const DefinedImage& baseImage() const { return image(levels().first); }

    // Whether every face of the base level has texels, with one format and shape.
    bool isBaseComplete() const;
    bool isMipmapComplete() const;
    // How many of levels(), counting from the first, have the format and shape that the base level calls for.
    int consistentLevelCount() const;
    // How many texels of a buffer texture shaders can reach.
    int bufferTexels() const;

private:
    std::vector<DefinedImage> images;  // by level, then by face
    Reservation imagesReservation;
};

struct SamplerObject : Object {
    using Handle = SamplerHandle;

    SamplerState state;
};

inline bool hasPowerOfTwoSize(int width, int height) {
    return (width & (width - 1)) == 0 && (height & (height - 1)) == 0;
}

// INVALID_ENUM unless the context has such a target.
const TextureTarget& textureTarget(const ContextState& gl, GLenum name);

// The target that TEXTURE_2D or a face of a cube belongs to, and the face. INVALID_ENUM for anything else.
std::pair<const TextureTarget&, int> faceTarget(const ContextState& gl, const char* argument, GLenum name);

// INVALID_VALUE unless textures of the target can have such a level.
void requireLevel(const TextureTarget& target, GLint level);

// The texture of the active unit. In WebGL, INVALID_OPERATION if none is bound.
TextureObject& activeTextureOf(ContextState& gl, const TextureTarget& target);

}  // namespace lanegl::core
