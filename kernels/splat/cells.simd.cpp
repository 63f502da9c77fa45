#include <algorithm>

#include "kernels/prefetch.hpp"
#include "kernels/simd/lists.hpp"
#include "kernels/splat/stages.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

void findCellRanges(const ProjectedSplat* splats, const uint32_t* numbers, int count, const CellGrid& grid,
                    CellRange* ranges) {
    constexpr int lookahead = 32;
    for (int first = 0; first < count; first += lanes) {
        // In order of depth the splats lie all over memory. This also fetches them for blending.
        for (int i = first + lookahead; i < std::min(first + lookahead + lanes, count); ++i) {
            prefetch(&splats[numbers[i]].x);
            prefetch(&splats[numbers[i]].depth);
        }
        const auto [x, y, halfWidth, halfHeight] =
            loadRecords([&](int i) { return &splats[numbers[std::min(first + i, count - 1)]].x; });
        store(ranges + first, cellRangeOf(x, y, halfWidth, halfHeight, grid));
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
