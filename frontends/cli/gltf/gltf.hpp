#pragma once

#include <filesystem>

#include "cli/model/model.hpp"

namespace lanegl::cli::gltf {

// Reads glTF 2.0, as JSON or as GLB.
Model read(const std::filesystem::path& path);

}  // namespace lanegl::cli::gltf
