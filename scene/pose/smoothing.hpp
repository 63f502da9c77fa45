#pragma once

#include "model/model.hpp"

namespace lanegl::scene {

// Replaces the normals of all faces. Those of a mesh that meet at less than this angle are shaded as one surface.
void smoothModel(Model& model, double degrees);

}  // namespace lanegl::scene
