#include "gl/textures/texture.hpp"

#include "gl/context/context_state.hpp"
#include "kernels/desktop_gl.hpp"

namespace lanegl::core {

using enum TextureTarget::Storage;

constexpr std::array<TextureTarget, textureTargetCount> textureTargets = {{
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D, Feature::Base, 2, maxImageSize},
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP, Feature::Base, 2, maxImageSize, 1, 6},
    {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D, Feature::Es3, 3, max3dTextureSize, max3dTextureSize},
    {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY, Feature::Es3, 2, maxImageSize, maxArrayLayers},
    {GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D, Feature::Desktop, 1, maxImageSize},
    {GL_TEXTURE_1D_ARRAY, GL_TEXTURE_BINDING_1D_ARRAY, Feature::Desktop, 1, maxImageSize, maxArrayLayers},
    {GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE, Feature::Desktop, 2, maxImageSize, 1, 1, OneLevel},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER, Feature::Desktop, 1, maxBufferTexels, 1, 1, Buffer},
    {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE, Feature::Desktop, 2, maxImageSize, 1, 1,
     Multisampled},
    {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY, Feature::Desktop, 2, maxImageSize,
     maxArrayLayers, 1, Multisampled},
}};

void TextureObject::setTarget(const TextureTarget& first) {
    const size_t count = size_t(first.hasMipmaps() ? maxLevels : 1) * first.faces;
    imagesReservation.raiseTo(sizeof(DefinedImage) * count);
    images.resize(count);
    target = &first;
    wasBound = true;
    if (first.isRectangle()) {
        sampling.minFilter = GL_LINEAR;
        sampling.wrap.fill(GL_CLAMP_TO_EDGE);
    }
}

void TextureObject::changed() {
    ++revision;
    frozen.clear();
}

const DefinedImage& TextureObject::image(int level, int face) const {
    static const DefinedImage undefined;
    const size_t index = size_t(level) * target->faces + face;
    return index < images.size() ? images[index] : undefined;
}

void TextureObject::define(int level, int face, DefinedImage definition) {
    DefinedImage& defined = images[level * target->faces + face];
    if (defined == definition) return;
    defined = std::move(definition);
    changed();
}

LevelRange TextureObject::levels() const {
    if (immutableLevels > 0) {
        const int first = std::min(baseLevel, immutableLevels - 1);
        return {first, std::clamp(maxLevel, first, immutableLevels - 1)};
    }
    const DefinedImage& base = image(baseLevel);
    if (!base.hasTexels()) return {.first = baseLevel};
    return {baseLevel, std::min(maxLevel, baseLevel + target->fullLevelCount(base.storage->shape) - 1)};
}

bool TextureObject::isBaseComplete() const { return consistentLevelCount() > 0; }

bool TextureObject::isMipmapComplete() const {
    const LevelRange range = levels();
    return range.first <= range.last && consistentLevelCount() > range.last - range.first;
}

int TextureObject::consistentLevelCount() const {
    const LevelRange range = levels();
    const DefinedImage& base = image(range.first);
    if (!base.hasTexels()) return 0;

    int count = 0;
    do {
        const ImageShape shape = target->reduced(base.storage->shape, count);
        for (int face = 0; face < target->faces; ++face) {
            const DefinedImage& other = image(range.first + count, face);
            if (!other.storage || !other.hasFormatOf(base) || other.storage->shape != shape) return count;
        }
    } while (range.contains(range.first + ++count));
    return count;
}

int TextureObject::bufferTexels() const {
    return buffer ? int(std::min<size_t>(buffer->size() / bufferFormat->bytes, maxBufferTexels)) : 0;
}

const TextureTarget& textureTarget(const ContextState& gl, GLenum name) {
    for (const TextureTarget& target : textureTargets) {
        if (target.name == name && gl.has(target.feature)) return target;
    }
    failEnum("target", name);
}

std::pair<const TextureTarget&, int> faceTarget(const ContextState& gl, const char* argument, GLenum name) {
    if (name == GL_TEXTURE_2D) return {textureTarget(gl, name), 0};
    const TextureTarget& cube = textureTarget(gl, GL_TEXTURE_CUBE_MAP);
    const GLenum face = name - GL_TEXTURE_CUBE_MAP_POSITIVE_X;
    if (face >= GLenum(cube.faces)) failEnum(argument, name);
    return {cube, int(face)};
}

void requireLevel(const TextureTarget& target, GLint level) {
    if (level < 0 || level >= target.levelLimit())
        fail(GL_INVALID_VALUE, "level is ", level, ", but must be from 0 to ", target.levelLimit() - 1);
}

TextureObject& activeTextureOf(ContextState& gl, const TextureTarget& target) {
    gl.noteObjectChange();
    TextureObject& texture = *gl.images.units[gl.images.activeUnit].textures[target.index()];
    if (gl.follows(rule::noDefaultTextures) && !handleOf(&texture))
        fail(GL_INVALID_OPERATION, "no texture is bound to target in unit ", gl.images.activeUnit);
    return texture;
}

}  // namespace lanegl::core
