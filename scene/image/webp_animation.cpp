#include "image/webp_animation.hpp"

#include <webp/encode.h>
#include <webp/mux.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace lanegl::scene::image {
namespace {

using Picture = Image<uint8_t, 4>;

constexpr int macroblock = 16;

// The ends are exclusive.
struct Rectangle {
    int left, top, right, bottom;
};

// In whole macroblocks, so that the ringing around something that has moved is replaced along with it.
Rectangle changedPart(const Picture& picture, const Picture& previous) {
    const auto [width, height] = picture.size();
    Rectangle changed{width, height, 0, 0};
    for (int y = 0; y < height; ++y) {
        const auto differs = [&](int x) {
            return std::memcmp(&picture.row(y)[4 * x], &previous.row(y)[4 * x], 4 * std::min(macroblock, width - x));
        };
        for (int x = 0; x < width; x += macroblock) {
            if (!differs(x)) continue;
            changed = {std::min(changed.left, x), std::min(changed.top, y / macroblock * macroblock),
                       std::max(changed.right, x + macroblock), (y / macroblock + 1) * macroblock};
        }
    }
    if (changed.right == 0) changed = {0, 0, macroblock, macroblock};  // a frame cannot be empty
    return {changed.left, changed.top, std::min(changed.right, width), std::min(changed.bottom, height)};
}

WebPConfig settingsFor(int quality) {
    WebPConfig config;
    if (!WebPConfigInit(&config)) throw std::runtime_error("libwebp is not of the version that LaneGL was built with");
    config.lossless = quality == 100;
    config.quality = config.lossless ? 25 : float(quality);  // without loss, it stands for effort
    config.method = 2;  // the default of 4 takes over twice as long, to save a few per cent
    return config;
}

int appendTo(const uint8_t* data, size_t length, const WebPPicture* picture) noexcept try {
    auto& file = *static_cast<std::vector<std::byte>*>(picture->custom_ptr);
    const std::span<const std::byte> bytes = std::as_bytes(std::span(data, length));
    file.insert(file.end(), bytes.begin(), bytes.end());
    return 1;
} catch (const std::bad_alloc&) {
    return 0;
}

void check(WebPMuxError result) {
    if (result == WEBP_MUX_MEMORY_ERROR) throw std::bad_alloc();
    if (result != WEBP_MUX_OK) throw std::runtime_error("cannot put the frames together as WebP");
}

}  // namespace

WebpFrame encodeWebpFrame(const Picture& picture, const Picture* previous, int quality) {
    const auto [width, height] = picture.size();
    const Rectangle part = previous ? changedPart(picture, *previous) : Rectangle{0, 0, width, height};
    const WebPConfig config = settingsFor(quality);
    WebpFrame frame{part.left, part.top};

    WebPPicture source{};
    const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> owner(&source, WebPPictureFree);
    source.use_argb = config.lossless;
    source.width = part.right - part.left;
    source.height = part.bottom - part.top;
    source.writer = appendTo;
    source.custom_ptr = &frame.file;
    if (!WebPPictureImportRGBA(&source, &picture.row(part.top)[4 * part.left], 4 * width) ||
        !WebPEncode(&config, &source))
        throw std::runtime_error("cannot encode the picture as WebP");
    frame.file.shrink_to_fit();
    return frame;
}

std::vector<std::byte> assembleWebp(std::span<const WebpFrame> frames, double framesPerSecond) {
    const std::unique_ptr<WebPMux, void (*)(WebPMux*)> mux(WebPMuxNew(), WebPMuxDelete);
    if (!mux) throw std::bad_alloc();
    // Rounding the moments, and not the durations, keeps the rate true.
    const auto millisecondsTo = [&](size_t frame) { return std::llround(1000.0 * double(frame) / framesPerSecond); };
    size_t bytes = 0;
    for (size_t i = 0; i < frames.size(); ++i) {
        const std::vector<std::byte>& file = frames[i].file;
        bytes += file.size() + 64;  // its headers take less
        if (bytes > UINT32_MAX) throw std::runtime_error("the frames take more than the 4 GiB that WebP holds");
        const WebPMuxFrameInfo frame{.bitstream = {reinterpret_cast<const uint8_t*>(file.data()), file.size()},
                                     .x_offset = frames[i].left,
                                     .y_offset = frames[i].top,
                                     .duration = int(millisecondsTo(i + 1) - millisecondsTo(i)),
                                     .id = WEBP_CHUNK_ANMF,
                                     .dispose_method = WEBP_MUX_DISPOSE_NONE,
                                     .blend_method = WEBP_MUX_NO_BLEND};
        check(WebPMuxPushFrame(mux.get(), &frame, /*copy_data=*/0));
    }
    const WebPMuxAnimParams endless{.bgcolor = 0, .loop_count = 0};
    check(WebPMuxSetAnimationParams(mux.get(), &endless));

    WebPData whole{};
    const std::unique_ptr<WebPData, void (*)(WebPData*)> owner(&whole, WebPDataClear);
    check(WebPMuxAssemble(mux.get(), &whole));
    const std::span<const std::byte> file = std::as_bytes(std::span(whole.bytes, whole.size));
    return {file.begin(), file.end()};
}

}  // namespace lanegl::scene::image
