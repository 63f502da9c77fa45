#pragma once

#include "cli/model/model.hpp"
#include "cli/model/source.hpp"

namespace lanegl::cli::gltf {

// Reads glTF 2.0, as JSON or as GLB.
Model read(Source& source);

}  // namespace lanegl::cli::gltf
