// The unit of work that kernels and shaders hand to each other.
#pragma once

#include <cstdint>

namespace lanegl {

// Vertices, pixels or texels in a full batch: enough to hide the cost of a call, few enough to stay in L1.
inline constexpr int batchLanes = 128;

// The widest vector of any ISA. Kernels may round a count up to a multiple of this, and arrays leave room for it.
inline constexpr int maxLanes = 16;

// One 32-bit component, float or integer, of every member of a batch. Where pixels come in quads, lanes 4n to 4n + 3
// are (x, y), (x + 1, y), (x, y + 1) and (x + 1, y + 1).
struct alignas(64) Row {
    uint32_t lanes[batchLanes];
};

// The varyings that the fragment shader reads, in this order, as numbers of rows.
struct VaryingLayout {
    int smooth = 0, centroid = 0, flat = 0;

    int total() const { return smooth + centroid + flat; }
};

template <class Integer>
constexpr Integer divideRoundingUp(Integer value, int divisor) {
    return (value + Integer(divisor) - 1) / Integer(divisor);
}

template <class Integer>
constexpr Integer roundUp(Integer value, int multiple) {
    return divideRoundingUp(value, multiple) * Integer(multiple);
}

}  // namespace lanegl
