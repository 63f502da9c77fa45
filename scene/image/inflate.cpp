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

}  // namespace

bool inflateExactly(File stream, std::span<uint8_t> out) {
    if (!startsWithZlibHeader(stream)) return false;
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor) throw std::bad_alloc();
    stream = stream.subspan(2);
    return libdeflate_deflate_decompress(decompressor.get(), stream.data(), stream.size(), out.data(), out.size(),
                                         nullptr) == LIBDEFLATE_SUCCESS;
}

}  // namespace lanegl::scene::image
