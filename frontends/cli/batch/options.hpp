#pragma once

#include "cli/batch/formats.hpp"
#include "cli/batch/inputs.hpp"
#include "cli/batch/playback.hpp"
#include "cli/batch/views.hpp"

namespace lanegl::cli {

struct BatchOptions {
    LoadOptions load;
    Size size = defaultSize;  // of the pictures whose camera has none
    RenderOptions render;     // but for the size, the camera and the time limit
    ViewOptions views;
    PlayOptions play;
    Encoding encoding;
    std::filesystem::path output;
    bool isOneFile = false;  // `output` is the one file of the one input, and not a folder
    bool normalize = false;
    int points = 10000;  // in the cloud that goes with a set of views
    std::string digest;  // of every option that the outputs depend on

    Shard shard;
    bool resume = false;
    bool strict = false;  // a model that would be partial fails
    bool contactSheet = false;
    std::optional<int> jobs;
    std::optional<double> timeout;    // seconds for a model
    std::optional<size_t> maxMemory;  // bytes for a worker

    double secondsForModel() const {
        constexpr double hour = 3600;
        const bool isCounted = !play.isOn || play.frames || views.isSet();  // or else only the model tells
        return timeout.value_or(isCounted ? 110 + 10.0 * play.frames.value_or(views.count()) : hour);
    }

    // A size that each view's picture fits into.
    image::Size largestSize() const {
        image::Size largest = views.givenCameras.empty() ? size : image::Size();
        for (const SizedCamera& parameters : views.givenCameras) {
            const image::Size own = parameters.size.value_or(size);
            largest = {std::max(largest.width, own.width), std::max(largest.height, own.height)};
        }
        return largest;
    }

    bool isToStandardOutput() const { return output.native() == "-"; }

    bool isSequence() const { return views.isSet() || play.isOn; }
    bool isColorAlone() const { return render.passes == Passes{Pass::Color}; }

    // Whether a model gets a folder of files, and not just one.
    bool isDataset() const { return encoding.container == Container::Pictures && (isSequence() || !isColorAlone()); }
};

}  // namespace lanegl::cli
