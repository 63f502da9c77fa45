#pragma once

#include "model/model.hpp"

namespace lanegl::scene {

// For each mesh, how its nodes change the angles between its faces: a matrix whose determinant is 1. Nothing if they
// keep the angles, or if its copies are stretched in different ways.
std::vector<std::optional<glm::dmat3>> stretchesOfMeshes(const Model& model);

}  // namespace lanegl::scene
