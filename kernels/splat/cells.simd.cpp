#include <algorithm>

#include "kernels/prefetch.hpp"
#include "kernels/simd/lists.hpp"
#include "kernels/splat/ellipses.hpp"
#include "kernels/splat/stages.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

void findCellRanges(const ProjectedSplat* splats, const uint32_t* numbers, int count, const CellGrid& grid,
                    CellRange* ranges) {
    constexpr int lookahead = 32;
    constexpr CellRange noCells = 0x7f7f7f7f;
    for (int first = 0; first < count; first += lanes) {
        // In order of depth the splats lie all over memory. This also fetches them for blending.
        for (int i = first + lookahead; i < std::min(first + lookahead + lanes, count); ++i) {
            prefetch(&splats[numbers[i]].x);
            prefetch(&splats[numbers[i]].depth);
        }
        // A long splat that slants passes by most of the grids in its bounding box.
        const Ellipses ellipses(splats, numbers + first, count - first);
        const auto top = float(grid.top), bottom = float(grid.top + grid.height);
        const Floats left = ellipses.edge(-1, top, bottom), right = ellipses.edge(1, top, bottom);
        const Uints range =
            cellRangeOf(left, ellipses.y - ellipses.halfHeight, right, ellipses.y + ellipses.halfHeight, grid);
        store(ranges + first,
              choose(right > float(grid.left) && left < float(grid.left + grid.width), range, Uints(noCells)));
    }
}

int selectInCell(const CellRange* ranges, const uint32_t* numbers, int count, int column, int row, uint32_t* chosen) {
    // The range holds the cell if none of its bytes is greater than the cell's, so that none borrows its top bit.
    constexpr uint32_t topBits = 0x80808080;
    const auto place = uint32_t(column | row << 8);
    const Uints cell(place | (place ^ 0x7f7f) << 16 | topBits);
    const auto holdsCell = [&](int first) {
        return asMask(((cell - load<Uints>(ranges + first)) & topBits) == topBits);
    };
    // Few are chosen, so their numbers are read afterwards.
    Ints places = laneIndices();
    int found = 0, first = 0;
    for (; first + lanes <= count; first += lanes, places += lanes)
        found += appendChosen(chosen + found, places, holdsCell(first));
    if (first < count) found += appendChosen(chosen + found, places, holdsCell(first) && places < count);
    for (int i = 0; i < found; ++i) chosen[i] = numbers[chosen[i]];
    return found;
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
