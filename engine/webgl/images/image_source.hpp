// Images, canvases and ImageData as the source of an upload.
#pragma once

#include <memory>

#include "webgl/images/pixel_memory.hpp"

namespace lanegl {

class ImageSource {
public:
    // INVALID_VALUE unless the source holds the pixels that its size calls for.
    explicit ImageSource(const TexImageSource& source);

    // The selected pixels, premultiplied or not as the context asks, ready for conversion to a texture that takes
    // `layout`. They last as long as this object.
    transfer::SourceRows rows(ContextState& gl, const ClientLayout& layout, Size size, Dimensions dimensions);

private:
    const TexImageSource& source;
    std::unique_ptr<Image> staged;
};

}  // namespace lanegl
