// Each subcommand is a file beside this one. It adds its options and a callback to the application, and reports a
// failure by throwing Error.
#pragma once

#include <CLI/CLI.hpp>

namespace lanegl::cli {

// A failure that the subcommand has told the user about already.
struct Reported : std::exception {};

void addRenderCommand(CLI::App& app);
void addPackCommand(CLI::App& app);
void addDumpCommand(CLI::App& app);
void addExecCommand(CLI::App& app, char** argumentsEnd);
void addInfoCommand(CLI::App& app);

}  // namespace lanegl::cli
