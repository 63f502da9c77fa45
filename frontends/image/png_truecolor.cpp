#include "image/png_truecolor.hpp"

#include <libdeflate.h>
#include <spng.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>
#include <string_view>

#include "image/pages.hpp"

namespace lanegl::image {
namespace {

using Channels = uint8_t __attribute__((vector_size(16)));
using Pixels = uint32_t __attribute__((vector_size(16)));
constexpr int bandRows = sizeof(Pixels) / sizeof(uint32_t);

uint32_t wordAt(const void* address) {
    uint32_t word;
    std::memcpy(&word, address, sizeof word);
    return word;
}

// The IDAT chunks as one stream, or nothing if this decoder is not for the file.
std::string gatherData(std::string_view file) {
    constexpr size_t frameBytes = 12;  // a chunk's length, type and checksum
    std::string data;
    data.reserve(file.size());
    for (file.remove_prefix(8); file.size() >= frameBytes;) {
        const size_t length = __builtin_bswap32(wordAt(file.data()));
        const std::string_view type = file.substr(4, 4);
        if (length > file.size() - frameBytes || type == "tRNS") return {};
        if (libdeflate_crc32(0, type.data(), 4 + length) != __builtin_bswap32(wordAt(&file[8 + length]))) return {};
        if (type == "IDAT") data += file.substr(8, length);
        file.remove_prefix(frameBytes + length);
    }
    return data;
}

Channels least(Channels a, Channels b) { return a < b ? a : b; }
Channels distance(Channels a, Channels b) { return (a < b ? b : a) - least(a, b); }

// In bytes alone: the corner can be nearest only if it lies between the other two.
Channels paeth(Channels left, Channels above, Channels corner) {
    const Channels toLeft = distance(above, corner);
    const Channels toAbove = distance(left, corner);
    const Channels toCorner = distance(toLeft, toAbove) | Channels((left <= corner) == (above <= corner));
    const Channels other = toAbove <= toCorner ? above : corner;
    return toLeft <= least(toAbove, toCorner) ? left : other;
}

[[gnu::always_inline]] inline Channels predict(Channels filter, Channels left, Channels above, Channels corner) {
    const Channels average = (left & above) + ((left ^ above) >> 1);
    const auto where = [&](uint8_t kind, Channels prediction) { return prediction & Channels(filter == kind); };
    return where(SPNG_FILTER_SUB, left) | where(SPNG_FILTER_UP, above) | where(SPNG_FILTER_AVERAGE, average) |
           where(SPNG_FILTER_PAETH, paeth(left, above, corner));
}

// A pixel needs those to its left and above it, so each row of the band runs one pixel behind the row above, and a
// vector holds a pixel of each. `in` starts at the filter byte of row `top`.
template <int step>
void unfilterBand(const uint8_t* in, int top, Bitmap& bitmap) {
    static_assert(std::endian::native == std::endian::little);
    constexpr uint32_t opaque = step == 3 ? 0xFF000000 : 0;
    const ptrdiff_t width = bitmap.size().width;
    const ptrdiff_t pitch = 1 + width * step;
    const int rows = std::min(bandRows, bitmap.size().height - top);
    uint8_t* out = bitmap.row(top).data();
    Pixels filter{};
    for (int row = 0; row < rows; ++row) filter[row] = in[row * pitch] * 0x01010101U;

    Pixels left{};
    Pixels corner{};
    for (ptrdiff_t x = 0; x < width + bandRows - 1; ++x) {
        const bool isWhole = rows == bandRows && x >= bandRows - 1 && x < width;
        const auto has = [&](int row) { return isWhole || (row < rows && x >= row && x - row < width); };
        const auto load = [&](int row) { return has(row) ? wordAt(&in[row * pitch + 1 + (x - row) * step]) : 0; };
        Pixels above = __builtin_shufflevector(Pixels{}, left, 3, 4, 5, 6);
        if (top > 0 && x < width) above |= Pixels{wordAt(&out[4 * (x - width)])};
        left = Pixels(Channels(Pixels{load(0), load(1), load(2), load(3)}) +
                      predict(Channels(filter), Channels(left), Channels(above), Channels(corner)));
        corner = above;
        for (int row = 0; row < bandRows; ++row) {
            const uint32_t pixel = left[row] | opaque;
            if (has(row)) std::memcpy(&out[4 * (row * width + x - row)], &pixel, sizeof pixel);
        }
    }
}

}  // namespace

bool decodeTruecolorPng(std::span<const std::byte> file, Bitmap& bitmap) {
    const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
    const char bits = text[24], colorType = text[25], interlacing = text[28];
    const bool hasAlpha = colorType == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    if (bits != 8 || interlacing != 0 || (!hasAlpha && colorType != SPNG_COLOR_TYPE_TRUECOLOR)) return false;

    const auto [width, height] = bitmap.size();
    const size_t pitch = 1 + width * (hasAlpha ? 4 : 3);
    const std::string data = gatherData(text);
    const std::unique_ptr<uint8_t[]> rows(new uint8_t[pitch * height + 1]);  // the last pixel is read as a word
    preferHugePages({rows.get(), pitch * height});
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater || libdeflate_zlib_decompress(inflater.get(), data.data(), data.size(), rows.get(), pitch * height,
                                                nullptr) != LIBDEFLATE_SUCCESS)
        return false;
    for (int y = 0; y < height; ++y)
        if (rows[y * pitch] > SPNG_FILTER_PAETH) return false;
    for (int y = 0; y < height; y += bandRows)
        (hasAlpha ? unfilterBand<4> : unfilterBand<3>)(&rows[y * pitch], y, bitmap);
    return true;
}

}  // namespace lanegl::image
