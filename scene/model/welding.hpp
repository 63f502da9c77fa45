#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <span>

#include "model/array.hpp"

namespace lanegl::scene {

// For each position, the index of the first that is exactly equal to it. There must be fewer than 2^32.
Array<uint32_t> weldPositions(std::span<const glm::vec3> positions);

}  // namespace lanegl::scene
