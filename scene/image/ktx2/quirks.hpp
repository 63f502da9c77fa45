#pragma once

#include <cstddef>
#include <span>

namespace lanegl::scene::image::ktx2 {

// What a KTX2 image may have, although a glTF material cannot use it.
struct Quirks {
    bool isFlipped = false;  // by its KTXorientation
    bool lacksBlue = false;
};

// None for an image in another format, or one that cannot be decoded.
Quirks quirksOf(std::span<const std::byte> file);

}  // namespace lanegl::scene::image::ktx2
