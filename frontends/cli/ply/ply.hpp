#pragma once

#include "cli/model/model.hpp"
#include "cli/model/source.hpp"

namespace lanegl::cli::ply {

// Reads PLY, as text or binary of either byte order: faces if it has any, or else edges, or else points.
Model read(Source& source);

}  // namespace lanegl::cli::ply
