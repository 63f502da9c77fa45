#pragma once

#include <array>
#include <span>
#include <vector>

#include "pipeline/geometry/bins.hpp"
#include "pipeline/pass.hpp"
#include "pipeline/tiles/fragment_shading.hpp"

namespace lanegl {

// One thread's part of the tile stage: it takes a tile through a pass's clears and binned primitives, in order.
class TileWorker {
public:
    TileWorker(const Heap& heap, Watchdog& watchdog, Isa isa);

    void usePass(const Pass& next);

    // Draws what the bins hold for a tile. `clearsDone` is the tile's own count. If `isLast`, no more of the pass's
    // primitives will follow.
    void draw(int tile, std::span<Bins* const> bins, uint32_t& clearsDone, bool isLast);

private:
    // Every sample may show another primitive.
    struct FragmentList {
        std::array<uint32_t, maxSamples * tilePixels + batchLanes> primitives, places;

        Fragments empty(bool areQuads) { return {primitives.data(), places.data(), 0, areQuads}; }
    };

    void drawListed(uint32_t& clearsDone);
    void applyClears(uint32_t& clearsDone, uint32_t beforeDraw);
    void drawPrimitives(uint32_t drawNumber, const uint32_t* primitives, int count);
    uint32_t* planeFor(int image, Channel field, bool writes);
    void shadeVisible();
    void shadeVisibleByDraw(const Fragments& visible);
    void shadeVisible(uint32_t drawNumber, const Fragments& fragments);
    uint32_t drawOf(uint32_t primitive) const { return heap.as<Primitive>(primitive)->draw; }

    const Heap& heap;
    const SetupKernels& setup;
    const RasterKernels& raster;
    const Pass* pass = nullptr;
    int x = 0, y = 0;

    TileImages images;
    FragmentShading shading;
    std::vector<Segment> segments;
    std::vector<uint32_t> listed;
    size_t listedCount = 0;

    Visibility visibility{};
    std::vector<uint32_t> waitingDraws;  // those in `visibility`
    size_t waitingPrimitives = 0;
    std::vector<uint32_t> tallyByDraw;  // all zeros between uses
    FragmentList found, sorted;
};

}  // namespace lanegl
