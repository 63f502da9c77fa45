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
    if (isCounted && !play.frameRate)
        playback.frameRate =
            std::clamp(frames / (double(loops) * seconds), image::leastFrameRate, image::mostWebpFrameRate);
    return playback;
}

}  // namespace lanegl::cli
