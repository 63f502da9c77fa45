#pragma once

#include "cli/model/model.hpp"
#include "cli/model/source.hpp"

namespace lanegl::cli::stl {

// Reads STL, as text or binary. The stored normals are often wrong, so faces are shaded by their corners.
Model read(Source& source);

}  // namespace lanegl::cli::stl
