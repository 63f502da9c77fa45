// A program's machine code, as a relocatable object and as loaded into memory.
#pragma once

#include <memory>
#include <string>

#include "kernels/isa.hpp"
#include "shader/invocation.hpp"
#include "shader/program_interface.hpp"

namespace lanegl::jit {

inline constexpr const char *deriveSymbol = "lanegl_derive_uniforms", *vertexSymbol = "lanegl_vertex_shader",
                            *fragmentSymbol = "lanegl_fragment_shader", *prepassSymbol = "lanegl_quad_part",
                            *geometrySymbol = "lanegl_geometry_shader";

// It holds no address of this process.
struct ObjectCode {
    std::string elf;
    int derivedWords = 0;
    size_t scratchBytes = 0;
    size_t stackBytes = 0;  // 0 if any thread's stack will do for the shaders
    bool derivesOnLargeStack = false;
    PrepassLayout prepassLayout{};
    bool vertexLoopsDiverge = false, vertexSamplesTextures = false, readsFragCoordZw = true;

    size_t bytesOnceLoaded() const;  // whole pages, which have up to 64 KiB on AArch64
};

struct TranslatedProgram;

// With a `dumpFolder`, it also writes each form of the program there.
ObjectCode compileProgram(const ProgramInterface& interface, const TranslatedProgram& program, Isa isa,
                          const std::string& dumpFolder = {});
// What LANEGL_SHADER_DUMP says now.
std::string chosenDumpFolder();

struct LoadedCode {
    MachineCode functions{};
    std::shared_ptr<void> memory;
};

// Once the system has allowed it, it is not asked again unless load() fails.
bool isExecutableMemoryForbidden();

// Throws std::bad_alloc if the system gives no executable memory.
// With LANEGL_PERF_MAP=1, also names the functions in the file where `perf` looks for them.
LoadedCode load(const ObjectCode& object);

}  // namespace lanegl::jit
