#pragma once

#include "model/model.hpp"

namespace lanegl::scene {

// From sRGB. A colour that is not opaque makes the material blend.
void setBaseColor(Material& material, Rgba8 color);

// Gives everything but splats one plain material, and takes away textures and vertex colours.
void recolor(Model& model, Rgba8 color);

}  // namespace lanegl::scene
