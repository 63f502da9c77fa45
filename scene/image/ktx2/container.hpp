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

}  // namespace lanegl::scene::image::ktx2
