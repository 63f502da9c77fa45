// lanegl info: the version, how this machine is used, and the limits of a WebGL 2 context.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <lanegl/system.hpp>
#include <lanegl/webgl.hpp>

#include "cli/subcommands.hpp"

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

void printInfo() {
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

}  // namespace

void addInfoCommand(CLI::App& app) {
    app.add_subcommand("info", "Print the version, instruction set, threads, memory and limits")->callback(printInfo);
}

}  // namespace lanegl::cli
