#pragma once

#include <filesystem>

#include "cli/model/model.hpp"

namespace lanegl::cli::pack {

// A layout file and its .bin file, named by either, as a model in a plain two-sided material.
Model read(const std::filesystem::path& path);

}  // namespace lanegl::cli::pack
