#pragma once

#include "importer/assimp.hpp"
#include "importer/formats.hpp"

namespace lanegl::scene::importer {

// Its nodes, of which the first is the root, and their meshes, skins, cameras and animations; a finish for each of its
// materials; and its images. A mesh is named as the first of assimp's meshes in it.
Import convertScene(const aiScene& scene);

// Says which way is up, without moving the vertices if the model can say it. Axes count from 0.
void setUpAxis(Model& model, int axis, bool isNegative = false);

}  // namespace lanegl::scene::importer
