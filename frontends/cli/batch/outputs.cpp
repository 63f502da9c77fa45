#include "cli/batch/outputs.hpp"

#include <tbb/global_control.h>
#include <unistd.h>

#include <algorithm>

#include "cli/batch/file_names.hpp"
#include "cli/batch/old_views.hpp"
#include "cli/batch/point_cloud.hpp"
#include "cli/support/writing.hpp"
#include "formats/files.hpp"
#include "model/error.hpp"

namespace lanegl::cli {
namespace fs = std::filesystem;
namespace {

// Enough to keep the threads busy, unless the views are huge.
size_t viewsAtOnce(image::Size size) {
    constexpr size_t pixels = size_t(1) << 24;
    const size_t threads = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    return std::clamp<size_t>(pixels / size.pixels(), 1, 4 * threads - 3);
}

// Gaussian splatting's near plane is fixed, whatever the scene's scale.
bool hasCulledPoints(std::span<const SurfacePoint> points, std::span<const DatasetFrame> frames) {
    constexpr double nearPlane = 0.2;
    constexpr size_t mostTried = 256;
    for (const DatasetFrame& frame : frames) {
        const glm::dvec3 eye(frame.parameters.pose[3]);
        const glm::dvec3 backwards(frame.parameters.pose[2]);
        for (size_t i = 0; i < points.size(); i += points.size() / mostTried + 1) {
            const glm::dvec3 offset = eye - toGlm(points[i].position);
            const double depth = glm::dot(offset, backwards);
            const bool isAhead = 2 * depth > glm::length(offset);  // within 60 degrees of the axis
            if (isAhead && depth <= nearPlane) return true;
        }
    }
    return false;
}

void normalize(Frame& frame, const Normalization& normalization) {
    for (float& depth : frame.depth.values()) depth = float(depth * normalization.scale);
    const std::span<float> positions = frame.position.values();
    for (size_t i = 0; i < positions.size(); ++i)
        if (frame.mask.values()[i / 3])
            positions[i] = float((positions[i] - normalization.centre[int(i % 3)]) * normalization.scale);
}

void writeToStandardOutput(std::span<const std::byte> bytes) {
    if (!writeAll(STDOUT_FILENO, {reinterpret_cast<const char*>(bytes.data()), bytes.size()}))
        failTo("write to standard output");
}

}  // namespace

Outputs::Outputs(const BatchOptions& options, std::string name, fs::path staging, const Scene& scene,
                 const Playback& playback)
    : options(options),
      playback(playback),
      name(std::move(name)),
      staging(std::move(staging)),
      facts{.hasDepth = options.render.passes.has(Pass::Depth)} {
    if (options.normalize) facts.normalization = Normalization::of(scene.bounds());
    if (options.render.passes.has(Pass::Id)) facts.nodes = scene.nodes();
}

Outputs::~Outputs() {
    encoding.cancel();
    try {
        encoding.wait();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): an earlier failure is being reported
    }
    std::error_code ignored;
    if (!files.empty() && !options.isOneFile) fs::remove_all(staging, ignored);
}

void Outputs::add(Frame frame) {
    if (facts.normalization) normalize(frame, *facts.normalization);
    const auto drawn = std::make_shared<const Frame>(std::move(frame));
    if (options.isDataset()) return addToDataset(drawn);
    switch (options.encoding.container) {
        case Container::Pictures: return stagePass(pictureName(name, *options.encoding.picture), drawn, Pass::Color);
        case Container::AnimatedWebp: return addToAnimation(drawn);
        case Container::RawFrames: return writeToStandardOutput(std::as_bytes(drawn->color.values()));
    }
}

void Outputs::addToAnimation(const std::shared_ptr<const Frame>& frame) {
    encoding.run([place = &animation.emplace_back(), frame, before = previous, quality = options.encoding.quality] {
        *place = image::encodeWebpFrame(frame->color, before ? &before->color : nullptr, quality);
    });
    previous = frame;
    if (animation.size() % viewsAtOnce(frame->camera.size) == 0) encoding.wait();
}

