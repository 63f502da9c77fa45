// Matches primitives with tiles by their tile ranges.
#include "kernels/setup/stages.hpp"
#include "kernels/simd/lists.hpp"

namespace lanegl::simd {
namespace {

using Bytes = Vector<uint8_t>;

// With the upper ends complemented, a range holds another exactly when none of its four bytes is greater.
constexpr int32_t upperEnds = ~0xffff;

Ints byteOf(Ints words, int index) { return (words >> (8 * index)) & 0xff; }

}  // namespace

TileSpread tileSpread(const TileRange* tiles, int count) {
    Bytes least(0xff);
    Ints pairs(0);
    for (int first = 0; first < count; first += lanes) {
        const Mask used = firstLanes(count - first);
        const auto ranges = load<Ints>(tiles + first);
        least = xsimd::min(least, as<Bytes>(choose(used, ranges ^ upperEnds, Ints(-1))));
        const Ints area = (byteOf(ranges, 2) - byteOf(ranges, 0) + 1) * (byteOf(ranges, 3) - byteOf(ranges, 1) + 1);
        pairs += choose(used, area, Ints(0));
    }
    const auto end = [&](int index) { return uint8_t(xsimd::reduce_min(byteOf(as<Ints>(least), index))); };
    return {{end(0), end(1), uint8_t(~end(2)), uint8_t(~end(3))}, uint32_t(xsimd::reduce_add(pairs))};
}

int selectForTile(const TileRange* tiles, uint32_t firstOffset, int count, int tileX, int tileY, uint32_t* out) {
    const Ints tile = Ints(int32_t(uint32_t(tileX | tileY << 8) * 0x10001u)) ^ upperEnds;
    Ints offsets = laneIndices() * int(sizeof(Primitive)) + int32_t(firstOffset);
    int found = 0;
    for (int first = 0; first < count; first += lanes, offsets += lanes * int(sizeof(Primitive))) {
        const Ints ranges = load<Ints>(tiles + first) ^ upperEnds;
        const Mask holds = as<Ints>(xsimd::max(as<Bytes>(ranges), as<Bytes>(tile))) == tile;
        found += appendChosen(out + found, offsets, holds & firstLanes(count - first));
    }
    return found;
}

}  // namespace lanegl::simd
