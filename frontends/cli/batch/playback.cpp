#include "cli/batch/playback.hpp"

#include <algorithm>
#include <cmath>

#include "image/webp_animation.hpp"
#include "model/error.hpp"

namespace lanegl::cli {

Playback planPlayback(const PlayOptions& play, const ViewOptions& views, double start, double length) {
    Playback playback{.frameRate = play.frameRate.value_or(usualFrameRate)};
    if (!play.isOn || length <= 0) return playback;
    const double seconds = play.duration.value_or(length - start);
    if (seconds <= 0) throw Error("--time is {} seconds, but the animation is over after {:g}", start, length);

    const double natural = seconds * playback.frameRate;
    const bool isCounted = views.isSet() || play.frames;
    const double frames = views.isSet() ? double(views.count()) : play.frames ? *play.frames : std::round(natural);
    if (frames > maxViews)
        throw Error(
            "{:g} seconds would take {:.0f} frames, and the most is {}: give --duration, --frames or a lower --fps",
            seconds, frames, maxViews);
    const auto count = size_t(std::max(frames, 1.0));

    // A turn takes longer than a step or a wingbeat, which must then come round with it.
    const auto loops = size_t(views.turntable > 0 ? std::clamp(std::round(frames / natural), 1.0, frames) : 1);
    for (size_t i = 0; i < count; ++i) {
        const double time = start + seconds * double(i * loops % count) / double(count);
        playback.times.push_back(std::fmod(time, length));
    }
    if (isCounted && !play.frameRate) playback.frameRate = frames / (double(loops) * seconds);
    return playback;
}

void checkWebpRate(const Playback& playback) {
    constexpr double slack = 1.001;  // the times of keyframes are rounded
    const double rate = playback.frameRate;
    if (rate * slack >= image::leastFrameRate && rate <= image::mostWebpFrameRate * slack) return;
    throw Error(
        "at the animation's speed, {} frames are {:.4g} a second, but WebP plays from {} to {}: give another number of "
        "frames, or --fps to change the speed",
        playback.times.size(), rate, image::leastFrameRate, image::mostWebpFrameRate);
}

}  // namespace lanegl::cli
