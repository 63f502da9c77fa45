// Image files in and out. A damaged or unknown file throws std::runtime_error with the cause.
#pragma once

#include <cstddef>
#include <cstdint>
#include <lanegl/scene/image.hpp>
#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

namespace lanegl::scene::image {

inline constexpr int maxSide = 16384;

// The file may be sound, but decoding it would cost too much.
struct LimitError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

using scene::Size;

// Red, green, blue, and an alpha that they are not multiplied by.
struct Bitmap : Image<uint8_t, 4> {
    using Image::Image;

    size_t rowBytes() const { return size_t(size().width) * channels; }
    std::span<uint8_t> bytes() { return values(); }
    std::span<const uint8_t> bytes() const { return values(); }
};

// Reads the header alone. Throws LimitError for a side longer than maxSide.
Size measure(std::span<const std::byte> file);

// Reads PNG, JPEG, WebP, AVIF, KTX2, GIF, BMP, TIFF or TGA, known by the first bytes: of several frames or pages, the
// first. Gamma values, colour profiles and EXIF data are ignored. Flaws that cost no pixel are forgiven.
Bitmap decode(std::span<const std::byte> file);

// Also turns a JPEG or PNG as its EXIF orientation says, as browsers do.
Bitmap decodeUpright(std::span<const std::byte> file);

// These take pixels that lie as a Bitmap's do.

// Marks the file as sRGB. An opaque picture gets no alpha channel.
std::vector<std::byte> encodePng(Size size, std::span<const uint8_t> pixels);
inline std::vector<std::byte> encodePng(const Bitmap& bitmap) { return encodePng(bitmap.size(), bitmap.bytes()); }

// Drops alpha. The quality is from 1 to 100.
std::vector<std::byte> encodeJpeg(Size size, std::span<const uint8_t> pixels, int quality);
inline std::vector<std::byte> encodeJpeg(const Bitmap& bitmap, int quality) {
    return encodeJpeg(bitmap.size(), bitmap.bytes(), quality);
}

}  // namespace lanegl::scene::image
