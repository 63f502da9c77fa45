#pragma once

#include "importer/assimp.hpp"

namespace lanegl::scene::importer {

// A joint of Maya's is moved by its parent's scale, but not stretched by it: FBX's inherit type Rrs, which assimp
// ignores. This puts a node above each such joint, which takes over its translation and undoes that scale.
void compensateScales(const aiScene& scene);

}  // namespace lanegl::scene::importer
