#pragma once

#include "cli/gltf/data.hpp"

namespace lanegl::cli::gltf {

// Fills the model's meshes. Its materials must have been read.
void readMeshes(const Json& document, Data& data, const LoadOptions& options, Model& model);

}  // namespace lanegl::cli::gltf
