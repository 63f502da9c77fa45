#pragma once

#include "cli/model/model.hpp"
#include "cli/model/source.hpp"

namespace lanegl::cli::obj {

// Reads Wavefront OBJ, and the materials that it names.
Model read(Source& source);

}  // namespace lanegl::cli::obj
