#pragma once

#include "image/ktx2/codebooks.hpp"

namespace lanegl::scene::image::ktx2 {

// The blocks of an ETC1S slice, row by row. Every index is within its codebook.
std::vector<Etc1sBlock> decodeSlice(File bytes, Size blocks, const Codebooks& codebooks);

}  // namespace lanegl::scene::image::ktx2
