#include "pipeline/tiles/tile_images.hpp"

#include <algorithm>

#include "tasks/stats.hpp"

namespace lanegl {
namespace {

constexpr size_t largestCachedImage = 4 << 20;

}  // namespace

void TileImages::useTarget(const TargetLayout& next) {
    layout = &next;
    memory.resize(std::max(memory.size(), divideRoundingUp(next.tileWords, batchLanes)));
    for (size_t i = 0; i < next.images.size(); ++i) {
        const TargetImage& image = next.images[i];
        planes[i] = {&image.format(), image.codec, image.samples(),
                     reinterpret_cast<uint32_t*>(memory.data()) + image.firstWord};
    }
}

void TileImages::open(int firstX, int firstY) {
    x = firstX;
    y = firstY;
    present = changed = {};
}

void TileImages::close() {
    const stats::During stage(stats::Stage::TileTraffic);
    for (int image = 0; image < int(layout->images.size()); ++image)
        if (changed[image]) blend.store(planes[image], window(image, layout->bounds()));
}

ImageWindow TileImages::window(int image, const Rect& area) const {
    const auto [storage, slice] = layout->images[image].attachment;
    return {storage->texel(x, y, slice), storage->rowBytes, storage->sliceBytes, withinTile(area, x, y),
            storage->size() > largestCachedImage && storage->rowBytes % 64 == 0};
}

const TilePlanes& TileImages::toRead(int image) {
    if (present[image]) return planes[image];
    const stats::During stage(stats::Stage::TileTraffic);
    blend.load(planes[image], window(image, layout->bounds()));
    present[image] = true;
    return planes[image];
}

const TilePlanes& TileImages::toWrite(int image) {
    changed[image] = true;
    return toRead(image);
}

void TileImages::clear(const ClearRecord& clear) {
    const stats::During stage(stats::Stage::TileTraffic);
    const Rect area = withinTile(clear.area, x, y);
    const bool coversTile = area == withinTile(layout->bounds(), x, y);
    if (coversTile && clear.changedBits == everyBit) present[clear.image] = true;
    blend.fill(toWrite(clear.image), coversTile ? wholeTile : area, clear.texel, clear.changedBits);
}

void TileImages::resolve(const ResolveRecord& resolve) {
    const stats::During stage(stats::Stage::TileTraffic);
    blend.resolve(toRead(resolve.from), planes[resolve.to]);
    blend.store(planes[resolve.to], window(resolve.to, resolve.area));
}

}  // namespace lanegl
