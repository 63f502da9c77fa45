#pragma once

#include "importer/node_table.hpp"
#include "model/model.hpp"

namespace lanegl::scene::importer {

// Gives the model's nodes their meshes, skins and morph weights. A face of n corners becomes n - 2 triangles, in the
// order of the faces. A mesh without faces is a cloud of points.
void addMeshes(const aiScene& scene, const NodeTable& nodes, Model& model);

}  // namespace lanegl::scene::importer
