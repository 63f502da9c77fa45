#include <unistd.h>

#include <memory>

#include "cli/batch/batch.hpp"
#include "cli/batch/slurm.hpp"
#include "cli/batch/transforms.hpp"
#include "cli/render_options.hpp"
#include "cli/support/formats_help.hpp"
#include "formats/files.hpp"
#include "image/webp_animation.hpp"
#include "model/error.hpp"

namespace lanegl::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view examples = R"(Examples:
  lanegl render chair.glb -o chair.png --size 1200x900 --background white
  lanegl render part.stl -o part.png --edges --color steelblue --up -y
  lanegl render chair.glb -o spin.webp --turntable 90
  lanegl render fox.glb -o run.webp --animation Run --play
  lanegl render fox.glb -o - --format rgba --play --size 1280x720 |
      ffmpeg -f rawvideo -pix_fmt rgba -s 1280x720 -r 30 -i - -pix_fmt yuv420p fox.mp4
  lanegl render models/ -o thumbnails/ --size 256 --format webp --contact-sheet
  lanegl render models/ -o dataset/ --views 100 --passes color,depth --background transparent)";

void readCameras(const std::string& file, bool hasSize, BatchOptions& options) {
    CameraFile cameras = concerning(file, [&] { return parseTransforms(readFile(file).text()); });
    options.views.givenCameras = std::move(cameras.givenCameras);
    options.views.areCamerasNormalized = cameras.isNormalized;
    options.normalize |= cameras.isNormalized;
    if (hasSize)
        for (SizedCamera& parameters : options.views.givenCameras) parameters.size.reset();
    options.size = options.views.givenCameras[0].size.value_or(options.size);
}

// A name with a suffix is taken for a file's, so that "-o a.tiff" does not make a folder.
void chooseOutput(const CLI::App& command, RenderArguments& arguments) {
    BatchOptions& options = arguments.options;
    const fs::path& output = options.output = arguments.output;
    const auto refuse = [&](std::string_view why) {
        throw CLI::ValidationError("--output", fmt::format("\"{}\" {}", printable(arguments.output), why));
    };
    std::error_code ignored;
    if (output.empty()) refuse("names nothing");
    if (!options.isToStandardOutput()) {
        if (!output.has_extension() || fs::is_directory(output, ignored)) return;
        const auto format = rowOf(pictureFormats)(output.extension().native().substr(1));
        if (!format) refuse("does not end in .png, .jpg or .webp, or in / for a new folder");
        if (arguments.format && options.encoding.picture->codec != (*format)->codec)
            refuse("does not end as --format says");
        options.encoding.picture = *format;
    }
    if (arguments.models.size() != 1 || fs::is_directory(arguments.models[0], ignored))
        refuse("is one picture: several models need a folder");
    if (options.isSequence() && options.encoding.picture->codec == "webp")
        options.encoding.container = Container::AnimatedWebp;
    if (!options.isColorAlone()) refuse("is one picture: other passes need a folder");
    if (options.isDataset())
        refuse("is one picture: several frames need a folder, WebP, or --format rgba on standard output");
    for (const char* name : {"--list", "--root", "--contact-sheet", "--resume", "--shard"})
        if (command.count(name) > 0) refuse(fmt::format("is one picture: {} needs a folder", name));
    if (options.isToStandardOutput() && isatty(STDOUT_FILENO)) refuse("is standard output, which is a terminal");
    options.isOneFile = true;
}

void checkFormat(const BatchOptions& options) {
    const PictureFormat& format = *options.encoding.picture;
    const image::Size size = options.largestSize();
    if (!format.hasAlpha && options.render.background[3] != 255)
        throw CLI::ValidationError("--background", fmt::format("must be opaque, since {} has no alpha", format.name));
    if (std::max(size.width, size.height) > format.maxSide)
        throw CLI::ValidationError("--size", fmt::format("{} holds {} pixels a side", format.name, format.maxSide));
}

void checkContainer(const BatchOptions& options) {
    const Container container = options.encoding.container;
    if (container == Container::Pictures) return;
    if (container == Container::RawFrames && !options.isToStandardOutput())
        throw CLI::ValidationError("--format", "rgba goes only to standard output: give -o -");
    if (!options.isColorAlone()) throw CLI::ValidationError("--passes", "an animation holds only the colour");
    if (container == Container::AnimatedWebp && options.play.frameRate > image::mostWebpFrameRate)
        throw CLI::ValidationError("--fps",
                                   fmt::format("WebP plays {} frames a second at most", image::mostWebpFrameRate));
    for (const SizedCamera& camera : options.views.givenCameras)
        if (camera.size.value_or(options.size) != options.size)
            throw CLI::ValidationError("--cameras", "the frames of an animation must be of one size: give --size");
}

void checkDrawnSize(const BatchOptions& options) {
    const image::Size size = options.largestSize();
    const int factor = options.render.supersample;
    if (std::max(size.width, size.height) * factor > image::maxSide)
        throw CLI::ValidationError("--supersample", fmt::format("{} times {}x{} is over {} pixels a side", factor,
                                                                size.width, size.height, image::maxSide));
}

// The library takes any frame with a calibrated camera for a dataset's, but a plain turntable is there to be looked at.
void chooseLook(BatchOptions& options) {
    RenderOptions& render = options.render;
    render.look.fixedStudio = options.views.isSet();
    if (options.views.turntable == 0 || !options.isColorAlone() || render.background[3] != 255) return;
    if (render.look.vertexShader || render.look.fragmentShader) return;
    render.shadow = render.shadow.value_or(true);
    render.occlusion = render.occlusion.value_or(true);
}

std::vector<Input> gatherInputs(RenderArguments& arguments) {
    if (arguments.models.empty() && !arguments.list) throw CLI::RequiredError("A model, a folder or --list");
    if (std::ranges::count(arguments.models, "") > 0) throw CLI::ValidationError("a model's name is empty");
    if (arguments.list) std::ranges::move(readList(*arguments.list), std::back_inserter(arguments.models));
    std::vector<Input> inputs = findInputs(arguments.models, arguments.root);
    if (inputs.empty()) throw Error("found no models");
    return inputs;
}

void render(const CLI::App& command, RenderArguments& arguments) {
    BatchOptions& options = arguments.options;
    options.digest = digestOf(command);
    if (arguments.cameras) readCameras(*arguments.cameras, command.count("--size") > 0, options);
    PlayOptions& play = options.play;
    play.isOn |= play.frames || play.duration || (play.frameRate && !options.views.isSet());
    if (arguments.format) {
        options.encoding.container = arguments.format->container;
        options.encoding.picture = arguments.format->picture;
    }
    chooseLook(options);
    chooseOutput(command, arguments);
    checkFormat(options);
    checkContainer(options);
    checkDrawnSize(options);
    std::vector<Input> inputs = gatherInputs(arguments);
    if (!options.isOneFile && command.count("--shard") == 0) options.shard = slurmShard(inputs, options.output);
    const Tally tally = runBatch(std::move(inputs), options);
    if (tally.failed > 0) throw Reported(failureStatus);
    if (tally.partial > 0) throw Reported(partialStatus);
}

}  // namespace

void addRenderCommand(CLI::App& app) {
    const auto arguments = std::make_shared<RenderArguments>();
    CLI::App& command = *app.add_subcommand("render", "Draw models, framed and lit, to pictures and datasets");
    addRenderOptions(command, *arguments);
    command.footer([] { return fmt::format("{}\n\n{}", formatsHelp(), examples); });
    command.callback([&command, arguments] { render(command, *arguments); });
}

}  // namespace lanegl::cli
