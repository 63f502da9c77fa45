#include "image/codec.hpp"

namespace lanegl::scene::image {

const Codec ktx2Codec = {.recognizes = [](File) { return false; }};

}  // namespace lanegl::scene::image
