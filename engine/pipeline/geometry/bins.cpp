#include "pipeline/geometry/bins.hpp"

#include <algorithm>
#include <utility>

namespace lanegl {

int Segment::listPrimitives(const Heap& heap, const SetupKernels& kernels, int tileX, int tileY, uint32_t* out) const {
    if (!isSorted)
        return kernels.selectForTile(heap.as<TileRange>(items + count * sizeof(Primitive)), items, count, tileX, tileY,
                                     out);
    std::copy_n(heap.as<uint32_t>(items), count, out);
    return count;
}

void Bins::reset(int tilesAcross, int tileCount) {
    across = tilesAcross;
    latest.assign(tileCount, 0);
    tally.assign(tileCount, 0);
    touched.resize(tileCount + 1);
}

void Bins::link(int tile, uint32_t offset, Segment segment) {
    segment.next = std::exchange(latest[tile], offset);
    *heap.as<Segment>(offset) = segment;
}

void Bins::add(uint32_t task, const Survivors& survivors, int count) {
    if (count == 0) return;
    const uint32_t firstOffset = cursor.take(count * (sizeof(Primitive) + sizeof(TileRange)));
    std::copy_n(survivors.primitives, count, heap.as<Primitive>(firstOffset));

    // A tile can look through some 50 ranges in the time it takes to sort one pair. So only scattered primitives are
    // sorted: those of a mesh lie in a few tiles, and large ones are wanted by most tiles that look.
    constexpr size_t looksPerPair = 50, mostPairs = 1 << 20;
    const TileSpread spread = kernels.spread(survivors.tiles, count);
    if (spread.pairs <= mostPairs &&
        spread.pairs * looksPerPair < size_t(spread.all.count()) * roundUp(count, 2 * batchLanes))
        return addSorted(task, firstOffset, {survivors.tiles, size_t(count)}, spread.pairs);

    std::copy_n(survivors.tiles, count, heap.as<TileRange>(firstOffset + count * sizeof(Primitive)));
    uint32_t next = cursor.take(spread.all.count() * sizeof(Segment));
    forEachTile(spread.all, [&](int tile) {
        link(tile, next, {.task = task, .items = firstOffset, .count = uint32_t(count), .isSorted = false});
        next += sizeof(Segment);
    });
}

// A counting sort. Each tile's list follows its segment.
void Bins::addSorted(uint32_t task, uint32_t firstOffset, std::span<const TileRange> tiles, size_t pairs) {
    size_t touchedCount = 0;
    for (const TileRange range : tiles)
        forEachTile(range, [&](int tile) {
            touched[touchedCount] = tile;
            touchedCount += tally[tile]++ == 0;
        });

    uint32_t next = cursor.take(touchedCount * sizeof(Segment) + pairs * sizeof(uint32_t));
    for (const uint32_t tile : std::span(touched).first(touchedCount)) {
        const uint32_t items = next + sizeof(Segment), count = std::exchange(tally[tile], items);
        link(int(tile), next, {.task = task, .items = items, .count = count, .isSorted = true});
        next = items + count * sizeof(uint32_t);
    }
    for (uint32_t offset = firstOffset; const TileRange range : tiles) {
        forEachTile(range, [&](int tile) {
            *heap.as<uint32_t>(tally[tile]) = offset;
            tally[tile] += sizeof(uint32_t);
        });
        offset += sizeof(Primitive);
    }
    for (const uint32_t tile : std::span(touched).first(touchedCount)) tally[tile] = 0;
}

void Bins::take(int tile, std::vector<Segment>& out) {
    if (latest[tile] == 0) return;
    for (uint32_t offset = std::exchange(latest[tile], 0); offset != 0; offset = out.back().next)
        out.push_back(*heap.as<Segment>(offset));
}

}  // namespace lanegl
