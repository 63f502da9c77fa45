// The formats that hold nothing but Gaussian splats. Those in PLY files are read in ply/.
#pragma once

#include "formats/source.hpp"
#include "model/model.hpp"

namespace lanegl::scene::splats {

// The .splat of antimatter15's viewer.
Model readSplat(Source& source);
// Niantic's SPZ, versions 1 to 4.
Model readSpz(Source& source);

}  // namespace lanegl::scene::splats
