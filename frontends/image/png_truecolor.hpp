#pragma once

#include "image/image.hpp"

namespace lanegl::image {

// Decodes the kind of PNG that nearly all large textures are, several times faster than spng and zlib: 8-bit RGB or
// RGBA, not interlaced and without a colour key. Returns false for any other, and for a damaged one. The file's header
// must be valid, and the bitmap of its size.
bool decodeTruecolorPng(std::span<const std::byte> file, Bitmap& bitmap);

}  // namespace lanegl::image
