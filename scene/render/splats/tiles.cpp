// Splats are not binned beforehand, since a large one would need an entry in every tile. A region picks its own from
// the sorted list, a slab of depth at a time, and stops when it is opaque. So memory does not depend on their sizes,
// and those that are hidden are never read again.
#include "render/splats/tiles.hpp"

#include "model/parallel.hpp"

namespace lanegl::scene {
namespace {

constexpr int slabSplats = 2048;  // at least, and under twice as many

class Region {
public:
    Region(const SortedSplats& sorted, SplatTarget target, int column, int row)
        : sorted(sorted), target(target), column(column), row(row) {
        const CellGrid& regions = sorted.regions;
        grid = {.left = column * regions.side, .top = row * regions.side, .side = SplatTile::side};
        grid.width = std::min(regions.side, regions.width - grid.left);
        grid.height = std::min(regions.side, regions.height - grid.top);
        tiles.resize(size_t(divideRoundingUp(grid.width, grid.side)) * divideRoundingUp(grid.height, grid.side));
    }

    void draw(const Deadline& deadline, const TileVisitor& begin, const TileVisitor& end) {
        SplatTile* next = tiles.data();
        for (int y = 0; y < grid.height; y += grid.side) {
            for (int x = 0; x < grid.width; x += grid.side, ++next) {
                next->left = grid.left + x;
                next->top = grid.top + y;
                kernel.clear(*next, sizeOf(*next).width, sizeOf(*next).height);
                if (begin) begin(*next, sizeOf(*next));
            }
        }
        const auto isOpen = [](const SplatTile& tile) { return tile.openBlocks != 0; };
        while (searched < sorted.order.size() && std::ranges::any_of(tiles, isOpen)) {
            deadline.check();
            blendSlab(pickSlab());
        }
        for (SplatTile& tile : tiles) {
            kernel.resolve(tile, target);
            end(tile, sizeOf(tile));
        }
    }

private:
    using List = std::array<uint32_t, 2 * slabSplats + maxLanes>;

    Size sizeOf(const SplatTile& tile) const {
        return {std::min(grid.side, grid.left + grid.width - tile.left),
                std::min(grid.side, grid.top + grid.height - tile.top)};
    }

    // Returns how many splats it has.
    int pickSlab() {
        int count = 0;
        while (count < slabSplats && searched < sorted.order.size()) {
            const auto step = int(std::min<size_t>(slabSplats, sorted.order.size() - searched));
            count += kernel.select(&sorted.ranges[searched], &sorted.order[searched], step, column, row, &slab[count]);
            searched += step;
        }
        return count;
    }

    void blendSlab(int count) {
        kernel.findRanges(sorted.splats.data(), slab.data(), count, grid, tileRanges.data());
        for (SplatTile& tile : tiles) {
            if (tile.openBlocks == 0) continue;
            const int found = kernel.select(tileRanges.data(), slab.data(), count, (tile.left - grid.left) / grid.side,
                                            (tile.top - grid.top) / grid.side, inTile.data());
            kernel.blend(tile, target, sorted.splats.data(), inTile.data(), found);
        }
    }

    const SortedSplats& sorted;
    const SplatKernels& kernel = sorted.kernel;
    SplatTarget target;
    int column, row;
    CellGrid grid;  // of its tiles
    Array<SplatTile> tiles;
    size_t searched = 0;  // of the sorted splats
    List slab{}, tileRanges{}, inTile{};
};

}  // namespace

void drawSplatTiles(const SortedSplats& sorted, SplatTarget target, const Deadline& deadline, const TileVisitor& begin,
                    const TileVisitor& end) {
    const CellGrid& regions = sorted.regions;
    const size_t columns = divideRoundingUp(regions.width, regions.side);
    forRanges(columns * divideRoundingUp(regions.height, regions.side), 1, [&](size_t region, size_t) {
        Region(sorted, target, int(region % columns), int(region / columns)).draw(deadline, begin, end);
    });
}

}  // namespace lanegl::scene
