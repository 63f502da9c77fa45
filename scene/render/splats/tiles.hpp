#pragma once

#include <functional>

#include "render/splats/sorted_splats.hpp"

namespace lanegl::scene {

// Is given a tile, and the size of the part of it that lies in the picture.
using TileVisitor = std::function<void(SplatTile& tile, Size size)>;

// Blends the splats into every tile of the picture, on all threads. `begin` gives a tile its meshes, if the target has
// any, and `end` takes its pixels.
void drawSplatTiles(const SortedSplats& sorted, SplatTarget target, const Deadline& deadline, const TileVisitor& begin,
                    const TileVisitor& end);

}  // namespace lanegl::scene
