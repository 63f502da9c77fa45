#pragma once

#include "cli/model/limits.hpp"
#include "cli/support/bytes.hpp"
#include "cli/support/json.hpp"

namespace lanegl::cli::gltf {

// The contents of a buffer view, from its EXT_meshopt_compression object and the bytes that this names.
Bytes decodeMeshopt(const Json& extension, const Bytes& compressed, Budget& decodedBytes);

}  // namespace lanegl::cli::gltf
