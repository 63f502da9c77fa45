#pragma once

#include "model/model.hpp"

namespace lanegl::scene {

// Gives the nodes what the model's channels hold at that time, in seconds.
void animate(Model& model, double time);

// Of a channel's keyframes, or 0 if that is negative or not finite.
double lastTimeIn(std::span<const SharedBytes> buffers, const Accessor& input);

}  // namespace lanegl::scene
