#include "cli/render_options.hpp"

#include <fmt/ranges.h>

#include "api/option_checks.hpp"
#include "cli/batch/manifest.hpp"
#include "cli/batch/slurm.hpp"
#include "cli/parsed_options.hpp"
#include "cli/support/color.hpp"
#include "formats/files.hpp"
#include "image/webp_animation.hpp"
#include "pose/views.hpp"

namespace lanegl::cli {
namespace {

// The groups of options whose values cannot change an output.
const std::string inputGroup = "Inputs";
const std::string batchGroup = "Batch";

const std::string colors = "transparent, a CSS name such as white, '#RRGGBB' or '#RRGGBBAA'";

void addInputOptions(CLI::App& command, RenderArguments& arguments) {
    command.option_defaults()->group(inputGroup);
    command.add_option("models", arguments.models, "Models, and folders to search for models")->type_name("PATH");
    command.add_option("--list", arguments.list, "A file of such paths, one on each line; - is standard input")
        ->type_name("FILE");
    command.add_option("--root", arguments.root, "Name outputs by the inputs' paths below this folder")
        ->type_name("FOLDER");
    command
        .add_option("-o,--output", arguments.output,
                    "A folder; or for one model, a .png, .jpg or .webp file, or - for standard output")
        ->required()
        ->type_name("PATH");
}

void addPictureOptions(CLI::App& command, Size& size, RenderOptions& options) {
    command.option_defaults()->group("Picture");
    addParsed(command, "--size", size, "The picture's size in pixels", parseSize,
              fmt::format("WIDTHxHEIGHT with sides of 1 to {}", image::maxSide))
        ->type_name("WxH")
        ->default_str(fmt::format("{}x{}", size.width, size.height));
    const auto [red, green, blue, alpha] = options.background;
    addParsed(command, "--background", options.background, "Behind the model: " + colors, parseColor, colors)
        ->type_name("COLOUR")
        ->default_str(fmt::format("#{:02x}{:02x}{:02x}", red, green, blue));
    addNumber(command, "--point-size", options.pointSize, "The width of points", 1.0f, mostPointSize)
        ->type_name("PIXELS")
        ->default_str(fmt::format("{}", options.pointSize));
    addSwitch(command, "shadow", options.shadow, "A soft shadow on the ground; by default, not in datasets");
    addSwitch(command, "occlusion", options.occlusion, "Ambient occlusion; by default, not in datasets");
    command.add_flag("--edges", options.edges, "Draw lines along creases, borders and outlines");
    command.add_flag("--wireframe", options.wireframe, "Draw the sides of every triangle");
    addNumber(command, "--supersample", options.supersample, "Draw N times as large, and average", 1, mostSupersampling)
        ->default_str("1");
}

// Adds an option that names a file, and hands its name to `read`.
void addFile(CLI::App& command, const std::string& name, const std::string& meaning,
             const std::function<void(const std::string&)>& read) {
    command.add_option_function<std::string>(name, read, meaning)->type_name("FILE");
}

ShaderFile readShader(const std::string& file) {
    return {file, concerning(file, [&] { return std::string(withoutByteOrderMark(readFile(file).text())); })};
}

void addLookOptions(CLI::App& command, Look& look) {
    addFile(command, "--env", "A panorama (.hdr or .exr) to light the model with",
            [&](const std::string& file) { look.environment = loadPanorama(file); });
    addNumber(command, "--env-rotation", look.environmentRotation, "Turns the light around the model", -360.0, 360.0)
        ->type_name("DEGREES")
        ->default_str("0");
    addNumber(command, "--exposure", look.exposure, "Multiplies the light", 0.0, mostExposure)->default_str("1");
    addFile(command, "--vertex-shader", "Your own, in GLSL ES 3.00",
            [&](const std::string& file) { look.vertexShader = readShader(file); });
    addFile(command, "--fragment-shader", "Your own, in GLSL ES 3.00",
            [&](const std::string& file) { look.fragmentShader = readShader(file); });
    command.get_option("--env")->excludes("--fragment-shader");
}

void addOrbitOptions(CLI::App& command, Orbit& orbit, std::optional<UpAxis>& up) {
    command.option_defaults()->group("Cameras");
    const auto addAngle = [&](const char* name, double& degrees, const char* meaning, double low, double high) {
        addNumber(command, name, degrees, meaning, low, high)
            ->type_name("DEGREES")
            ->default_str(fmt::format("{}", degrees));
    };
    addAngle("--azimuth", orbit.azimuth, "How far the camera is to the right of the model's front", -360, 360);
    addAngle("--elevation", orbit.elevation, "How far the camera is above the horizon", -90, 90);
    addAngle("--fov", orbit.fov, "The vertical field of view", 1, 170);
    command.add_flag("--ortho", orbit.orthographic, "Draw without perspective")->excludes("--fov");
    addNumber(command, "--zoom", orbit.zoom, "Magnifies the middle of the picture", leastZoom, mostZoom)
        ->default_str("1");
    addParsed(command, "--target", orbit.target, "The point to look at, in the model's own coordinates", parsePoint,
              "three numbers, such as 0,1.5,-2")
        ->type_name("X,Y,Z");
    const std::string axes = "x, y, z, -x, -y or -z";
    addParsed(command, "--up", up, "The model's axis that points up: " + axes, parseAxis, axes)->type_name("AXIS");
}

void addViewOptions(CLI::App& command, RenderArguments& arguments) {
    ViewOptions& views = arguments.options.views;
    addNumber(command, "--turntable", views.turntable, "Draw N views around the up axis", 1, maxViews);
    addNumber(command, "--views", views.sphere, "Draw N views, spread over a sphere", 1, maxViews)
        ->excludes("--turntable", "--azimuth", "--elevation");
    addNumber(command, "--seed", views.seed, "Chooses among such spreads", uint64_t(0), UINT64_MAX)
        ->default_str("0")
        ->needs("--views");
    command.add_option("--cameras", arguments.cameras, "Draw a view for each camera of a transforms.json")
        ->type_name("FILE");
    command.add_option("--camera", views.modelCamera, "Look through a camera of the model's own, by name or number")
        ->type_name("NAME")
        ->excludes("--cameras");
    for (const char* name : {"--cameras", "--camera"})
        command.get_option(name)->excludes("--turntable", "--views", "--azimuth", "--elevation", "--fov", "--ortho",
                                           "--zoom", "--target");
}

void addLoadOptions(CLI::App& command, LoadOptions& load) {
    command.option_defaults()->group("Model");
    addNumber(command, "--time", load.time, "Pose the model as its animation does then", 0.0, 1e9)
        ->type_name("SECONDS");
    command.add_option("--animation", load.animation, "The animation, by name or number; by default, the first")
        ->type_name("NAME");
    command.add_option("--variant", load.variant, "The variant of the materials, by name or number")->type_name("NAME");
    addNumber(command, "--smooth", load.smoothAngle, "Shade faces that meet at less than this as one surface", 0.0,
              180.0)
        ->type_name("DEGREES");
    addParsed(command, "--color", load.color, "Paint the whole model plain", parseColor, colors)->type_name("COLOUR");
    addAllowFolderOption(command, load.allowedFolders);
}

void addPlayOptions(CLI::App& command, PlayOptions& play) {
    command.option_defaults()->group("Animation");
    command.add_flag("--play", play.isOn, "Play the model's animation once, from --time");
    addNumber(command, "--frames", play.frames, "Play it in N frames", 1, maxViews)
        ->excludes("--turntable", "--views", "--cameras");
    addNumber(command, "--duration", play.duration, "Play so much of it, looping if it is shorter", 0.001, 1e6)
        ->type_name("SECONDS");
    addNumber(command, "--fps", play.frameRate,
              "Frames in a second; by default 30, or what keeps the animation's speed", image::leastFrameRate, 1000.0);
}

std::optional<SequenceFormat> parseFormat(const std::string& name) {
    if (const auto picture = rowOf(pictureFormats)(name)) return SequenceFormat{"", Container::Pictures, *picture};
    const auto sequence = rowOf(sequenceFormats)(name);
    return sequence ? std::optional(**sequence) : std::nullopt;
}

void addFileOptions(CLI::App& command, RenderArguments& arguments) {
    command.option_defaults()->group("Files");
    BatchOptions& options = arguments.options;
    Encoding& encoding = options.encoding;
    addParsed(command, "--format", arguments.format,
              "png, jpg or webp; animated-webp; or rgba, for raw frames on standard output", parseFormat,
              "png, jpg, webp, animated-webp or rgba")
        ->type_name("NAME")
        ->default_str(std::string(encoding.picture->name));
    addNumber(command, "--quality", encoding.quality, "Of JPEG and WebP; at 100, WebP is lossless", 1, 100)
        ->default_str(std::to_string(encoding.quality));
    const std::string passes = fmt::format("any of {}, with commas between them", fmt::join(passNames, ", "));
    addParsed(command, "--passes", options.render.passes, passes, parsePasses, passes)
        ->type_name("LIST")
        ->default_str("color");
    addParsed(command, "--depth-format", encoding.depth, "npy or exr", rowOf(depthFormats), "npy or exr")
        ->type_name("NAME")
        ->default_str(std::string(encoding.depth->name));
    addParsed(command, "--normal-format", encoding.normal, "png, or npy for floats", rowOf(normalFormats), "png or npy")
        ->type_name("NAME")
        ->default_str(std::string(encoding.normal->name));
    command.add_flag("--normalize", options.normalize, "Write cameras, depths and points as if the model had radius 1");
    addNumber(command, "--points", options.points, "In the point cloud that goes with a set of views", 0, 10'000'000)
        ->default_str(std::to_string(options.points));
}

void addBatchOptions(CLI::App& command, BatchOptions& options) {
    command.option_defaults()->group(batchGroup);
    command.add_flag("--contact-sheet", options.contactSheet, "Also write a labelled grid of the pictures");
    command.add_flag("--resume", options.resume, "Skip what is done for the same input and options");
    command.add_flag("--strict", options.strict, "Fail a model that lacks a texture or a material library");
    addParsed(command, "--shard", options.shard,
              "Draw every Nth input from number I; by default, as a Slurm job array says", parseShard,
              "I/N with I from 0 to N-1")
        ->type_name("I/N");
    addNumber(command, "--jobs", options.jobs, "Models to draw at once; by default, one for each core", 1, 1024);
    addNumber(command, "--timeout", options.timeout, "For one model; by default, 110 and 10 for each frame", 0.001, 1e9)
        ->type_name("SECONDS");
    addParsed(command, "--max-memory", options.maxMemory, "For one worker; by default, its share of what there is",
              parseBytes, "a size of 32M or more, such as 512M or 4G")
        ->type_name("SIZE");
}

}  // namespace

void addRenderOptions(CLI::App& command, RenderArguments& arguments) {
    addInputOptions(command, arguments);
    addLoadOptions(command, arguments.options.load);
    addPictureOptions(command, arguments.options.size, arguments.options.render);
    addLookOptions(command, arguments.options.render.look);
    addOrbitOptions(command, arguments.options.views.orbit, arguments.options.views.up);
    addViewOptions(command, arguments);
    addPlayOptions(command, arguments.options.play);
    addFileOptions(command, arguments);
    addBatchOptions(command, arguments.options);
}

// Made from the options themselves, so that a new one cannot be forgotten.
std::string digestOf(const CLI::App& command) {
    std::string digest = LANEGL_VERSION;
    for (const CLI::Option* option : command.get_options()) {
        if (option->get_group() == inputGroup || option->get_group() == batchGroup) continue;
        const std::string value =
            option->count() > 0 ? CLI::detail::join(option->results()) : option->get_default_str();
        digest += fmt::format("\n{} {} {}", option->get_name(), value,
                              option->get_type_name() == "FILE" ? stampOf(value) : "");
    }
    return digest;
}

}  // namespace lanegl::cli
