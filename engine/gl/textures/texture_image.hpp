// The checks and steps shared by every call that writes an image of a texture.
#pragma once

#include "gl/textures/texture.hpp"
#include "pipeline/transfer/transfer.hpp"

namespace lanegl::core {

using transfer::Place;
using transfer::Size;

// What the name of a call ends in.
enum class Dimensions { One, Two, Three };

inline ImageShape shapeOf(Size size) { return {size.width, size.height, size.depth}; }

// Of the calls that give the target its images.
inline Dimensions dimensionsOf(const TextureTarget& target) {
    return Dimensions(target.axes - 1 + int(target.hasSlices() && !target.isVolume()));
}

// These two turn a call's terms into those of storage, and back: the rows of a 1D array are stored as slices.
inline Size storedSize(const TextureTarget& target, Size size) {
    return target.hasRowsAsLayers() ? Size{size.width, size.depth, size.height} : size;
}
inline Size givenSize(const TextureTarget& target, ImageShape shape) {
    return storedSize(target, {shape.width, shape.height, shape.depth});
}

// The image that a call's target and level name. Places and sizes are as the call gives them.
class TextureImage {
public:
    // Refuses a target of other dimensions, a level out of range and, in WebGL, a target with no texture.
    TextureImage(ContextState& gl, Dimensions dimensions, GLenum target, GLint level);

    const TextureTarget& target() const { return *texture->target; }
    const DefinedImage& image() const { return texture->image(level, face); }
    int levelNumber() const { return level; }

    Size stored(Size size) const { return storedSize(target(), size); }
    Place stored(Place place) const { return target().hasRowsAsLayers() ? Place{place.x, 0, place.y} : place; }
    transfer::SourceRows stored(transfer::SourceRows rows) const {
        if (target().hasRowsAsLayers()) rows.sliceBytes = rows.rowBytes;
        return rows;
    }

    // For a call that defines the image: refuses a size or border that it cannot have, and an immutable texture.
    void requireDefinable(const ContextState& gl, Size size, GLint border) const;
    void define(DefinedImage definition) const { texture->define(level, face, std::move(definition)); }

    // For a call that changes part of it: refuses an undefined image, and a box that is not inside.
    const DefinedImage& requireContains(Place place, Size size) const;
    // For a compressed image: refuses a box that cuts through a block.
    void requireWholeBlocks(Place place, Size size) const;
    // Calls write(Image&), which writes the whole box, on storage that no pending draw needs if that comes cheap.
    void edit(Renderer& renderer, Size size, const auto& write) const {
        if (size.isEmpty()) return;
        DefinedImage edited = image();
        edited.blocks = nullptr;
        const std::shared_ptr<Image>& old = image().storage;
        edited.storage = stored(size) == transfer::sizeOf(*old)
                             ? imageToOverwrite(renderer, old, old->format, old->shape)
                             : imageToEdit(renderer, old, size_t(size.width) * size.height * size.depth);
        write(*edited.storage);
        define(std::move(edited));
    }
    // For a call that writes the texels of a compressed image in place.
    void forgetBlocks() const;

private:
    TextureObject* texture;
    int level, face = 0;
};

// The target and face of a name that stands for one image of each level. INVALID_ENUM for any other.
std::pair<const TextureTarget&, int> imageTarget(const ContextState& gl, GLenum name);

// INVALID_ENUM unless the target is one that a call of these dimensions gives storage to.
const TextureTarget& storageTarget(const ContextState& gl, Dimensions dimensions, GLenum name);

// The largest that a call can give an image of the target at that level.
Size largestSize(const TextureTarget& target, int level);

// INVALID_VALUE unless an image of the target can have that size at that level.
void requireImageSize(const TextureTarget& target, int level, Size size);

void requireNoBorder(GLint border);

// For texStorage: refuses an empty size, and a number of levels that a texture of that size cannot have.
void requireLevelCount(const TextureTarget& target, int levels, Size size);

// Refuses a format that textures of the target cannot have.
void requireSuits(const ContextState& gl, const TextureTarget& target, const TexelFormat& format);
void requireSuits(const TextureTarget& target, const CompressedFormat& format);

// INVALID_OPERATION if WebGL wants level 0 of the format to be whole blocks, and a level of this size says otherwise.
void requireCompressibleSize(const ContextState& gl, const CompressedFormat& format, int level, Size size);

}  // namespace lanegl::core
