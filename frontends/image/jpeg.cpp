#include <turbojpeg.h>

#include <algorithm>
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

// ITU T.81, annex B. A segment starts with 0xFF, its code and its length; what stands alone has no length.
int countScans(std::span<const std::byte> file) {
    constexpr int startOfScan = 0xDA;
    constexpr int endOfImage = 0xD9;
    int scans = 0;
    while (true) {
        file = {std::ranges::find(file, std::byte(0xFF)), file.end()};
        if (file.size() < 4 || int(file[1]) == endOfImage) return scans;
        const int code = int(file[1]);
        const bool standsAlone = code <= 1 || code == 0xFF || (code >= 0xD0 && code < endOfImage);
        scans += code == startOfScan;
        file = file.subspan(standsAlone ? 1 : std::min(2 + readBigEndian(file.subspan(2, 2)), file.size()));
    }
}

void decodeJpeg(std::span<const std::byte> file, Bitmap& bitmap) {
    // A scan of a few bytes can take a pass over the whole image. Encoders write a dozen or so.
    if (constexpr int most = 64; countScans(file) > most)
        throw std::runtime_error("JPEG: the image has more than " + std::to_string(most) + " scans");
    // libjpeg takes a file that is cut short for a warning, and paints the rest grey.
    constexpr int flags = TJFLAG_STOPONWARNING;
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
