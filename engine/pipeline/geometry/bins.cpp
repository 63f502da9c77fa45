#include "pipeline/geometry/bins.hpp"

#include <algorithm>
#include <utility>

#include "kernels/prefetch.hpp"
#include "kernels/setup/tile_rows.hpp"

namespace lanegl {

void Bins::reset(int tilesAcross, int tilesInLayer, size_t mostKeptBytes, int layerCount) {
    for (const int tile : touched) {
        byTile[tile].entries.clear();
        byTile[tile].primitives = 0;
    }
    touched.clear();
    // Each bin keeps its memory, which adds up as the busy part of the picture moves.
    if (keptBytes > mostKeptBytes) {
        byTile.clear();
        keptBytes = 0;
    }
    byTile.resize(std::max<size_t>(byTile.size(), size_t(tilesInLayer) * layerCount));
    across = tilesAcross;
    tiles = tilesInLayer;
    layers = layerCount;
    firstTile = 0;
}

void Bins::dropFrom(uint32_t task) {
    for (const int tile : touched)
        std::erase_if(byTile[tile].entries, [=](const BinEntry& entry) { return entry.task >= task; });
}

void Bins::append(const BinEntry& entry, TileRange range) {
    entries += range.count();
    for (int y = range.bottom, row = firstTile + y * across; y <= range.top; ++y, row += across)
        for (int tile = row + range.left; tile <= row + range.right; ++tile) {
            Bin& bin = byTile[tile];
            if (bin.primitives == 0) touched.push_back(tile);
            if (bin.entries.size() == bin.entries.capacity()) keptBytes += bin.entries.size() * sizeof entry;
            bin.primitives += entry.count;
            prefetchToWrite(&bin.entries.emplace_back(entry) + 8, sizeof entry);
        }
}

void Bins::appendEachByRows(HeapPart piece, BinEntry entry, TileRange range, float lineWidth) {
    for (uint32_t left = std::exchange(entry.count, 1); left > 0; --left, entry.firstPrimitive += sizeof(Primitive)) {
        const auto [p, q, r] = piece.at<Primitive>(entry.firstPrimitive).vertices;
        const TileRows rows({piece.at<ScreenPoint>(p), piece.at<ScreenPoint>(q), piece.at<ScreenPoint>(r)}, lineWidth);
        for (int y = range.bottom; y <= range.top; ++y) append(entry, rows.row(range, y));
    }
}

size_t Bins::add(HeapPart piece, const SetupState& setup, const BinEntry& all, const TileRange* ranges) {
    runStarts.resize(std::max<size_t>(runStarts.size(), all.count + maxLanes + 1));
    const int runs = kernels.findRuns(ranges, int(all.count), runStarts.data());

    const size_t mostEntries = 64 * size_t(all.count) + 4096;
    entries = 0;
    int run = 0;
    for (; run < runs && entries < mostEntries; ++run) {
        const uint32_t start = runStarts[run];
        const BinEntry entry = {all.firstPrimitive + start * uint32_t(sizeof(Primitive)), runStarts[run + 1] - start,
                                all.draw, all.task};
        const TileRange range = ranges[start];
        const size_t mostByRows = size_t(range.count()) * entry.count;
        if (range.isBroad() && setup.kind != PrimitiveKind::Point && entries + mostByRows <= mostEntries)
            appendEachByRows(piece, entry, range, setup.lineWidth);
        else
            append(entry, range);
    }
    if (run < runs) {
        // These primitives are large. Every tile gets all that are left, and passes over those that miss it.
        const uint32_t start = runStarts[run];
        const TileRange everywhere = {0, 0, uint8_t(across - 1), uint8_t(tiles / across - 1)};
        append({all.firstPrimitive + start * uint32_t(sizeof(Primitive)), all.count - start, all.draw, all.task},
               everywhere);
    }
    return entries * sizeof(BinEntry);
}

}  // namespace lanegl
