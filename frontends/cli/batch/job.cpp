#include "cli/batch/job.hpp"

#include <fmt/ranges.h>

#include "cli/batch/manifest.hpp"
#include "cli/batch/outputs.hpp"
#include "cli/batch/stopwatch.hpp"
#include "model/error.hpp"

namespace lanegl::cli {
namespace {

namespace fs = std::filesystem;

Scene load(const Input& input, const BatchOptions& options) {
    Scene scene(input.path, loadOptionsFor(input, options.load));
    if (options.views.up) scene.setUpAxis(*options.views.up);
    return scene;
}

void refuseIfPartial(const Record& record, const BatchOptions& options) {
    if (options.strict && !record.missing.empty()) throw Error("--strict refuses a picture that lacks a file");
}

Playback startPlayback(Scene& scene, const BatchOptions& options) {
    const double length = options.play.isOn ? scene.duration() : 0;
    Playback playback = planPlayback(options.play, options.views, options.load.time.value_or(0), length);
    if (options.encoding.container == Container::AnimatedWebp) checkWebpRate(playback);
    if (!playback.times.empty()) scene.holdFraming(playback.times);
    return playback;
}

[[noreturn]] void refuseBlank(const Scene& scene) {
    if (scene.info().vertices == 0)
        throw Error("the model has nothing to draw in this pose: try another --time or --animation, or --play");
    throw Error(
        "the picture would be blank: from this side, every face is turned away, transparent, out of view or too thin "
        "to see");
}

// Fails if every view is blank, before the last is written, and warns if only some are.
void drawViews(Scene& scene, const std::vector<Camera>& cameras, std::span<const double> times,
               const BatchOptions& options, Outputs& outputs, Record& record, Stopwatch& stopwatch) {
    constexpr double margin = 0.05;  // the context's clock is coarser than ours, and must not run out first
    Timings& timings = record.timings;
    RenderOptions view = options.render;
    if (!options.views.isSet()) view.size = options.size;
    if (options.normalize && view.passes.has(Pass::Position)) view.passes.add(Pass::Mask);  // empty pixels stay zero
    std::vector<size_t> blanks;
    for (size_t i = 0; i < cameras.size(); ++i) {
        if (!times.empty()) scene.setTime(times[i]);
        view.camera = cameras[i];
        view.timeLimit = options.secondsForModel() - (timings.load + timings.draw + timings.write) + margin;
        Frame frame = scene.render(view);
        record.missing = scene.missing();
        refuseIfPartial(record, options);
        timings.load += frame.decodingSeconds;
        timings.draw += stopwatch.lap() - frame.decodingSeconds;
        if (frame.isBlank) blanks.push_back(i);
        if (blanks.size() == cameras.size()) refuseBlank(scene);
        outputs.add(std::move(frame));
        timings.write += stopwatch.lap();
    }
    for (const std::string& message : scene.warnings()) warn(record.warnings, message);  // frames add their own
    if (!blanks.empty()) warn(record.warnings, fmt::format("these views are blank: {}", fmt::join(blanks, ", ")));
}

void produce(const Input& input, Record& record, const BatchOptions& options, const fs::path& staging) {
    Stopwatch stopwatch;
    Scene scene = load(input, options);
    const Playback playback = startPlayback(scene, options);
    const bool isStill = playback.times.empty();
    record.warnings = scene.warnings();
    if (options.play.isOn && isStill) warn(record.warnings, "the model has no animation to play");
    record.missing = scene.missing();
    refuseIfPartial(record, options);
    for (const fs::path& file : scene.namedFiles()) record.sources.push_back(fs::relative(file, folderOf(record)));
    const std::string stamps = sourceStamps(record);
    record.bounds = {{scene.bounds().min, scene.bounds().max}};
    std::vector<Camera> cameras = chooseCameras(scene, options.views, options.size);
    if (!isStill) cameras.resize(playback.times.size(), cameras[0]);
    record.timings.load = stopwatch.lap();

    Outputs outputs(options, record.name, staging, scene, playback);
    drawViews(scene, cameras, playback.times, options, outputs, record, stopwatch);
    if (options.isDataset() && options.views.isSet() && isStill && options.render.passes.has(Pass::Color) &&
        options.points > 0)
        outputs.addPointCloud(scene.samplePoints(options.points), record.warnings);
    record.outputs = outputs.commit();
    record.timings.write += stopwatch.lap();
    record.fingerprint = fingerprintOf(record, options.digest, stamps, options.output);
}

}  // namespace

std::optional<Record> runJob(const Input& input, const BatchOptions& options, const fs::path& staging) {
    const Stopwatch stopwatch;
    Record record{.input = input.path, .name = input.name, .reason = input.fault};
    try {
        if (!record.hasFailed()) produce(input, record, options, staging);
    } catch (const std::bad_alloc&) {
        record.reason = "out of memory";
    } catch (const std::exception& error) {
        record.reason = error.what();
    }
    record.timings.total = stopwatch.seconds();
    if (record.hasFailed() && record.timings.total >= options.secondsForModel()) return std::nullopt;
    return record;
}

}  // namespace lanegl::cli
