#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "image/image.hpp"

namespace lanegl::scene::image {

using File = std::span<const std::byte>;

// Of pixels that lie as a Bitmap's do.
struct Rows {
    uint8_t* first;
    size_t stride;
    Size size;

    std::span<uint8_t> operator[](int y) const { return {first + y * stride, size.width * Bitmap::channels}; }
    Rows part(int top, int count) const { return {first + top * stride, stride, {size.width, count}}; }
};

inline Rows rowsOf(Bitmap& bitmap) { return {bitmap.bytes().data(), bitmap.rowBytes(), bitmap.size()}; }

// Decodes an image from the top down. The file must outlive it.
class RowReader {
public:
    virtual ~RowReader() = default;
    // False only if every pixel is opaque.
    virtual bool hasAlpha() const = 0;
    // Writes the next rows, of which there must be that many.
    virtual void read(const Rows& rows) = 0;
};

struct Codec {
    bool (*recognizes)(File file);
    Size (*measure)(File file);
    // The bitmap has the size that measure returned.
    void (*decode)(File file, Bitmap& bitmap);
    // Null, or returns null, if the image can only be decoded whole.
    std::unique_ptr<RowReader> (*readRows)(File file) = nullptr;
    // The EXIF data that browsers heed, from its TIFF header on. Null if they heed none in this format.
    File (*findExif)(File file) = nullptr;
};

inline constexpr std::string_view pngSignature = "\x89PNG\r\n\x1A\n";

extern const Codec pngCodec;
extern const Codec jpegCodec;
extern const Codec webpCodec;
extern const Codec gifCodec;
extern const Codec bmpCodec;
extern const Codec tiffCodec;
extern const Codec avifCodec;
extern const Codec ktx2Codec;
extern const Codec tgaCodec;

const Codec& codecFor(File file);

// For one that will be written all over.
Bitmap newBitmap(Size size);

inline std::string_view asText(File bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

inline const uint8_t* firstByte(File file) { return reinterpret_cast<const uint8_t*>(file.data()); }

inline size_t readBigEndian(File bytes) {
    size_t value = 0;
    for (const std::byte byte : bytes) value = value << 8 | size_t(byte);
    return value;
}

inline size_t readLittleEndian(File bytes) {
    size_t value = 0;
    for (size_t i = 0; i < bytes.size(); ++i) value |= size_t(bytes[i]) << 8 * i;
    return value;
}

inline void writeLittleEndian(std::span<std::byte> bytes, size_t value) {
    for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = std::byte(value >> 8 * i);
}

[[noreturn]] inline void refuse(const char* format, const std::string& cause) {
    throw std::runtime_error(format + (": " + cause));
}

[[noreturn]] inline void refuseCutShort(const char* format) { refuse(format, "the file is cut short"); }

// Bytes that the file must have.
inline File slice(const char* format, File file, size_t offset, size_t length) {
    if (offset > file.size() || length > file.size() - offset) refuseCutShort(format);
    return file.subspan(offset, length);
}

}  // namespace lanegl::scene::image
