#pragma once

#include "formats/json.hpp"
#include "model/shared_bytes.hpp"

namespace lanegl::scene::gltf {

// A buffer view's KHR_meshopt_compression object, or that of EXT_meshopt_compression, which is a subset of it.
Json meshoptOf(const Json& view);

// Both take that object. They give the size of the view's contents, and the contents.
size_t measureMeshopt(const Json& extension);
SharedBytes decodeMeshopt(const Json& extension, const SharedBytes& compressed);

}  // namespace lanegl::scene::gltf
