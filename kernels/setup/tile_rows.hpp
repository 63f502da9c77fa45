#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "kernels/setup/primitive.hpp"

namespace lanegl {

// The tiles that a long line or a large triangle comes near, a row at a time. Its bounds hold many more.
class TileRows {
public:
    // The margin has half a line's width, and room for its ends and for rounding.
    TileRows(const std::array<ScreenPoint, 3>& corners, float lineWidth)
        : margin((lineWidth + 3) * (0.5f * subpixels)) {
        for (int i = 0; i < 3; ++i) {
            ScreenPoint low = corners[i], high = corners[(i + 1) % 3];
            if (high.y < low.y) std::swap(low, high);
            // A level side stands for its start alone. Its end is the start of the next.
            const float slope = high.y == low.y ? 0 : float(high.x - low.x) / float(high.y - low.y);
            sides[i] = {float(low.x), float(low.y), float(high.y), slope};
        }
    }

    // The part of `bounds` in one of its rows. It may hold no tile.
    TileRange row(TileRange bounds, int y) const {
        constexpr float side = tileSize * subpixels;
        const float bottom = float(y) * side - margin, top = bottom + (side + 2 * margin);
        float left = INFINITY, right = -INFINITY;
        for (const auto& [x, low, high, slope] : sides) {
            if (high < bottom || low > top) continue;
            const float below = x + (std::max(bottom, low) - low) * slope,
                        above = x + (std::min(top, high) - low) * slope;
            left = std::min({left, below, above});
            right = std::max({right, below, above});
        }
        const int first = int(std::clamp((left - margin) / side, float(bounds.left), float(bounds.right) + 1));
        const int end = int(std::clamp((right + margin) / side + 1, float(bounds.left), float(bounds.right) + 1));
        if (first >= end) return {1, uint8_t(y), 0, uint8_t(y)};
        return {uint8_t(first), uint8_t(y), uint8_t(end - 1), uint8_t(y)};
    }

private:
    struct Side {
        float x, low, high, slope;  // x is at the low end
    };

    float margin;
    std::array<Side, 3> sides;
};

}  // namespace lanegl
