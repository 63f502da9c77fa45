#include "cli/render/render.hpp"

#include <charconv>
#include <map>
#include <memory>

#include "cli/subcommands.hpp"
#include "cli/support/error.hpp"
#include "cli/support/files.hpp"

namespace lanegl::cli {
namespace {

struct Arguments {
    std::string model;
    std::string output;
    RenderOptions options;
};

// 0 unless all of the text is a length that a picture can have.
int parseSide(std::string_view text) {
    int side = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), side).ptr;
    return end == text.data() + text.size() && side >= 1 && side <= image::maxSide ? side : 0;
}

image::Size parseSize(std::string_view text) {
    const size_t cross = text.find_first_of("xX");
    const image::Size size{parseSide(text.substr(0, cross)),
                           parseSide(cross == std::string_view::npos ? text : text.substr(cross + 1))};
    if (size.pixels() > 0) return size;
    throw CLI::ValidationError("--size",
                               fmt::format("\"{}\" is not WIDTHxHEIGHT with sides of 1 to {}", text, image::maxSide));
}

Color parseBackground(std::string_view text) {
    if (const std::optional<Color> color = parseColor(text)) return *color;
    throw CLI::ValidationError("--background",
                               fmt::format("\"{}\" is not transparent, white, black or a colour like '#336699'", text));
}

// CLI::Range lets NaN through.
CLI::Validator between(double low, double high) {
    const auto check = [=](const std::string& text) {
        const double value = std::strtod(text.c_str(), nullptr);
        return value >= low && value <= high ? "" : fmt::format("{} is not a number from {} to {}", text, low, high);
    };
    return {check, ""};
}

std::string checkOutputName(const std::string& name) {
    return hasSuffix(name, ".png") ? "" : fmt::format("\"{}\" does not end in .png", name);
}

void addViewpointOptions(CLI::App& command, Viewpoint& viewpoint) {
    const auto addAngle = [&](const char* name, double& degrees, const char* meaning, double low, double high) {
        command.add_option(name, degrees, meaning)
            ->check(between(low, high))
            ->type_name("DEGREES")
            ->capture_default_str();
    };
    addAngle("--azimuth", viewpoint.azimuth, "How far the camera is to the right of the model's front", -360, 360);
    addAngle("--elevation", viewpoint.elevation, "How far the camera is above the horizon", -90, 90);
    addAngle("--fov", viewpoint.fov, "The vertical field of view", 1, 170);
    command.add_flag("--ortho", viewpoint.orthographic, "Draw without perspective")->excludes("--fov");

    static const std::map<std::string, Axis> axes{{"x", Axis::X}, {"y", Axis::Y}, {"z", Axis::Z}};
    command
        .add_option_function<std::string>(
            "--up", [&](const std::string& name) { viewpoint.up = axes.at(name); }, "The model's axis that points up")
        ->transform(CLI::IsMember(axes, CLI::ignore_case))
        ->type_name("AXIS")
        ->default_str("y");
}

void addPictureOptions(CLI::App& command, RenderOptions& options) {
    command
        .add_option_function<std::string>(
            "--size", [&](const std::string& text) { options.size = parseSize(text); }, "The picture's size in pixels")
        ->type_name("WxH")
        ->default_str(fmt::format("{}x{}", options.size.width, options.size.height));
    const auto [red, green, blue, alpha] = options.background;
    command
        .add_option_function<std::string>(
            "--background", [&](const std::string& text) { options.background = parseBackground(text); },
            "transparent, white, black, '#RRGGBB' or '#RRGGBBAA'")
        ->type_name("COLOUR")
        ->default_str(fmt::format("#{:02x}{:02x}{:02x}", red, green, blue));
    command.add_option("--point-size", options.pointSize, "The width of points")
        ->check(between(1, 1024))
        ->type_name("PIXELS")
        ->capture_default_str();
}

void render(const Arguments& arguments) {
    const Rendering rendering =
        concerning(arguments.model, [&] { return renderModel(arguments.model, arguments.options); });
    for (const std::string& warning : rendering.warnings)
        report(fmt::format("{}: warning: {}", arguments.model, warning));
    concerning(arguments.output, [&] { writeFileAtomically(arguments.output, image::encodePng(rendering.picture)); });
}

}  // namespace

void addRenderCommand(CLI::App& app) {
    const auto arguments = std::make_shared<Arguments>();
    CLI::App& command = *app.add_subcommand("render", "Draw a model, framed and lit, to a PNG file");
    command.add_option("model", arguments->model, "A .gltf or .glb file")->required()->type_name("FILE");
    command.add_option("-o,--output", arguments->output, "The PNG file to write")
        ->required()
        ->check(checkOutputName)
        ->type_name("FILE");
    addPictureOptions(command, arguments->options);
    addViewpointOptions(command, arguments->options.viewpoint);
    command.callback([arguments] { render(*arguments); });
}

}  // namespace lanegl::cli
