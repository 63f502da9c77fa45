#include "image/image.hpp"

#include <stdexcept>
#include <string>

#include "image/codec.hpp"
#include "image/pages.hpp"

namespace lanegl::image {
namespace {

const Codec& codecFor(std::span<const std::byte> file) {
    const std::string_view contents(reinterpret_cast<const char*>(file.data()), file.size());
    for (const Codec* codec : {&pngCodec, &jpegCodec, &webpCodec})
        if (contents.starts_with(codec->signature)) return *codec;
    throw std::runtime_error("not a PNG, JPEG or WebP image");
}

}  // namespace

Size measure(std::span<const std::byte> file) {
    using std::to_string;
    const Size size = codecFor(file).measure(file);
    if (size.width < 1 || size.height < 1 || size.width > maxSide || size.height > maxSide)
        throw std::runtime_error("the image is " + to_string(size.width) + "x" + to_string(size.height) +
                                 ", but a side must have 1 to " + to_string(maxSide) + " pixels");
    return size;
}

Bitmap decode(std::span<const std::byte> file) {
    Bitmap bitmap(measure(file));
    preferHugePages(bitmap.bytes());
    codecFor(file).decode(file, bitmap);
    return bitmap;
}

}  // namespace lanegl::image
