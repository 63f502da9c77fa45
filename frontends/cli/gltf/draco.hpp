#pragma once

#include "cli/gltf/data.hpp"

namespace lanegl::cli::gltf {

// The attributes and indices that a primitive's KHR_draco_mesh_compression object holds. Their counts are those of the
// compressed data, which some exporters get wrong in the accessors.
Primitive decodeDraco(const Json& primitive, const Json& extension, Data& data);

}  // namespace lanegl::cli::gltf
