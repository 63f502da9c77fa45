#include "pipeline/record/depth_compression.hpp"

#include <algorithm>
#include <cstring>

#include "pipeline/record/target_layout.hpp"

namespace lanegl {
namespace {

// Measured costs, in nanoseconds.
constexpr float toDrawTile = 3500, toDrawTriangle = 25, toLookUp = 8, toLookAtTriangle = 0.4f;

int tilesAlong(int pixels) { return divideRoundingUp(pixels, tileSize); }

// Up to this many, looking at every triangle for each lookup costs less than drawing them.
int triangleLimitFor(float lookupsInTile) {
    const float saved = toDrawTile - lookupsInTile * toLookUp;
    const float lostToEach = std::max(lookupsInTile * toLookAtTriangle - toDrawTriangle, 1.0f);
    return saved > 0 ? std::min(int(saved / lostToEach), maxCompressedTriangles) : -1;
}

// offsetOf(n) leads from the tile's first texel to that of word n.
void readTile(const CompressedDepth& depth, int x, int y, uint32_t* words, const auto& offsetOf) {
    for (int first = 0; first < tilePixels; first += batchLanes) {
        Row indices;
        for (int n = 0; n < batchLanes; ++n) indices.lanes[n] = y * depth.rowTexels + x + offsetOf(first + n);
        depth.read(depth, indices.lanes, words + first, batchLanes);
    }
}

}  // namespace

bool DepthCompression::suits(const Image& image) {
    constexpr int leastSide = 8 * tileSize;
    const ImageShape& shape = image.shape;
    return image.format.depth.bits > 0 && image.format.bytes == sizeof(uint32_t) && shape.depth * shape.samples == 1 &&
           std::min(shape.width, shape.height) >= leastSide;
}

bool DepthCompression::canRead(const Sampler& sampler) {
    return sampler.target == GL_TEXTURE_2D && sampler.levelCount == 1 && sampler.state.minFilter == GL_NEAREST &&
           sampler.state.magFilter == GL_NEAREST;
}

DepthCompression* DepthCompression::of(const RenderTarget& target) {
    const Image* image = target.depth.image;
    if (!image || !image->compression || !image->compression->isOn) return nullptr;
    const bool isAlone = std::ranges::none_of(target.colors, &Attachment::image) &&
                         (!target.stencil.image || target.stencil.image == image);
    return isAlone ? image->compression.get() : nullptr;
}

DepthCompression::DepthCompression(const Image& image, Isa isa)
    : kernels(lanegl::kernels<DepthKernels>(isa)),
      tiles(size_t(tilesAlong(image.shape.width)) * tilesAlong(image.shape.height)),
      depth{.texels = image.texel(0, 0),
            .rowTexels = uint32_t(image.rowBytes / sizeof(uint32_t)),
            .tilesAcross = tilesAlong(image.shape.width),
            .depthScale = depthScaleOf(image.format),
            .depthShift = image.format.depth.offset,
            .tiles = tiles.data(),
            .read = kernels.read,
            .mostLookups = uint32_t(float(tiles.size()) * toDrawTile / toLookUp)} {}

void DepthCompression::plan() {
    if (const uint32_t lookups = depth.lookups.exchange(0))
        limit = triangleLimitFor(float(lookups) / float(tiles.size()));
    if (wasDrawnOn) limit = -1;
    depth.hasCompressedTiles =
        limit >= 0 || (depth.hasCompressedTiles && std::ranges::any_of(tiles, &CompressedTile::isCompressed));
}

void DepthCompression::expandToPlane(int x, int y, uint32_t* plane) {
    wasDrawnOn = true;
    readTile(depth, x, y, plane, [&](int position) { return rowOf(position) * depth.rowTexels + columnOf(position); });
}

void DepthCompression::expandInPlace(size_t tile) {
    if (!tiles[tile].isCompressed) return;
    const int x = int(tile % depth.tilesAcross) * tileSize, y = int(tile / depth.tilesAcross) * tileSize;
    std::array<uint32_t, tilePixels> words;
    readTile(depth, x, y, words.data(), [&](int n) { return n / tileSize * depth.rowTexels + n % tileSize; });
    for (size_t row = 0; row < tileSize; ++row)
        std::memcpy(depth.texels + ((y + row) * depth.rowTexels + x) * sizeof(uint32_t), &words[row * tileSize],
                    tileSize * sizeof(uint32_t));
    tiles[tile].isCompressed = false;
}

}  // namespace lanegl
