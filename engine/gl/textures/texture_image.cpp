#include "gl/textures/texture_image.hpp"

#include "gl/context/context_state.hpp"
#include "gl/textures/format_rules.hpp"

namespace lanegl::core {
namespace {

void requireWithin(const char* argument, int value, int limit, int level) {
    requireNotNegative(argument, value);
    if (value > limit)
        fail(GL_INVALID_VALUE, argument, " is ", value, ", but the most at level ", level, " is ", limit);
}

void requireInside(const char* offsetName, int offset, const char* sizeName, int size, int limit) {
    if (size > limit - offset) {
        fail(GL_INVALID_VALUE, offsetName, " + ", sizeName, " is ", int64_t(offset) + size, ", but the level's ",
             sizeName, " is ", limit);
    }
}

void requireWholeBlocksAlong(const char* offsetName, int offset, const char* sizeName, int size, int levelSize,
                             int blockSize) {
    if (offset % blockSize != 0)
        fail(GL_INVALID_OPERATION, offsetName, " is ", offset, ", but must be a multiple of ", blockSize);
    if (size % blockSize != 0 && offset + size != levelSize) {
        fail(GL_INVALID_OPERATION, sizeName, " is ", size, ", but must be a multiple of ", blockSize,
             " or reach the edge of the level");
    }
}

bool takesImages(const TextureTarget& target, Dimensions dimensions) {
    return dimensionsOf(target) == dimensions && !target.isMultisampled() && !target.isBuffer();
}

}  // namespace

TextureImage::TextureImage(ContextState& gl, Dimensions dimensions, GLenum targetName, GLint level) : level(level) {
    const auto [target, index] = imageTarget(gl, targetName);
    if (!takesImages(target, dimensions)) failEnum("target", targetName);
    face = index;
    texture = &activeTextureOf(gl, target);
    requireLevel(target, level);
}

void TextureImage::requireDefinable(const ContextState& gl, Size size, GLint border) const {
    requireImageSize(target(), level, size);
    requireNoBorder(border);
    if (level > 0 && !gl.has(Feature::TextureNpot) && !hasPowerOfTwoSize(size.width, size.height)) {
        fail(GL_INVALID_VALUE, "the size is ", size.width, "x", size.height,
             ", but above level 0 width and height must be powers of two");
    }
    if (texture->immutableLevels > 0)
        fail(GL_INVALID_OPERATION, "the texture is immutable, so its levels cannot be defined again");
}

const DefinedImage& TextureImage::requireContains(Place place, Size size) const {
    for (const auto& [argument, value] : {std::pair{"xOffset", place.x},
                                          {"yOffset", place.y},
                                          {"zOffset", place.z},
                                          {"width", size.width},
                                          {"height", size.height},
                                          {"depth", size.depth}})
        requireNotNegative(argument, value);
    const DefinedImage& defined = image();
    if (!defined.storage) fail(GL_INVALID_OPERATION, "level ", level, " of the texture has not been defined");
    const Size whole = givenSize(target(), defined.storage->shape);
    requireInside("xOffset", place.x, "width", size.width, whole.width);
    requireInside("yOffset", place.y, "height", size.height, whole.height);
    requireInside("zOffset", place.z, "depth", size.depth, whole.depth);
    return defined;
}

void TextureImage::requireWholeBlocks(Place place, Size size) const {
    const ImageShape& shape = image().storage->shape;
    requireWholeBlocksAlong("xOffset", place.x, "width", size.width, shape.width, image().compressed->blockWidth);
    requireWholeBlocksAlong("yOffset", place.y, "height", size.height, shape.height, image().compressed->blockHeight);
}

void TextureImage::forgetBlocks() const {
    DefinedImage decoded = image();
    decoded.blocks = nullptr;
    define(std::move(decoded));
}

std::pair<const TextureTarget&, int> imageTarget(const ContextState& gl, GLenum name) {
    if (name >= GL_TEXTURE_CUBE_MAP && name <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z) return faceTarget(gl, "target", name);
    return {textureTarget(gl, name), 0};
}

const TextureTarget& storageTarget(const ContextState& gl, Dimensions dimensions, GLenum name) {
    const TextureTarget& target = textureTarget(gl, name);
    if (!takesImages(target, dimensions)) failEnum("target", name);
    return target;
}

Size largestSize(const TextureTarget& target, int level) {
    const int side = target.maxSize >> level;
    return storedSize(target, {side, target.axes > 1 ? side : 1, target.isVolume() ? side : target.maxDepth});
}

void requireImageSize(const TextureTarget& target, int level, Size size) {
    const Size largest = largestSize(target, level);
    requireWithin("width", size.width, largest.width, level);
    requireWithin("height", size.height, largest.height, level);
    requireWithin("depth", size.depth, largest.depth, level);
    if (target.isCube() && size.width != size.height)
        fail(GL_INVALID_VALUE, "the size is ", size.width, "x", size.height, ", but a cube's faces must be square");
}

void requireNoBorder(GLint border) {
    if (border != 0) fail(GL_INVALID_VALUE, "border is ", border, ", but must be 0");
}

void requireLevelCount(const TextureTarget& target, int levels, Size size) {
    if (levels < 1 || size.isEmpty()) fail(GL_INVALID_VALUE, "levels and each of the sizes must be at least 1");
    if (const int most = target.fullLevelCount(shapeOf(storedSize(target, size))); levels > most)
        fail(GL_INVALID_OPERATION, "levels is ", levels, ", but a texture of this size has at most ", most);
}

void requireSuits(const ContextState& gl, const TextureTarget& target, const TexelFormat& format) {
    if (!format.isColor() && (target.isVolume() || (target.isCube() && !gl.has(Feature::Es3))))
        fail(GL_INVALID_OPERATION, "a texture of target ", Hex{target.name}, " cannot hold depth");
}

void requireSuits(const TextureTarget& target, const CompressedFormat& format) {
    if (target.axes == 1 || target.isRectangle())
        fail(GL_INVALID_ENUM, "a texture of target ", Hex{target.name}, " cannot be compressed");
    if (target.isVolume() ? format.family != CompressionFamily::Bptc
                          : target.hasSlices() && format.family == CompressionFamily::Etc1)
        fail(GL_INVALID_OPERATION, "a texture of target ", Hex{target.name}, " cannot have format ", Hex{format.name});
}

void requireCompressibleSize(const ContextState& gl, const CompressedFormat& format, int level, Size size) {
    if (gl.follows(rule::wholeBlockSizes) && isDesktopFormat(format) &&
        ((size.width | size.height) << level) % compressedBlockSize != 0) {
        fail(GL_INVALID_OPERATION, "the size is ", size.width, "x", size.height, " at level ", level,
             ", but in this format the width and height of level 0 must be multiples of ", compressedBlockSize);
    }
}

}  // namespace lanegl::core
