#pragma once

#include "cli/model/model.hpp"
#include "cli/support/json.hpp"

namespace lanegl::cli::gltf {

// Gives the model's nodes, which must have been read, their lights from KHR_lights_punctual.
void readLights(const Json& document, Model& model);

}  // namespace lanegl::cli::gltf
