// Plane compression of depth, as GPUs have it. A tile with few triangles keeps their edges and depth planes in place of
// its texels, and a lookup works out the one texel that it wants. A small picture reads so little of a large shadow map
// that this costs a fraction of drawing it. The texels are the same to the bit.
#pragma once

#include <atomic>

#include "kernels/raster/raster.hpp"

namespace lanegl {

// As many as fit in a tile's own memory.
inline constexpr int maxCompressedTriangles = 256;

// What all the triangles of a tile must have in common.
struct NearestDepthRule {
    Rect clip;  // within the tile
    float lowest, highest;
    bool isReversed;

    bool operator==(const NearestDepthRule&) const = default;
};

struct CompressedTile {
    bool isCompressed = false;
    uint16_t triangles = 0;
    uint32_t background = 0;  // the texel where there is none
    NearestDepthRule rule{};
};

// An image of 32-bit depth texels, some of whose whole tiles may be compressed.
struct CompressedDepth {
    std::byte* texels;
    uint32_t rowTexels;
    int tilesAcross;
    float depthScale;  // these two as in SampleTests
    int depthShift;
    CompressedTile* tiles;
    // Gives the texels at `count` indices, which are y * rowTexels + x.
    void (*read)(const CompressedDepth& image, const uint32_t* indices, uint32_t* words, int count);

    bool hasCompressedTiles = false;
    // Since it was last drawn. It stops at `mostLookups`, where compression cannot pay.
    std::atomic<uint32_t> lookups = 0;
    uint32_t mostLookups = 0;

    CompressedTile& tileAt(int x, int y) const { return tiles[(y >> tileBits) * tilesAcross + (x >> tileBits)]; }

    // For a sampler that is about to load texels. False if it can load them as they are.
    bool standsInWayOf(int count) {
        if (lookups.load(std::memory_order_relaxed) < mostLookups) lookups.fetch_add(count, std::memory_order_relaxed);
        return hasCompressedTiles;
    }
};

// The triangles of one draw in a tile.
struct TriangleRun {
    const SetupState* setup;
    const uint32_t* primitives;  // readable for a vector more
    int count;
};

struct DepthKernels {
    // Writes the triangles over the texels of the tile that starts at (x, y). Returns how many can show in it.
    int (*compress)(const CompressedDepth& image, int x, int y, const std::byte* heap,
                    std::span<const TriangleRun> runs);
    decltype(CompressedDepth::read) read;
};

}  // namespace lanegl
