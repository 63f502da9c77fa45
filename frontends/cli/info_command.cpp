// lanegl info: what models hold; or the version, how this machine is used, and the limits of a WebGL 2 context.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <lanegl/system.hpp>
#include <lanegl/webgl.hpp>

#include "cli/info/model_report.hpp"
#include "cli/subcommands.hpp"
#include "cli/support/formats_help.hpp"
#include "cli/support/report.hpp"
#include "formats/files.hpp"
#include "model/parallel.hpp"

namespace lanegl::cli {
namespace {

constexpr struct {
    const char* label;
    GLenum name;
} limits[] = {
    {"texture size", Context::MAX_TEXTURE_SIZE},
    {"cube map size", Context::MAX_CUBE_MAP_TEXTURE_SIZE},
    {"3D texture size", Context::MAX_3D_TEXTURE_SIZE},
    {"array texture layers", Context::MAX_ARRAY_TEXTURE_LAYERS},
    {"renderbuffer size", Context::MAX_RENDERBUFFER_SIZE},
    {"viewport size", Context::MAX_VIEWPORT_DIMS},
    {"samples", Context::MAX_SAMPLES},
    {"draw buffers", Context::MAX_DRAW_BUFFERS},
    {"vertex attributes", Context::MAX_VERTEX_ATTRIBS},
    {"varying vectors", Context::MAX_VARYING_VECTORS},
    {"vertex uniform vectors", Context::MAX_VERTEX_UNIFORM_VECTORS},
    {"fragment uniform vectors", Context::MAX_FRAGMENT_UNIFORM_VECTORS},
    {"vertex texture units", Context::MAX_VERTEX_TEXTURE_IMAGE_UNITS},
    {"fragment texture units", Context::MAX_TEXTURE_IMAGE_UNITS},
    {"uniform blocks", Context::MAX_COMBINED_UNIFORM_BLOCKS},
    {"uniform block bytes", Context::MAX_UNIFORM_BLOCK_SIZE},
};

void printSystem() {
    const SystemInfo system = systemInfo();
    Context gl({.width = 1, .height = 1});
    fmt::print("LaneGL {}\n", system.version);
    fmt::print("ISA: {} (this processor runs {})\n", system.isa, fmt::join(system.runnableIsas, ", "));
    fmt::print("Threads: {}\n", system.threads);
    fmt::print("Memory: {} MiB\n", system.memory >> 20);
    fmt::print("\nLimits:\n");
    for (const auto& [label, name] : limits)
        fmt::print("  {:26}{}\n", label, fmt::join(gl.getParameter(name).list<GLint64>(), " x "));
    fmt::print("\nWebGL 2 extensions:\n  {}\n", fmt::join(gl.getSupportedExtensions(), "\n  "));
}

struct InfoArguments {
    std::vector<std::string> models;
    bool json = false;
    LoadOptions load;
};

// Some at a time, so that they are read on every core and still printed in order.
void printModels(const InfoArguments& arguments) {
    if (std::ranges::count(arguments.models, "") > 0) throw CLI::ValidationError("a model's name is empty");
    const std::vector<Input> inputs = findInputs(arguments.models, std::nullopt);
    if (inputs.empty()) throw Error("found no models");
    const size_t atOnce = 8 * size_t(systemInfo().threads);
    bool hasFailed = false;
    for (size_t first = 0; first < inputs.size(); first += atOnce) {
        std::vector<ModelReport> reports(std::min(atOnce, inputs.size() - first));
        forRanges(reports.size(), 1,
                  [&](size_t i, size_t) { reports[i] = reportOn(inputs[first + i], arguments.load); });
        for (const ModelReport& model : reports) {
            const bool isRead = model.failure.empty();
            if (arguments.json || isRead) fmt::print("{}", arguments.json ? asJson(model) : asText(model));
            if (std::fflush(stdout) != 0) failTo("write to standard output");
            if (!isRead) report(printable(model.input + ": " + model.failure));
            hasFailed |= !isRead;
        }
    }
    if (hasFailed) throw Reported(failureStatus);
}

}  // namespace

void addInfoCommand(CLI::App& app) {
    const auto arguments = std::make_shared<InfoArguments>();
    CLI::App& command = *app.add_subcommand(
        "info", "List what models hold; or with none, the version, instruction set, threads and limits");
    command.add_option("models", arguments->models, "Models, and folders to search for models")->type_name("PATH");
    command.add_flag("--json", arguments->json, "A line of JSON for each model")->needs("models");
    addAllowFolderOption(command, arguments->load.allowedFolders);
    command.footer([] { return formatsHelp(); });
    command.callback([arguments] { arguments->models.empty() ? printSystem() : printModels(*arguments); });
}

}  // namespace lanegl::cli
