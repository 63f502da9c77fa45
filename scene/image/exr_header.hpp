// What the start of an OpenEXR file says of its pixels.
#pragma once

#include "image/codec.hpp"

namespace lanegl::scene::image {

inline constexpr char exrName[] = "OpenEXR";

// These two are numbered as in the file.
enum class ExrType { Unsigned, Half, Float };
enum class ExrCompression { None, Rle, Zips, Zip, Piz };

struct ExrChannel {
    std::string_view name;
    ExrType type;
};

struct ExrWindow {
    int64_t left = 0;
    int64_t top = 0;
    Size size;
};

struct ExrHeader {
    // Refuses what cannot be decoded, and what is past a limit. The file must outlive it.
    explicit ExrHeader(File file);

    size_t pixelBytes() const;

    std::vector<ExrChannel> channels;
    ExrCompression compression = ExrCompression::None;
    ExrWindow data;     // the pixels that are stored
    ExrWindow display;  // the picture
    bool isTiled = false;
    Size blockSize;     // of a tile, or of the rows that are compressed together
    size_t length = 0;  // in bytes; the blocks' offsets come next
};

inline int32_t exrInteger(File bytes, size_t offset) {
    return int32_t(readLittleEndian(slice(exrName, bytes, offset, 4)));
}

}  // namespace lanegl::scene::image
