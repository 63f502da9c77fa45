#include <webp/decode.h>

#include <stdexcept>

#include "image/codec.hpp"

namespace lanegl::image {
namespace {

const uint8_t* firstByte(std::span<const std::byte> file) { return reinterpret_cast<const uint8_t*>(file.data()); }

Size measureWebp(std::span<const std::byte> file) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(firstByte(file), file.size(), &features) != VP8_STATUS_OK)
        throw std::runtime_error("WebP: the header is damaged");
    if (features.has_animation) throw std::runtime_error("WebP: the image is an animation");
    return {features.width, features.height};
}

void decodeWebp(std::span<const std::byte> file, Bitmap& bitmap) {
    const std::span<uint8_t> out = bitmap.bytes();
    if (!WebPDecodeRGBAInto(firstByte(file), file.size(), out.data(), out.size(), int(bitmap.rowBytes())))
        throw std::runtime_error("WebP: the image is damaged or cut short");
}

}  // namespace

const Codec webpCodec = {.signature = "RIFF", .measure = measureWebp, .decode = decodeWebp};

}  // namespace lanegl::image
