#include "image/ktx2/quirks.hpp"

#include "image/ktx2/container.hpp"

namespace lanegl::scene::image::ktx2 {

Quirks quirksOf(File file) try {
    if (!ktx2Codec.recognizes(file)) return {};
    const Container container = readContainer(file);
    return {.isFlipped = !container.isTopDown, .lacksBlue = container.mapping[2] == '0'};
} catch (const std::runtime_error&) {
    return {};  // Decoding reports it, if the picture needs the image.
}

}  // namespace lanegl::scene::image::ktx2
