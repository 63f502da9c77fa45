#include "cli/batch/outputs.hpp"

#include <tbb/global_control.h>

#include <algorithm>

#include "cli/support/error.hpp"
#include "cli/support/files.hpp"

namespace lanegl::cli {
namespace fs = std::filesystem;
namespace {

// No model's name ends like this or like a picture's, so two inputs never share an output.
std::string viewsFolder(std::string_view name) { return fmt::format("{}.views/", name); }

// Enough to keep the threads busy, unless the views are huge.
size_t viewsAtOnce(image::Size size) {
    constexpr size_t pixels = size_t(1) << 24;
    const size_t threads = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    return std::clamp<size_t>(pixels / size.pixels(), 1, 4 * threads - 3);
}

}  // namespace

Outputs::Outputs(const BatchOptions& options, std::string name, fs::path staging)
    : options(options), name(std::move(name)), staging(std::move(staging)) {}

Outputs::~Outputs() {
    encoding.cancel();
    try {
        encoding.wait();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): an earlier failure is being reported
    }
    std::error_code ignored;
    if (!files.empty() && !options.isOneFile) fs::remove_all(staging, ignored);
}

void Outputs::add(const Camera& camera, View view) {
    const Encoding how = options.encoding;
    const image::Size size = options.render.size;
    const auto drawn = std::make_shared<const View>(std::move(view));
    const auto color = [=] { return how.picture->encode(drawn->color, how.quality); };
    if (!options.isDataset()) return stage(fmt::format("{}.{}", name, how.picture->name), color);

    Frame frame{shotOf(camera, options.render.aspect())};
    const auto addPass = [&](const char* pass, const char* key, std::string_view suffix, const auto& encode) {
        frame.files.emplace_back(key, fmt::format("{}_{:04}.{}", pass, frames.size(), suffix));
        stage(viewsFolder(name) + frame.files.back().second, encode);
    };
    const Passes passes = options.render.passes;
    if (passes.color) addPass("color", "file_path", how.picture->name, color);
    if (passes.normal)
        addPass("normal", "normal_file_path", "png", [=] { return image::encodeDataPng(drawn->normal); });
    if (passes.mask) addPass("mask", "mask_path", "png", [=] { return image::encodeGreyPng(size, drawn->mask); });
    if (passes.depth)
        addPass("depth", "depth_file_path", how.depth->name, [=] { return how.depth->encode(size, drawn->depth); });
    frames.push_back(std::move(frame));
    if (frames.size() % viewsAtOnce(size) == 0) encoding.wait();
}

void Outputs::stage(const std::string& file, std::function<FileContents()> encode) {
    if (options.isOneFile)
        return concerning(options.output.native(), [&] { writeFileAtomically(options.output, encode()); });
    if (files.empty()) {
        fs::remove_all(staging);  // what a lost worker left
        makeFolders(staging);
    }
    encoding.run([path = staging / std::to_string(files.size()), file, encode = std::move(encode)] {
        concerning(file, [&] { writeNewFile(path, encode()); });
    });
    files.push_back(file);
}

void Outputs::stageCameras(const std::string& file, std::span<const Frame> cameras) {
    stage(viewsFolder(name) + file, [text = formatTransforms(cameras, frames[0].shot, options.render.size)] {
        const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
        return FileContents(bytes.begin(), bytes.end());
    });
}

// The original NeRF and Gaussian-splatting programs want a file for each split, and add ".png" to the names in it.
void Outputs::stageTransforms() {
    stageCameras("transforms.json", frames);
    if (!options.render.passes.color || options.encoding.picture->name != "png" || !sharePlainLens(frames)) return;
    for (Frame& frame : frames) frame.files = {{"file_path", "./" + fs::path(frame.files[0].second).stem().native()}};
    stageCameras("transforms_train.json", frames);
    stageCameras("transforms_test.json", {});
}

std::vector<std::string> Outputs::commit() {
    if (options.isDataset()) stageTransforms();
    encoding.wait();
    for (size_t i = 0; i < files.size(); ++i) {
        const fs::path target = options.output / files[i];
        concerning(target.native(), [&] {
            if (i == 0) makeFolders(target.parent_path());
            if (std::rename((staging / std::to_string(i)).c_str(), target.c_str()) != 0) failTo("write");
        });
    }
    return files;
}

bool isColorFile(std::string_view file, std::string_view name) {
    return !file.starts_with(viewsFolder(name)) || file.starts_with(viewsFolder(name) + "color_");
}

}  // namespace lanegl::cli
