#pragma once

#include "cli/gltf/data.hpp"

namespace lanegl::cli::gltf {

// Fills the model's materials, and its images with those that the materials use.
void readMaterials(const Json& document, const Data& data, UriLoader& uris, Model& model);

}  // namespace lanegl::cli::gltf
