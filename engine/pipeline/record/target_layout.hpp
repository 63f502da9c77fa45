#pragma once

#include <array>
#include <vector>

#include "kernels/blend/blend.hpp"
#include "pipeline/record/commands.hpp"

namespace lanegl {

struct TargetImage {
    Attachment attachment;
    TexelCodec codec;
    size_t firstWord;  // of its planes, in a worker's tile

    const TexelFormat& format() const { return attachment.image->format; }
    int samples() const { return attachment.image->shape.samples; }
};

// The images of a render target, each listed once, and the tiles over them.
struct TargetLayout {
    static constexpr int absent = -1;
    static constexpr int mostImages = maxDrawBuffers + 3;  // with depth, stencil and a resolve's destination

    TargetLayout(const RenderTarget& target, Isa isa);

    // Returns its place in `images`, or `absent` for an empty attachment.
    int add(Attachment attachment);
    // A bit for each of `images` that is a slice of it, in any layer.
    uint32_t placesOf(const Image& image) const;
    Attachment attachmentOf(int image, int layer) const { return target.inLayer(images[image].attachment, layer); }
    // Calls `visit` with the storage of every layer, some of it more than once.
    void forEachStorage(const auto& visit) const {
        for (const TargetImage& image : images) visit(*image.attachment.image);
        for (const std::array<Image*, 6>& faces : target.cubes)
            for (Image* face : faces) visit(*face);
    }

    Rect bounds() const { return {0, 0, target.width, target.height}; }
    int tilesAcross() const { return divideRoundingUp(target.width, tileSize); }
    // Tiles are numbered by rows, a layer after another.
    int tilesInLayer() const { return tilesAcross() * divideRoundingUp(target.height, tileSize); }
    int tileCount() const { return tilesInLayer() * target.layers; }
    int layerOf(int tile) const { return target.layers > 1 ? tile / tilesInLayer() : 0; }
    // It may reach past the bounds.
    Rect areaOf(int tile) const {
        tile -= layerOf(tile) * tilesInLayer();
        const int x = tile % tilesAcross() * tileSize, y = tile / tilesAcross() * tileSize;
        return {x, y, x + tileSize, y + tileSize};
    }
    size_t bytes() const { return tileCount() * tileWords * sizeof(uint32_t); }

    RenderTarget target;
    Isa isa;
    std::vector<TargetImage> images;
    size_t tileWords = 0;
    int samples = 1;
    std::array<int, maxDrawBuffers> colors;
    int depth, stencil;
    DepthCompression* compression;  // if the target is one image that may be compressed
};

// The bits of a colour texel that a colour mask lets change; all of them if it passes every channel there is.
TexelWords changedBits(const TexelFormat& format, const std::array<bool, 4>& colorMask);

// The largest stored depth, or 0 if depth is stored as a float.
inline float depthScaleOf(const TexelFormat& format) {
    return format.kind == ChannelKind::Float ? 0 : float((1 << format.depth.bits) - 1);
}

inline constexpr TexelWords everyBit = {~0u, ~0u, ~0u, ~0u};

}  // namespace lanegl
