#pragma once

#include "formats/gltf/data.hpp"

namespace lanegl::scene::gltf {

// Fills the model's clips. A length is what the accessors state, or with `mayReadKeyframes` what they hold if they do
// not.
void readClips(const Json& document, Data& data, bool mayReadKeyframes, Model& model);

// Of the animation that the options choose, or else of the first.
std::vector<Channel> readChannels(const Json& document, Data& data, const LoadOptions& options,
                                  std::vector<std::string>& warnings);

}  // namespace lanegl::scene::gltf
