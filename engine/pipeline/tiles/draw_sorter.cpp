#include "pipeline/tiles/draw_sorter.hpp"

#include <algorithm>
#include <utility>

namespace lanegl {

static_assert(maxSamples * tilePixels <= UINT16_MAX);

std::span<const int> DrawSorter::sort(const std::byte* heap, std::span<const uint32_t> draws, const Fragments& from,
                                      Fragments& to) {
    tallies.resize(std::max<size_t>(tallies.size(), draws.back() + 1));
    const auto forEachFragment = [=, byDraw = tallies.data()](auto use) {
        const auto visit = [&](int i, int part) { use(i, byDraw[primitiveAt(heap, from.primitives[i]).draw][part]); };
        const int each = from.count / parts;
        for (int i = 0; i < each; ++i)
#pragma GCC unroll 4
            for (int part = 0; part < parts; ++part) visit(part * each + i, part);
        for (int i = parts * each; i < from.count; ++i) visit(i, parts - 1);
    };

    forEachFragment([](int, uint16_t& tally) { ++tally; });
    ends.clear();
    for (int start = 0; const uint32_t draw : draws) {
        for (uint16_t& tally : tallies[draw]) start += std::exchange(tally, uint16_t(start));
        ends.push_back(start);
    }
    forEachFragment([from, to](int i, uint16_t& next) {
        to.primitives[next] = from.primitives[i];
        to.places[next++] = from.places[i];
    });
    for (const uint32_t draw : draws) tallies[draw] = {};
    to.count = from.count;
    return ends;
}

}  // namespace lanegl
