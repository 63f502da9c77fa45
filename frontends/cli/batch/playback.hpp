// The moments at which the frames of a played animation are drawn.
#pragma once

#include <optional>
#include <vector>

#include "cli/batch/views.hpp"

namespace lanegl::cli {

inline constexpr double usualFrameRate = 30;

struct PlayOptions {
    bool isOn = false;
    std::optional<int> frames;
    std::optional<double> duration;  // in seconds of the animation; by default, all that is left of it
    std::optional<double> frameRate;
};

struct Playback {
    std::vector<double> times;  // in seconds, one for each frame; empty if the model holds still
    double frameRate = usualFrameRate;
};

// The frames stop one step short of the end, where the next loop begins. `start` and `length` are in seconds.
Playback planPlayback(const PlayOptions& play, const ViewOptions& views, double start, double length);

// Throws if a WebP file cannot play at its rate.
void checkWebpRate(const Playback& playback);

}  // namespace lanegl::cli
