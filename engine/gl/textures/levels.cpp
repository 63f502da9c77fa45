// The calls that define many levels at once. Each allocates them all before it changes any.
#include "gl/context/context_state.hpp"
#include "gl/textures/calls.hpp"
#include "gl/textures/format_rules.hpp"
#include "gl/textures/kept_blocks.hpp"
#include "pipeline/transfer/compressed.hpp"

namespace lanegl::core {
namespace {

// `images` go by level, then by face.
void defineLevels(TextureObject& texture, int firstLevel, std::vector<DefinedImage> images) {
    const int faces = texture.target->faces;
    for (int index = 0; index < int(images.size()); ++index)
        texture.define(firstLevel + index / faces, index % faces, std::move(images[index]));
}

void texStorage(ContextState& gl, Dimensions dimensions, GLenum targetName, int levels, GLenum internalFormat,
                Size size) {
    const TextureTarget& target = storageTarget(gl, dimensions, targetName);
    const CompressedFormat* compressed = availableCompressedFormat(gl, internalFormat);
    const TexelFormat* format =
        compressed ? findTexelFormat(compressed->stored) : sizedTextureFormat(gl, internalFormat);
    if (!format || internalFormat == GL_ETC1_RGB8_OES) failEnum("internalFormat", internalFormat);
    TextureObject& texture = activeTextureOf(gl, target);

    requireImageSize(target, 0, size);
    requireLevelCount(target, levels, size);
    if (!handleOf(&texture)) fail(GL_INVALID_OPERATION, "the default texture cannot be made immutable");
    if (texture.immutableLevels > 0) fail(GL_INVALID_OPERATION, "the texture is already immutable");
    requireSuits(gl, target, *format);
    if (compressed) {
        requireSuits(target, *compressed);
        requireCompressibleSize(gl, *compressed, 0, size);
    }

    const ImageShape shape = shapeOf(storedSize(target, size));
    std::vector<DefinedImage> images(size_t(target.levelLimit()) * target.faces);
    for (int index = 0; index < levels * target.faces; ++index) {
        const auto image = blankImage(gl, *format, target.reduced(shape, index / target.faces));
        // WebGL's blank contents are blocks of zeros, which need not decode to zero.
        if (compressed && gl.follows(rule::definedInitialContents))
            transfer::decompress(gl.renderer(), *compressed, nullptr, *image, {}, transfer::sizeOf(*image));
        images[index] = {image, internalFormat, compressed};
        if (compressed) images[index].blocks = keptBlocks(gl, *compressed, transfer::sizeOf(*image), nullptr);
    }
    defineLevels(texture, 0, std::move(images));
    texture.immutableLevels = levels;
}

// OpenGL ES 3.0, section 3.8.10.5. The unsized formats need not be renderable, but EXT_sRGB rules out its own.
bool canGenerateMipmaps(const ContextState& gl, const DefinedImage& base) {
    const TexelFormat& format = base.storage->format;
    if (gl.follows(rule::mipmapsAllThatFilters))
        return !format.isInteger() && format.stencil.bits == 0 &&
               (!base.compressed || isDesktopFormat(*base.compressed));
    if (base.compressed || !isFilterable(gl, format)) return false;
    return base.isUnsized() ? !format.isSrgb : isColorRenderable(gl, format);
}

void requireMipmappable(const ContextState& gl, const TextureObject& texture) {
    const DefinedImage& base = texture.baseImage();
    if (!base.storage || (!base.hasTexels() && gl.follows(rule::mipmapsNeedTexels)))
        fail(GL_INVALID_OPERATION, "the texture's base level has no texels");
    if (texture.target->isCube() && !texture.isBaseComplete())
        fail(GL_INVALID_OPERATION, "the cube's six faces must have the same size and format");
    if (!canGenerateMipmaps(gl, base)) {
        fail(GL_INVALID_OPERATION, "internal format ", Hex{base.internalFormat},
             gl.follows(rule::mipmapsAllThatFilters)
                 ? " holds integers or stencil, or is ETC or ASTC"
                 : " is not an uncompressed colour format that this context can both filter and render to");
    }
    const ImageShape& shape = base.storage->shape;
    if (!gl.has(Feature::TextureNpot) && !hasPowerOfTwoSize(shape.width, shape.height)) {
        fail(GL_INVALID_OPERATION, "the size is ", shape.width, "x", shape.height,
             ", but width and height must be powers of two");
    }
}

void generateLevels(Renderer& renderer, TextureObject& texture) {
    const TextureTarget& target = *texture.target;
    const LevelRange range = texture.levels();
    const DefinedImage& base = texture.baseImage();

    std::vector<DefinedImage> images;
    for (int level = range.first + 1; range.contains(level) && level < target.levelLimit(); ++level) {
        const ImageShape shape = target.reduced(base.storage->shape, level - range.first);
        for (int face = 0; face < target.faces; ++face) {
            const std::shared_ptr<Image>& old = texture.image(level, face).storage;
            images.push_back(
                {imageToRefill(renderer, old, base.storage->format, shape), base.internalFormat, base.compressed});
        }
    }
    for (int index = 0; index < int(images.size()); ++index) {
        const DefinedImage& above =
            index < target.faces ? texture.image(range.first, index) : images[index - target.faces];
        transfer::halve(renderer, *above.storage, *images[index].storage, target.isVolume());
    }
    defineLevels(texture, range.first + 1, std::move(images));
}

}  // namespace

void texStorage1D(ContextState& gl, GLenum target, GLsizei levels, GLenum internalFormat, GLsizei width) {
    texStorage(gl, Dimensions::One, target, levels, internalFormat, {width, 1});
}

void texStorage2D(ContextState& gl, GLenum target, GLsizei levels, GLenum internalFormat, GLsizei width,
                  GLsizei height) {
    gl.require(Feature::Es3);
    texStorage(gl, Dimensions::Two, target, levels, internalFormat, {width, height});
}

void texStorage3D(ContextState& gl, GLenum target, GLsizei levels, GLenum internalFormat, GLsizei width, GLsizei height,
                  GLsizei depth) {
    gl.require(Feature::Es3);
    texStorage(gl, Dimensions::Three, target, levels, internalFormat, {width, height, depth});
}

void generateMipmap(ContextState& gl, GLenum targetName) {
    const TextureTarget& target = textureTarget(gl, targetName);
    if (!target.hasMipmaps()) failEnum("target", targetName);
    TextureObject& texture = activeTextureOf(gl, target);
    requireMipmappable(gl, texture);
    generateLevels(gl.renderer(), texture);
}

}  // namespace lanegl::core
