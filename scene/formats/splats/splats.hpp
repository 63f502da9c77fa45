#pragma once

#include "formats/source.hpp"
#include "model/model.hpp"

namespace lanegl::scene::splats {

inline Model readSplat(Source&) { throw Error("splats are not read"); }
inline Model readSpz(Source&) { throw Error("splats are not read"); }

}  // namespace lanegl::scene::splats
