#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "image/image.hpp"

namespace lanegl::cli {

inline constexpr size_t cellsPerSheet = 100;

struct Cell {
    std::string label;
    std::string picture;  // below the output folder; empty for an input that failed
};

// A grid of the pictures, shrunk and labelled. `size` is that of each.
image::Bitmap drawContactSheet(std::span<const Cell> cells, const std::filesystem::path& folder, image::Size size);

}  // namespace lanegl::cli
