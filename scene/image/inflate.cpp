#include "image/inflate.hpp"

#include <libdeflate.h>

namespace lanegl::scene::image {
namespace {

// RFC 1950: deflate, with a window of at most 32 KiB and no dictionary.
bool startsWithZlibHeader(File stream) {
    if (stream.size() < 2) return false;
    const size_t header = readBigEndian(stream.first(2));
    return (header & 0x8F20) == 0x0800 && header % 31 == 0;
}

bool fills(decltype(libdeflate_gzip_decompress) decompress, File stream, std::span<uint8_t> out) {
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor) throw std::bad_alloc();
    return decompress(decompressor.get(), stream.data(), stream.size(), out.data(), out.size(), nullptr) ==
           LIBDEFLATE_SUCCESS;
}

}  // namespace

bool inflateExactly(File stream, std::span<uint8_t> out) {
    return startsWithZlibHeader(stream) && fills(libdeflate_deflate_decompress, stream.subspan(2), out);
}

bool gunzipExactly(File stream, std::span<uint8_t> out) { return fills(libdeflate_gzip_decompress, stream, out); }

}  // namespace lanegl::scene::image
