#include <exception>
#include <new>

#include "cli/subcommands.hpp"
#include "cli/support/formats_help.hpp"
#include "cli/support/report.hpp"
#include "cli/support/scene_names.hpp"
#include "model/error.hpp"

namespace lanegl::cli {
namespace {

constexpr std::string_view examples = R"(Examples:
  lanegl render chair.glb -o chair.png
  lanegl render models/ -o thumbnails/ --size 256
  lanegl info chair.glb
  lanegl render --help)";

int run(int argc, char** argv) {
    CLI::App app("WebGL 1 and 2 on the CPU", "lanegl");
    app.set_version_flag("--version", "lanegl " LANEGL_VERSION);
    app.require_subcommand(0, 1);

    addRenderCommand(app);
    addPackCommand(app);
    addDumpCommand(app);
    addExecCommand(app, argv + argc);
    addInfoCommand(app);
    // Last, or the subcommands would inherit it.
    app.footer([] { return fmt::format("{}\n\n{}", formatsHelp(), examples); });

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        report(fmt::format("{}\nRun with --help for the options.", error.what()));
        return usageStatus;
    }
    if (!app.get_subcommands().empty()) return 0;
    fmt::print(stderr, "{}", app.help());
    return usageStatus;
}

}  // namespace
}  // namespace lanegl::cli

int main(int argc, char** argv) {
    using namespace lanegl::cli;
    try {
        return run(argc, argv);
    } catch (const Reported& fault) {
        return fault.status;
    } catch (const std::bad_alloc&) {
        report("out of memory");
    } catch (const std::exception& error) {
        report(error.what());
    }
    return failureStatus;
}
