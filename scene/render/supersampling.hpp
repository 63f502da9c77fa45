#pragma once

#include "image/image.hpp"

namespace lanegl::scene {

// Averages squares of `factor` pixels a side, whose colours are multiplied by their alpha. The factor is at most 16.
image::Bitmap averageDown(const image::Bitmap& drawn, int factor);

}  // namespace lanegl::scene
