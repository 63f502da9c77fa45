#include "pipeline/tiles/tile_images.hpp"

#include <algorithm>

#include "pipeline/record/depth_compression.hpp"
#include "platform/stats.hpp"
#include "platform/trace.hpp"

namespace lanegl {
namespace {

// More than this of an image is streamed, since the core that reads it next will not find it in its own cache.
constexpr size_t mostCachedBytes = 1 << 20;

int tilesAlong(int pixels) { return divideRoundingUp(pixels, tileSize); }

// Null for the slices whose solid tiles are not tracked.
KnownBits::Stored* storedBitsAt(Attachment attachment, int x, int y) {
    const auto [image, slice] = attachment;
    return slice == 0 ? &image->solidTiles[y / tileSize * tilesAlong(image->shape.width) + x / tileSize] : nullptr;
}

}  // namespace

void TileImages::prepare(const TargetLayout& layout) {
    if (layout.compression) layout.compression->plan();
    layout.forEachStorage([](const Image& image) {
        image.solidTiles.resize(size_t(tilesAlong(image.shape.width)) * tilesAlong(image.shape.height));
    });
}

void TileImages::forgetKnownBits(const TargetLayout& layout, int tile) {
    const Rect area = layout.areaOf(tile);
    for (int image = 0; image < int(layout.images.size()); ++image) {
        const Attachment attachment = layout.attachmentOf(image, layout.layerOf(tile));
        if (KnownBits::Stored* stored = storedBitsAt(attachment, area.left, area.bottom)) stored->reset();
    }
}

KnownBits::Stored* TileImages::storedBitsOf(int image) const {
    return isShared ? nullptr : storedBitsAt(layout->attachmentOf(image, layer), x, y);
}

void TileImages::useTarget(const TargetLayout& next, size_t tiles) {
    layout = &next;
    tilesInRound = tiles;
    memory.resize(std::max(memory.size(), divideRoundingUp(next.tileWords, batchLanes)));
    for (size_t i = 0; i < next.images.size(); ++i) {
        const TargetImage& image = next.images[i];
        planes[i] = {&image.format(), image.codec, image.samples(),
                     reinterpret_cast<uint32_t*>(memory.data()) + image.firstWord};
    }
}

void TileImages::open(int firstX, int firstY, int tileLayer, const Rect& rows) {
    x = firstX;
    y = firstY;
    layer = tileLayer;
    openArea = rows.intersection(layout->bounds());
    isShared = rows.height() < tileSize;
    present = changed = {};
    for (int image = 0; image < int(layout->images.size()); ++image) {
        const KnownBits::Stored* stored = storedBitsOf(image);
        known[image] = stored ? KnownBits::from(*stored, *planes[image].format) : KnownBits();
    }
}

void TileImages::close() {
    const stats::During stage(stats::Stage::TileTraffic);
    for (int image = 0; image < int(layout->images.size()); ++image)
        if (changed[image]) store(image, openArea);
}

std::optional<uint32_t> TileImages::solidDepth() const {
    const KnownBits& depth = known[layout->depth];
    return depth.isSolid() && bounds() == wholeTile ? std::optional(depth.texel()[0]) : std::nullopt;
}

void TileImages::closeCompressed() {
    const TexelFormat& format = *planes[layout->depth].format;
    known[layout->depth].forget({format.depth.mask()});
    *storedBitsOf(layout->depth) = known[layout->depth].stored(format);
}

void TileImages::store(int image, const Rect& area) {
    KnownBits::Stored* stored = storedBitsOf(image);
    const KnownBits::Stored next = known[image].stored(*planes[image].format);
    if (stored && known[image].isSolid() && *stored == next) return;
    blend.store(toRead(image), window(image, area));
    if (layout->compression && !isShared) layout->compression->depth.tileAt(x, y).isCompressed = false;
    if (stored) *stored = covers(image, area) ? next : std::nullopt;
}

// The image may be larger than the target.
bool TileImages::covers(int image, const Rect& area) const {
    const ImageShape& shape = layout->images[image].attachment.image->shape;
    return withinTile(area, x, y) == withinTile({0, 0, shape.width, shape.height}, x, y);
}

ImageWindow TileImages::window(int image, const Rect& area) const {
    const auto [storage, slice] = layout->attachmentOf(image, layer);
    const size_t texelBytes = size_t(storage->format.bytes) * storage->shape.samples;
    trace::countBytes(texelBytes * area.width() * area.height());
    return {storage->texel(x, y, slice), storage->rowBytes, storage->sliceBytes, withinTile(area, x, y),
            std::min(storage->size(), tilesInRound * tilePixels * texelBytes) > mostCachedBytes &&
                storage->rowBytes % 64 == 0};
}

const TilePlanes& TileImages::toRead(int image) {
    if (present[image]) return planes[image];
    const stats::During stage(stats::Stage::TileTraffic);
    if (known[image].isSolid())
        blend.fill(planes[image], wholeTile, known[image].texel(), everyBit);
    else if (layout->compression && layout->compression->depth.tileAt(x, y).isCompressed)
        layout->compression->expandToPlane(x, y, planes[image].plane(0));
    else
        blend.load(planes[image], window(image, openArea));
    present[image] = true;
    return planes[image];
}

const TilePlanes& TileImages::toWrite(int image, const TexelWords& bits) {
    toRead(image);
    changed[image] = true;
    known[image].forget(bits);
    return planes[image];
}

// The bits that such a clear leaves are often all alike, as a stencil that nothing uses is. Once that is seen, the next
// is a fast clear.
void TileImages::clearMaskedBits(const ClearRecord& clear) {
    const TilePlanes& tile = toWrite(clear.image, clear.changedBits);
    blend.fill(tile, wholeTile, clear.texel, clear.changedBits);
    known[clear.image].learn(clear.texel, clear.changedBits);
    if (!blend.isSolid(tile)) return;
    TexelWords texel{};
    for (int word = 0; word < tile.format->words(); ++word) texel[word] = *tile.plane(word);
    known[clear.image].learn(texel, everyBit);
}

void TileImages::clear(const ClearRecord& clear) {
    const stats::During stage(stats::Stage::TileTraffic);
    if (known[clear.image].includes(clear.texel, clear.changedBits)) return;
    const Rect area = withinTile(clear.area.intersection(openArea), x, y);
    if (area != bounds())
        return blend.fill(toWrite(clear.image, clear.changedBits), area, clear.texel, clear.changedBits);
    KnownBits after = known[clear.image];
    after.learn(clear.texel, clear.changedBits);
    if (!after.isSolid()) return clearMaskedBits(clear);
    // A fast clear.
    known[clear.image] = after;
    present[clear.image] = false;
    changed[clear.image] = true;
}

void TileImages::resolve(const ResolveRecord& resolve) {
    const stats::During stage(stats::Stage::TileTraffic);
    const bool isSolid = known[resolve.from].isSolid();
    if (!isSolid) blend.resolve(toRead(resolve.from), planes[resolve.to]);
    known[resolve.to] = isSolid ? known[resolve.from] : KnownBits();
    present[resolve.to] = !isSolid;
    store(resolve.to, resolve.area.intersection(openArea));
}

}  // namespace lanegl
