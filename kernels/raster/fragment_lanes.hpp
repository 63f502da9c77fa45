// One vector of a fragment list. Its lanes may all belong to different primitives, so nothing is kept from setup: each
// lane reads its vertices again.
#pragma once

#include "kernels/raster/raster.hpp"
#include "kernels/setup/outline.hpp"

namespace lanegl::simd {

template <bool areQuads>
class FragmentLanes {
public:
    FragmentLanes(const std::byte* heap, const Fragments& list, int firstLane) : heap(heap) {
        const int first = areQuads ? firstLane / 4 : firstLane;
        primitives = list.primitives + first;
        const Ints member = laneIndices() & (areQuads ? 3 : 0);
        const Ints places = areQuads
                                ? spread<0>(as<Ints>(loadQuads([&](int quad) { return list.places + first + quad; })))
                                : load<Ints>(list.places + first);
        const Ints position = (places & int(Fragments::positionMask)) + member;
        pixel = {columnOf(position), rowOf(position)};
        coverage = choose(laneIndices() < list.lanes() - firstLane,
                          (places >> (member + Fragments::coverageShift)) & 0x1111, Ints(0));
    }

    // Four words of the record of each lane's vertex.
    Floats4 operator()(int corner, int byteOffset) const {
        const auto addressOf = [&](int fragment) {
            return heap + byteOffset + primitiveAt(heap, primitives[fragment]).vertices[corner];
        };
        if constexpr (!areQuads) return loadRecords(addressOf);
        const Floats words = loadQuads(addressOf);
        return {spread<0>(words), spread<1>(words), spread<2>(words), spread<3>(words)};
    }

    Points pixel;   // within the tile
    Ints coverage;  // bit 4 * s for sample s

private:
    const std::byte* heap;
    const uint32_t* primitives;
};

template <PrimitiveKind kind>
Mask isClockwise(const Corners& corners) {
    if constexpr (kind == PrimitiveKind::Triangle) return asMask(corners.doubleArea() < 0);
    return Mask(false);
}

}  // namespace lanegl::simd
