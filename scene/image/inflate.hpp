#pragma once

#include "image/codec.hpp"

namespace lanegl::scene::image {

// Whether a zlib stream is sound, and fills `out` with nothing left over. The Adler sum is ignored.
bool inflateExactly(File stream, std::span<uint8_t> out);
// The same for a gzip file, whose checksum must be right.
bool gunzipExactly(File stream, std::span<uint8_t> out);

}  // namespace lanegl::scene::image
