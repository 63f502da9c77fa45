// Compressed textures, which are stored and sampled as the texels that they decode to.
#pragma once

#include "kernels/texel/compressed_format.hpp"
#include "pipeline/transfer/transfer.hpp"

namespace lanegl::transfer {

// Takes tightly packed blocks. Null stands for blocks whose bytes are all zero. Those of a whole image are only copied,
// so one that is never drawn, or is replaced first, is never decoded. ASTC is decoded at once.
void decompress(Renderer& renderer, const CompressedFormat& format, const std::byte* blocks, Image& to, Place place,
                Size size);

// Stores pixels in place of a compressed format's decoded texels. They lose nothing to compression, but a format with
// one bit of alpha makes each either opaque or transparent black.
void uploadAsDecoded(Renderer& renderer, const CompressedFormat& format, const SourceRows& from, Image& to, Place place,
                     Size size);
// Does the same to texels that are in the image already.
void limitToDecoded(Renderer& renderer, const CompressedFormat& format, Image& image, Place place, Size size);

}  // namespace lanegl::transfer
