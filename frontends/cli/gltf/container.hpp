#pragma once

#include <optional>

#include "cli/support/bytes.hpp"

namespace lanegl::cli::gltf {

struct Container {
    Bytes json;
    std::optional<Bytes> binary;
};

// Finds the chunks of a GLB file. Any other file is all JSON.
Container openContainer(const Bytes& file);

}  // namespace lanegl::cli::gltf
