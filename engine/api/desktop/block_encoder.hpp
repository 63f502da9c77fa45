#pragma once

#include "gl/textures/image_holder.hpp"

namespace lanegl::desktop {

// Compresses the stored texels of an S3TC, RGTC or BPTC image, for a program that gave pixels and asks for blocks.
void encodeBlocks(Renderer& renderer, const CompressedFormat& format, const Image& image, std::byte* blocks);

}  // namespace lanegl::desktop
