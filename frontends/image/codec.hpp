#pragma once

#include <string_view>

#include "image/image.hpp"

namespace lanegl::image {

struct Codec {
    std::string_view signature;  // the first bytes of a file
    Size (*measure)(std::span<const std::byte> file);
    // The bitmap has the size that measure returned.
    void (*decode)(std::span<const std::byte> file, Bitmap& bitmap);
};

inline size_t readBigEndian(std::span<const std::byte> bytes) {
    size_t value = 0;
    for (const std::byte byte : bytes) value = value << 8 | size_t(byte);
    return value;
}

extern const Codec pngCodec;
extern const Codec jpegCodec;
extern const Codec webpCodec;

}  // namespace lanegl::image
