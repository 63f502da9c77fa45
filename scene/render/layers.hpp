// What layers.glsl needs to know of a material.
#pragma once

#include "model/model.hpp"
#include "render/uniforms.hpp"

namespace lanegl::scene {

// Defines a macro for each layer that the material has.
std::string layerMacros(const Material& material);

// The set of coordinates along whose u an anisotropic material's grain runs, if its mesh has no tangents.
size_t grainCoordinates(const Material& material);

// `unit` is that of the camera's space, in the model's units.
void setLayers(const Uniforms& uniforms, const Material& material, double unit);

}  // namespace lanegl::scene
