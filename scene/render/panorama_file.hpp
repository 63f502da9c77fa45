#pragma once

#include "model/shared_bytes.hpp"
#include "render/panorama.hpp"

namespace lanegl::scene {

// Reads a Radiance or OpenEXR picture, known by its first bytes.
Panorama decodePanorama(const SharedBytes& file);

}  // namespace lanegl::scene
