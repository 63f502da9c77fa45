// The header, format descriptor and metadata of a KTX 2.0 file.
#pragma once

#include <vector>

#include "image/codec.hpp"
#include "kernels/basis/basis.hpp"

namespace lanegl::scene::image::ktx2 {

inline constexpr const char* format = "KTX2";
inline constexpr std::string_view signature = "\xABKTX 20\xBB\r\n\x1A\n";

enum class Encoding { Etc1s, Uastc, Bytes };
enum class Supercompression { None, BasisLz, Zstandard, Zlib };

struct Container {
    Size size;
    Encoding encoding;
    Supercompression supercompression;
    int channels;            // that decoding gives; for ETC1S, 4 means a second slice
    ChannelMapping mapping;  // from those to the image's
    bool isPremultiplied;
    bool isTopDown;  // and left to right, by its own account
    File globalData;
    std::vector<File> levels;  // the largest first

    bool hasAlpha() const { return mapping[3] != '1'; }
};

// Refuses all but one 2D image in one of those encodings.
Container readContainer(File file);

// Reads little-endian fields in turn.
class Fields {
public:
    explicit Fields(File bytes) : rest(bytes) {}

    File take(size_t length) {
        const File taken = slice(format, rest, 0, length);
        rest = rest.subspan(length);
        return taken;
    }
    size_t number(size_t length) { return readLittleEndian(take(length)); }
    // The part of `whole` that an offset and a length name, each a field of that many bytes.
    File partOf(File whole, size_t length) {
        const size_t offset = number(length);
        return slice(format, whole, offset, number(length));
    }
    size_t left() const { return rest.size(); }

private:
    File rest;
};

}  // namespace lanegl::scene::image::ktx2
