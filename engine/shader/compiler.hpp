// The front end: checks GLSL and links it. Bad source gives a log, never an exception.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "shader/linked_program.hpp"
#include "shader/shader_rules.hpp"

namespace lanegl {

namespace cache {
class PendingWrite;
}
namespace jit {
struct TranslatedProgram;
}
struct CompiledShader;

struct CompileResult {
    std::shared_ptr<const CompiledShader> shader;  // null on failure
    std::string log;
};

CompileResult compileShader(Stage stage, std::string_view source, const ShaderRules& rules);

// The GLSL that glslang was given.
std::string translatedSourceOf(const CompiledShader& shader);

// An estimate that errs on the high side.
size_t bytesHeldBy(const CompiledShader& shader);

struct LinkResult {
    std::shared_ptr<const LinkedProgram> program;  // null on failure
    std::string log;
    // For the code generator, which otherwise has to translate the program itself.
    std::shared_ptr<const jit::TranslatedProgram> translated;
    // The disk cache gets the result when this is dropped.
    std::shared_ptr<cache::PendingWrite> unsaved;
};

// Takes at least one shader, in any order. Several for one stage need the front end that compiled them.
// A program that links is small enough for the JIT, which cannot refuse it.
LinkResult linkProgram(const std::vector<const CompiledShader*>& shaders, const LinkOptions& options,
                       const DesktopFrontEnd* desktop = nullptr);

}  // namespace lanegl
