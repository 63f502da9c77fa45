// Where primitives are clipped at the sides, in subpixels.
#pragma once

#include <algorithm>
#include <cmath>

#include "kernels/setup/primitive.hpp"

namespace lanegl {

struct Interval {
    float low, high;
};

inline Interval viewportSides(const SetupState& state, int axis) {
    const float half = std::abs(state.scale[axis]);
    return {state.center[axis] - half, state.center[axis] + half};
}

// The guard band, less a margin in pixels. A line that may draw outside the viewport must end there instead.
inline Interval sidePlanes(const SetupState& state, int axis, int margin = 0) {
    const Interval band = {float(guardBandLow + margin) * subpixels, float(guardBandHigh - margin) * subpixels};
    if (state.kind != PrimitiveKind::Line || !state.cullsOffToSide) return band;
    const auto [low, high] = viewportSides(state, axis);
    const int first = axis == 0 ? state.clip.left : state.clip.bottom,
              end = axis == 0 ? state.clip.right : state.clip.top;
    return {float(first * subpixels) < low ? std::clamp(low, band.low, band.high) : band.low,
            float(end * subpixels) > high ? std::clamp(high, band.low, band.high) : band.high};
}

}  // namespace lanegl
