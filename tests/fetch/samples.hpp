#pragma once

#include <cstddef>
#include <vector>

#include "kernels/fetch/vertex_format.hpp"

namespace lanegl::test {

// A tight array. Each component of 16 bits or fewer takes every value that it can. Wider ones take the values around
// each power of two and around ties between floats, then seeded random ones.
std::vector<std::byte> sampleElements(const VertexFormat& format);

}  // namespace lanegl::test
