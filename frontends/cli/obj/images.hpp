#pragma once

#include <tuple>

#include "cli/model/limits.hpp"
#include "cli/model/model.hpp"
#include "cli/model/source.hpp"
#include "image/image.hpp"

namespace lanegl::cli::obj {

// Adds the images of MTL materials to a model, each once. Images are named by their index in the model.
class Images {
public:
    enum Channel { Blue = 2, Alpha = 3 };

    Images(Source& source, std::vector<EncodedImage>& images) : source(source), images(images) {}

    // `file` is as it is written in `library`.
    size_t load(std::string_view library, std::string_view file);

    // MTL keeps apart what glTF packs together. The result is `base` with one channel taken from `layer`: from its
    // alpha, if that is the channel and it has any transparency, and otherwise from its grey.
    size_t combine(size_t base, size_t layer, Channel channel);

    // An opaque white pixel.
    size_t white();

    // A bump map may hold normals, which are mostly blue, or heights, which are grey.
    bool holdsNormals(size_t image);

private:
    image::Bitmap decode(size_t image);

    Source& source;
    std::vector<EncodedImage>& images;
    std::map<const std::byte*, size_t> loaded;  // by the address of a file's contents
    std::map<std::tuple<size_t, size_t, Channel>, size_t> combined;
    std::map<size_t, bool> areNormals;
    std::optional<size_t> whiteImage;
    Budget texels = texelLimit;
};

}  // namespace lanegl::cli::obj
