#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/setup/setup.hpp"

namespace lanegl {

// Primitives that are adjacent in the heap and touch the same tiles. Neighbours in a mesh usually do, so a bin is much
// shorter than the list that it stands for.
struct BinEntry {
    uint32_t firstPrimitive, count;
    uint32_t draw;
    uint32_t task;  // counted from the first of the round
};

// A stretch of the heap, or its staged copy.
struct HeapPart {
    const std::byte* bytes;
    uint32_t firstOffset;

    template <class T>
    const T& at(uint32_t offset) const {
        return *reinterpret_cast<const T*>(bytes + (offset - firstOffset));
    }
};

// What one worker has found for each tile, in order.
class Bins {
public:
    explicit Bins(const SetupKernels& kernels) : kernels(kernels) {}

    // Empties every bin. Past `mostKeptBytes` they give up their memory too.
    void reset(int tilesAcross, int tilesInLayer, size_t mostKeptBytes, int layerCount = 1);
    int layerCount() const { return layers; }
    // For what is added from now on.
    void useLayer(int layer) { firstTile = layer * tiles; }

    // Sorts `all` by the tile range of each of its primitives. Returns the bytes that this took.
    size_t add(HeapPart piece, const SetupState& setup, const BinEntry& all, const TileRange* ranges);

    // Drops the entries of that task and of later ones.
    void dropFrom(uint32_t task);

    std::span<const BinEntry> operator[](int tile) const { return byTile[tile].entries; }
    std::span<const int> tilesTouched() const { return touched; }
    uint32_t primitivesIn(int tile) const { return byTile[tile].primitives; }

private:
    struct Bin {
        std::vector<BinEntry> entries;
        uint32_t primitives = 0;
    };

    void append(const BinEntry& entry, TileRange range);
    void appendEachByRows(HeapPart piece, BinEntry entry, TileRange range, float lineWidth);

    const SetupKernels& kernels;
    int across = 0, tiles = 0;  // of a layer
    int layers = 1, firstTile = 0;
    size_t entries = 0;       // made by the latest add
    std::vector<Bin> byTile;  // it only grows, so that a change of target costs nothing
    std::vector<int> touched;
    size_t keptBytes = 0;
    std::vector<uint32_t> runStarts;
};

}  // namespace lanegl