void Outputs::addToDataset(const std::shared_ptr<const Frame>& frame) {
    const image::Size size = frame->camera.size;
    DatasetFrame entry{facts.normalization.value_or(Normalization()).apply(parametersOf(frame->camera)), size};
    if (!playback.times.empty()) entry.seconds = playback.times[frames.size()];
    // The pictures come first. The mask's key is not "mask_path": nerfstudio would ignore the background, and never
    // learn that it is empty.
    using enum Pass;
    for (const Pass pass : {Color, Albedo, Normal, ModelNormal, Mask, Depth, Id, Position, Uv}) {
        if (!options.render.passes.has(pass)) continue;
        const std::string_view passName = passNames[int(pass)];
        entry.files.emplace_back(pass == Color ? "file_path" : fmt::format("{}_file_path", passName),
                                 fmt::format("{}_{:04}.{}", passName, frames.size(), options.encoding.formatOf(pass)));
        stagePass(viewsFolder(name) + entry.files.back().second, frame, pass);
    }
    frames.push_back(std::move(entry));
    if (frames.size() % viewsAtOnce(size) == 0) encoding.wait();
}

void Outputs::stagePass(const std::string& file, const std::shared_ptr<const Frame>& frame, Pass pass) {
    stage(file, [=, how = options.encoding] { return frame->encode(how.formatOf(pass), pass, how.quality); });
}

void Outputs::stageAnimation() {
    encoding.wait();
    stage(pictureName(name, *options.encoding.picture), [this] {
        const std::vector all(std::move_iterator(animation.begin()), std::move_iterator(animation.end()));
        return image::assembleWebp(all, playback.frameRate);
    });
}

void Outputs::addPointCloud(std::vector<SurfacePoint> points, std::vector<std::string>& warnings) {
    if (points.empty()) return;
    if (facts.normalization)
        for (SurfacePoint& point : points) point.position = fromGlm(facts.normalization->apply(toGlm(point.position)));
    else if (suitsGaussianSplatting() && hasCulledPoints(points, frames))
        warn(warnings, "Gaussian splatting would cull what is within 0.2 units of a camera: give --normalize");
    facts.hasPointCloud = true;
    stage(viewsFolder(name) + std::string(pointCloudName), [points = std::move(points)] { return encodePly(points); });
}

void Outputs::stage(const std::string& file, std::function<FileContents()> encode) {
    if (options.isOneFile) {
        oneFile = concerning(options.output.native(), encode);
        return;
    }
    if (files.empty()) {
        fs::remove_all(staging);  // what a lost worker left
        makeFolders(staging);
    }
    encoding.run([path = staging / std::to_string(files.size()), file, encode = std::move(encode)] {
        concerning(file, [&] { writeNewFile(path, encode()); });
    });
    files.push_back(file);
}

void Outputs::stageCameras(std::string_view file, std::span<const DatasetFrame> cameras) {
    stage(viewsFolder(name) + std::string(file), [text = formatTransforms(cameras, frames[0], facts)] {
        const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
        return FileContents(bytes.begin(), bytes.end());
    });
}

// The original NeRF and Gaussian-splatting programs want a file for each split, and add ".png" to the names in it.
void Outputs::stageTransforms() {
    stageCameras(camerasName, frames);
    if (!suitsGaussianSplatting()) return;
    facts.hasDepth = false;
    facts.nodes.clear();
    for (DatasetFrame& frame : frames)
        frame.files = {{"file_path", "./" + fs::path(frame.files[0].second).stem().native()}};
    stageCameras(trainingCamerasName, frames);
    stageCameras(testCamerasName, {});
}

bool Outputs::suitsGaussianSplatting() const {
    return options.render.passes.has(Pass::Color) && options.encoding.picture->name == "png" &&
           playback.times.empty() && sharePlainIntrinsics(frames);
}

void Outputs::writeOneFile() const {
    if (options.isToStandardOutput()) return writeToStandardOutput(oneFile);
    concerning(options.output.native(), [&] { writeFileAtomically(options.output, oneFile); });
}

std::vector<std::string> Outputs::commit() {
    if (!animation.empty()) stageAnimation();
    if (options.isOneFile) {
        writeOneFile();
        return {};
    }
    std::set<std::string> views;
    if (options.isDataset()) {
        stageTransforms();
        for (const std::string& file : files) views.insert(fs::path(file).filename());
    }
    encoding.wait();
    // First, since the new transforms.json will not name them.
    removeOldViews(options.output / viewsFolder(name), views);
    for (size_t i = 0; i < files.size(); ++i) {
        const fs::path target = options.output / files[i];
        concerning(target.native(), [&] {
            if (i == 0) makeFolders(target.parent_path());
            if (std::rename((staging / std::to_string(i)).c_str(), target.c_str()) != 0) failTo("write");
        });
    }
    return files;
}

}  // namespace lanegl::cli
