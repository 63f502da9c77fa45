// Lets a draw leave out what cannot be seen.
#pragma once

#include <algorithm>
#include <cmath>

#include "legacy/matrix.hpp"

namespace lanegl::legacy {

// Of points whose w is 1.
struct BoundingBox {
    Vec4 low = {INFINITY, INFINITY, INFINITY, 1}, high = {-INFINITY, -INFINITY, -INFINITY, 1};

    // A NaN is left out, as its primitives are.
    void include(const Vec4& point) {
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], point[axis]);
            high[axis] = std::max(high[axis], point[axis]);
        }
    }
};

// The sides of the view volume, and the plane of the eye, in object coordinates.
class Frustum {
public:
    explicit Frustum(const Mat4& toClip) {
        const Vec4 x = rowOf(toClip, 0), y = rowOf(toClip, 1), w = rowOf(toClip, 3);
        planes = {w + x, w - x, w + y, w - y, w};
        slack = (magnitudes(x) + magnitudes(y) + magnitudes(w)) * 0x1p-16f;
    }

    // Whether the box lies beyond one of them, by more than rounding can explain.
    bool misses(const BoundingBox& box) const {
        const Vec4 center = (box.low + box.high) * 0.5f, halfSize = (box.high - box.low) * 0.5f;
        const float error = dot(slack, magnitudes(center) + halfSize);
        return std::ranges::any_of(
            planes, [&](const Vec4& plane) { return dot(plane, center) + dot(magnitudes(plane), halfSize) < -error; });
    }

private:
    static Vec4 magnitudes(const Vec4& v) { return {std::abs(v[0]), std::abs(v[1]), std::abs(v[2]), std::abs(v[3])}; }

    std::array<Vec4, 5> planes;
    Vec4 slack;
};

}  // namespace lanegl::legacy
