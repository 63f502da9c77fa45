#pragma once

#include <cstddef>

namespace lanegl::scene {

// The most that a compressed model may unpack to. XML packs to a tenth or so of its size, and splats less well.
constexpr size_t unpackingLimit(size_t fileBytes) { return (64 << 20) + 100 * fileBytes; }

}  // namespace lanegl::scene
