// Decodes an image straight to a level of its mipmap chain, so that the larger levels never take up memory.
#pragma once

#include <algorithm>

#include "image/image.hpp"

namespace lanegl::scene::image {

inline Size sizeOfLevel(Size size, int level) {
    return {std::max(size.width >> level, 1), std::max(size.height >> level, 1)};
}

struct MipLevel {
    Bitmap bitmap;
    bool isOpaque = true;                 // of level 0; for KTX2, whether it has no alpha channel
    std::vector<Bitmap> smallerLevels{};  // that follow it in the file
};

// The bytes are those that generateMipmap would make of decode(file), as SRGB8_ALPHA8 or else as RGBA8. A KTX2
// file's own levels come first: only those that it lacks are made, from its smallest.
MipLevel decodeMipLevel(std::span<const std::byte> file, int level, bool isSrgb);

}  // namespace lanegl::scene::image
