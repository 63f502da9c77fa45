#include "pipeline/tiles/tile_plan.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "pipeline/record/depth_compression.hpp"
#include "pipeline/tiles/tile_images.hpp"

namespace lanegl {
namespace {

// Costs are in primitives. What a shader will cost is not known, so any tile with one counts as this many more.
constexpr uint64_t costOfDrawing = 64, costOfClearing = 1;
// A round that costs less is over before more threads could join in.
constexpr uint64_t leastShared = 6 * costOfDrawing;
constexpr uint64_t mostBands = 8;

std::vector<uint64_t> costsOfTiles(const Pass& pass, const GeometryStage::Round& round) {
    const TargetLayout& layout = pass.layout;
    std::vector<uint64_t> costs(layout.tileCount());
    for (const Bins* bins : round.bins)
        for (const int tile : bins->tilesTouched())
            costs[tile] = std::max(costs[tile], costOfDrawing) + bins->primitivesIn(tile);
    if (!round.isLast) return costs;

    const int tilesInLayer = layout.tilesInLayer();
    for (const Rect& area : {pass.clearedArea, pass.resolve ? pass.resolve->area : Rect()})
        for (int y = area.bottom / tileSize; y * tileSize < area.top; ++y)
            for (int x = area.left / tileSize; x * tileSize < area.right; ++x)
                for (size_t tile = y * layout.tilesAcross() + x; tile < costs.size(); tile += tilesInLayer)
                    costs[tile] += costOfClearing;
    return costs;
}

}  // namespace

void TilePlan::make(const Pass& pass, const GeometryStage::Round& round, int threads) {
    const std::vector<uint64_t> costs = costsOfTiles(pass, round);
    const uint64_t total = std::reduce(costs.begin(), costs.end());
    // Each band sets up all of the tile's primitives, so a tile is cut only if it would hold up the round.
    const uint64_t mostForTask = threads > 1 && total >= leastShared ? total / (2 * size_t(threads)) + 1 : UINT64_MAX;
    const auto isInRound = [&](const ClearRecord& clear) { return round.isLast || clear.beforeDraw <= round.lastDraw; };
    const auto endClear = uint32_t(std::ranges::partition_point(pass.clears, isInRound) - pass.clears.begin());
    if (!round.isLast) clearsDone.resize(costs.size());

    TileImages::prepare(pass.layout);
    const bool mayCut = !pass.layout.compression || !pass.layout.compression->depth.hasCompressedTiles;
    tasks.clear();
    tasks.reserve(costs.size() - std::ranges::count(costs, 0));
    for (int tile = 0; tile < int(costs.size()); ++tile) {
        if (costs[tile] == 0) continue;
        const uint32_t firstClear = clearsDone.empty() ? 0 : std::exchange(clearsDone[tile], endClear);
        const uint64_t wanted = mayCut && costs[tile] > costOfDrawing ? (costs[tile] - 1) / mostForTask + 1 : 1;
        const auto bands = uint8_t(std::min(std::bit_ceil(wanted), mostBands));
        if (bands > 1) TileImages::forgetKnownBits(pass.layout, tile);
        for (uint8_t band = 0; band < bands; ++band) tasks.push_back({tile, band, bands, firstClear, endClear});
    }
    if (mostForTask == UINT64_MAX) return;

    // The heaviest go first. The rest stay in rows, where neighbours read the same vertices and texels.
    const auto weight = [&](const TileTask& task) { return costs[task.tile] / task.bands; };
    const auto isHeavy = [&](const TileTask& task) { return weight(task) > mostForTask / 8; };
    std::vector<TileTask> heavy;
    std::ranges::copy_if(tasks, std::back_inserter(heavy), isHeavy);
    std::ranges::sort(heavy, std::greater(), weight);
    std::erase_if(tasks, isHeavy);
    tasks.insert(tasks.begin(), heavy.begin(), heavy.end());
}

}  // namespace lanegl
