#include "image/image.hpp"

#include <stdexcept>
#include <string>

#include "image/codec.hpp"
#include "image/orientation.hpp"
#include "platform/virtual_memory.hpp"

namespace lanegl::scene::image {

const Codec& codecFor(File file) {
    // TGA comes last, as it has no signature.
    for (const Codec* codec :
         {&pngCodec, &jpegCodec, &webpCodec, &avifCodec, &gifCodec, &bmpCodec, &tiffCodec, &ktx2Codec, &tgaCodec})
        if (codec->recognizes(file)) return *codec;
    throw std::runtime_error("not a PNG, JPEG, WebP, AVIF, KTX2, GIF, BMP, TIFF or TGA image");
}

Bitmap newBitmap(Size size) {
    Bitmap bitmap(size);
    preferHugePages(bitmap.bytes().data(), bitmap.bytes().size());
    return bitmap;
}

Size measure(File file) {
    using std::to_string;
    const Size size = codecFor(file).measure(file);
    if (std::min(size.width, size.height) >= 1 && std::max(size.width, size.height) <= maxSide) return size;
    const std::string cause = "the image is " + to_string(size.width) + "x" + to_string(size.height) +
                              ", but a side must have 1 to " + to_string(maxSide) + " pixels";
    if (size.width == 0 || size.height == 0) throw std::runtime_error(cause);
    throw LimitError(cause);
}

Bitmap decode(File file) {
    Bitmap bitmap = newBitmap(measure(file));
    codecFor(file).decode(file, bitmap);
    return bitmap;
}

Bitmap decodeUpright(File file) {
    Bitmap stored = decode(file);
    const auto findExif = codecFor(file).findExif;
    return upright(std::move(stored), findExif ? orientationInExif(findExif(file)) : Orientation::TopLeft);
}

}  // namespace lanegl::scene::image
