#include <lanegl/scene/animated_webp.hpp>
#include <lanegl/system.hpp>

#include "api/option_checks.hpp"
#include "formats/writing.hpp"
#include "image/encoders.hpp"
#include "image/webp_animation.hpp"
#include "model/parallel.hpp"

namespace lanegl::scene {

struct AnimatedWebp::State {
    // Enough to keep the threads busy, unless the frames are huge.
    bool hasEnoughWaiting() const {
        constexpr size_t mostPixels = size_t(1) << 25;
        return waiting.size() >= mostWaiting || waiting.size() * size.pixels() >= mostPixels;
    }

    void encodeWaiting() {
        if (waiting.empty()) return;
        std::vector<image::WebpFrame> more(waiting.size());
        forRanges(waiting.size(), 1, [&](size_t i, size_t) {
            const image::Bitmap& previous = i == 0 ? lastEncoded : waiting[i - 1];
            more[i] = image::encodeWebpFrame(waiting[i], previous ? &previous : nullptr, quality);
        });
        frames.insert(frames.end(), std::move_iterator(more.begin()), std::move_iterator(more.end()));
        lastEncoded = std::move(waiting.back());
        waiting.clear();
    }

    double framesPerSecond;
    int quality;
    size_t mostWaiting = 4 * size_t(systemInfo().threads);
    Size size{};
    std::vector<image::WebpFrame> frames{};
    image::Bitmap lastEncoded{};
    std::vector<image::Bitmap> waiting{};
};

AnimatedWebp::AnimatedWebp(double framesPerSecond, int quality) : state(new State{framesPerSecond, quality}) {
    requireRange("the frame rate", framesPerSecond, image::leastFrameRate, image::mostWebpFrameRate);
    checkQuality(quality);
}

AnimatedWebp::AnimatedWebp(AnimatedWebp&& other) noexcept = default;
AnimatedWebp& AnimatedWebp::operator=(AnimatedWebp&& other) noexcept = default;
AnimatedWebp::~AnimatedWebp() = default;

void AnimatedWebp::add(const Frame& frame) {
    require(bool(frame.color), "the frame has no color pass");
    const Size size = frame.color.size();
    requireRange("a side of a WebP frame", std::max(size.width, size.height), 1, image::maxWebpSide);
    require(state->size == Size() || state->size == size, "the frame is {}x{}, but the first was {}x{}", size.width,
            size.height, state->size.width, state->size.height);
    if (state->hasEnoughWaiting()) state->encodeWaiting();
    std::ranges::copy(frame.color.values(), state->waiting.emplace_back(size).bytes().begin());
    state->size = size;
}

std::vector<std::byte> AnimatedWebp::encode() {
    state->encodeWaiting();
    require(!state->frames.empty(), "an animation needs at least one frame");
    return image::assembleWebp(state->frames, state->framesPerSecond);
}

void AnimatedWebp::save(const std::filesystem::path& path) {
    const std::vector<std::byte> file = encode();
    concerning(path.native(), [&] { writeFileAtomically(path, file); });
}

}  // namespace lanegl::scene
