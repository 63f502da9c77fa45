#pragma once

#include <array>
#include <span>
#include <vector>

#include "pipeline/record/pass.hpp"
#include "pipeline/tiles/depth_sorter.hpp"
#include "pipeline/tiles/draw_sorter.hpp"
#include "pipeline/tiles/fragment_shading.hpp"
#include "pipeline/tiles/primitive_queue.hpp"
#include "pipeline/tiles/tile_plan.hpp"

namespace lanegl {

// One thread's part of the tile stage: it takes a tile through a pass's clears and binned primitives, in order.
class TileWorker {
public:
    TileWorker(const Heap& heap, Watchdog& watchdog, Isa isa);

    // For a round that draws so many tiles.
    void usePass(const Pass& next, size_t tiles);

    void draw(const TileTask& task, const GeometryStage::Round& round);

private:
    // Every sample may show another primitive.
    struct FragmentList {
        static_assert(maxQuadsPerCall <= maxSamples * tilePixels);
        std::array<uint32_t, maxSamples * tilePixels + batchLanes> primitives, places;

        Fragments empty(bool areQuads) { return {primitives.data(), places.data(), 0, areQuads}; }
    };

    bool compress(std::span<const ClearRecord>& clears);
    void applyClears(std::span<const ClearRecord>& clears, uint32_t beforeDraw);
    void drawQueued(uint32_t drawNumber);
    void drawSorted(const DrawRecord& draw, TileDraw tile);
    void drawListed(const DrawRecord& draw, const TileDraw& tile, const SampleTests& tests,
                    std::span<const uint32_t> primitives, RasterOutput output, uint64_t* passedLate);
    uint32_t* planeFor(int image, Channel field, bool writes);
    void shadeVisible();
    void shadeVisibleByDraw(const Fragments& visible);
    void shadeVisible(uint32_t drawNumber, const Fragments& fragments);

    const Heap& heap;
    Watchdog& watchdog;
    const RasterKernels& raster;
    const Pass* pass = nullptr;
    int x = 0, y = 0;
    std::optional<Rect> band;
    SetupState setupInBand{.kind = PrimitiveKind::Triangle};

    TileImages images;
    FragmentShading shading;
    PrimitiveQueue queue;

    HierarchicalDepth hierarchicalDepth{};
    Visibility visibility{};
    std::vector<uint32_t> deferredDraws;  // those in `visibility`
    size_t deferredPrimitives = 0;
    DrawSorter sorter;
    DepthSorter depthSorter;
    FragmentList found, sorted;
    std::array<uint32_t, maxQuadsPerCall + maxLanes> quadRanks{};
};

}  // namespace lanegl
