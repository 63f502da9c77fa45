#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/setup/setup.hpp"
#include "pipeline/heap.hpp"

namespace lanegl {

// What one geometry task has for one tile.
struct Segment {
    uint32_t next;  // the worker's previous segment for the tile, or 0
    uint32_t task;  // counted from the first since the heap was cleared
    uint32_t items;
    // If sorted, `items` lists the offsets of this tile's primitives. If not, it is all of the task's primitives
    // followed by their tile ranges, and the tile picks out its own.
    uint32_t count : 31, isSorted : 1;

    // `out` needs room for `count` offsets and a vector more.
    int listPrimitives(const Heap& heap, const SetupKernels& kernels, int tileX, int tileY, uint32_t* out) const;
};

// One worker's segments, by tile.
class Bins {
public:
    Bins(Heap& heap, HeapCursor& cursor, const SetupKernels& kernels) : heap(heap), cursor(cursor), kernels(kernels) {}

    void reset(int tilesAcross, int tileCount);
    void add(uint32_t task, const Survivors& survivors, int count);

    // Moves a tile's segments to `out`. Different tiles may be taken at once.
    void take(int tile, std::vector<Segment>& out);

private:
    void addSorted(uint32_t task, uint32_t firstOffset, std::span<const TileRange> tiles, size_t pairs);
    void link(int tile, uint32_t offset, Segment segment);

    template <class Function>
    void forEachTile(TileRange range, Function function) const {
        for (int y = range.bottom; y <= range.top; ++y)
            for (int x = range.left; x <= range.right; ++x) function(y * across + x);
    }

    Heap& heap;
    HeapCursor& cursor;
    const SetupKernels& kernels;
    int across = 0;
    std::vector<uint32_t> latest;
    std::vector<uint32_t> tally, touched;  // for sorting; `tally` is all zeros between tasks
};

}  // namespace lanegl
