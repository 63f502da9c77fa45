#pragma once

#include "kernels/simd/quads.hpp"
#include "kernels/splat/splat.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

// The outlines of a vector of ProjectedSplats.
struct Ellipses {
    // From the first of a list. Lanes past its end repeat its last.
    [[gnu::always_inline]] Ellipses(const ProjectedSplat* splats, const uint32_t* numbers, int count) {
        const auto splatAt = [&](int lane) { return &splats[numbers[lane < count ? lane : count - 1]]; };
        const Floats4 box = loadRecords([&](int lane) { return &splatAt(lane)->x; });
        const Floats4 shape = loadRecords([&](int lane) { return &splatAt(lane)->across; });
        x = box[0], y = box[1], halfHeight = box[3];
        across = shape[0], slant = shape[1], down = shape[2];
        aspect = down / across;
        rightmostY = slant * halfHeight * halfHeight / box[2];
    }

    // How far they reach to the left (side -1) or the right (1) between two heights, which they must meet.
    [[gnu::always_inline]] Floats edge(float side, float top, float bottom) const {
        const Floats dy = lesser(greater(rightmostY * side, top - y), bottom - y);
        const Floats halfChord = xsimd::sqrt(greater(halfHeight * halfHeight - dy * dy, 0)) * aspect;
        return fused(halfChord, side, fused(slant, dy, x));
    }

    Floats x, y, halfHeight, across, slant, down;
    Floats aspect;      // of their width to their height, were they not slanted
    Floats rightmostY;  // from the centre
};

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
