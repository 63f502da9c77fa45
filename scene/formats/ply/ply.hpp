#pragma once

#include "formats/source.hpp"
#include "model/model.hpp"

namespace lanegl::scene::ply {

// Reads PLY, as text or binary of either byte order: faces if it has any, or else edges, or else points or splats.
Model read(Source& source);

}  // namespace lanegl::scene::ply
