#pragma once

#include "cli/gltf/data.hpp"

namespace lanegl::cli::gltf {

// Fills the model's skins, nodes and roots.
void readNodes(const Json& document, Data& data, Model& model);

}  // namespace lanegl::cli::gltf
