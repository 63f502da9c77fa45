#pragma once

#include <string_view>

#include "render/panorama.hpp"

namespace lanegl::scene {

// Reads a Radiance picture (.hdr).
Panorama decodeRadiance(std::string_view file);

}  // namespace lanegl::scene
