// Each throws std::invalid_argument for a value that is out of range.
#pragma once

#include <lanegl/scene/options.hpp>

#include "model/error.hpp"

namespace lanegl::scene {

inline constexpr int mostSupersampling = 8;
inline constexpr double mostExposure = 1e6;
inline constexpr float mostPointSize = 1024;

template <class Number>
void requireRange(std::string_view name, Number value, Number low, Number high) {
    require(value >= low && value <= high, "{} must be from {} to {}, not {}", name, low, high, value);
}

void checkTime(double seconds);
void checkQuality(int quality);
void checkOptions(const LoadOptions& options);
// `size` is the frame's, wherever it came from.
void checkOptions(const RenderOptions& options, Size size);

}  // namespace lanegl::scene
