#pragma once

#include <lanegl/scene/image.hpp>
#include <optional>
#include <string_view>

#include "cli/support/scene_names.hpp"

namespace lanegl::cli {

// From a CSS name or from hexadecimal RGB, RGBA, RRGGBB or RRGGBBAA, with or without a "#".
std::optional<Rgba8> parseColor(std::string_view text);

}  // namespace lanegl::cli
