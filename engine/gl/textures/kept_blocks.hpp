// Compressed images are stored decoded. Desktop OpenGL can read their blocks back, so there they are kept as well.
#pragma once

#include "gl/textures/texture_image.hpp"

namespace lanegl::core {

// For DefinedImage::blocks: a copy, or zeros if `blocks` is null. Null where no call could ask for them.
std::shared_ptr<Memory> keptBlocks(ContextState& gl, const CompressedFormat& format, Size size,
                                   const std::byte* blocks);

// Writes the tightly packed blocks of a box over those that the image keeps.
void replaceKeptBlocks(const DefinedImage& image, const std::byte* blocks, Place place, Size size);

}  // namespace lanegl::core
