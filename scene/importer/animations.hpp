#pragma once

#include "formats/imported/message.hpp"
#include "importer/node_table.hpp"

namespace lanegl::scene::importer {

// Adds the keyframes to the model's buffers. Its nodes must have their morph weights.
imported::Take takeOf(const aiAnimation& animation, const NodeTable& nodes, Model& model);

}  // namespace lanegl::scene::importer
