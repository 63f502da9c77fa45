#pragma once

#include <cstdint>

#include "model/array.hpp"

namespace lanegl::scene {

// The indices of the keys that are not 0, from the lowest key to the highest. Equal keys keep their order.
Array<uint32_t> orderByKey(std::span<const uint32_t> keys);

}  // namespace lanegl::scene
