#include <turbojpeg.h>

#include <new>
#include <stdexcept>
#include <string>

#include "image/codec.hpp"

namespace lanegl::image {
namespace {

class TurboJpeg {
public:
    explicit TurboJpeg(tjhandle made) : handle(made, tjDestroy) {
        if (!handle) throw std::bad_alloc();
    }

    template <class Function, class... Args>
    void call(Function function, Args... args) const {
        if (function(handle.get(), args...) != 0)
            throw std::runtime_error(std::string("JPEG: ") + tjGetErrorStr2(handle.get()));
    }

private:
    std::unique_ptr<void, int (*)(tjhandle)> handle;
};

const unsigned char* start(std::span<const std::byte> file) {
    return reinterpret_cast<const unsigned char*>(file.data());
}

Size measureJpeg(std::span<const std::byte> file) {
    Size size;
    int subsampling = 0;
    int colorSpace = 0;
    TurboJpeg(tjInitDecompress())
        .call(tjDecompressHeader3, start(file), file.size(), &size.width, &size.height, &subsampling, &colorSpace);
    return size;
}

void decodeJpeg(std::span<const std::byte> file, Bitmap& bitmap) {
    // libjpeg takes a file that is cut short for a warning, and paints the rest grey.
    constexpr int flags = TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS;
    const auto [width, height] = bitmap.size();
    TurboJpeg(tjInitDecompress())
        .call(tjDecompress2, start(file), file.size(), bitmap.bytes().data(), width, 0, height, TJPF_RGBA, flags);
}

}  // namespace

const Codec jpegCodec = {.signature = "\xFF\xD8\xFF", .measure = measureJpeg, .decode = decodeJpeg};

std::vector<std::byte> encodeJpeg(const Bitmap& bitmap, int quality) {
    const auto [width, height] = bitmap.size();
    unsigned long length = tjBufSize(width, height, TJSAMP_444);
    std::vector<std::byte> file(length);
    auto* out = reinterpret_cast<unsigned char*>(file.data());
    TurboJpeg(tjInitCompress())
        .call(tjCompress2, bitmap.bytes().data(), width, 0, height, TJPF_RGBA, &out, &length, TJSAMP_444, quality,
              TJFLAG_NOREALLOC);
    file.resize(length);
    return file;
}

}  // namespace lanegl::image
