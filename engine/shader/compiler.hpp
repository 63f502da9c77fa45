// The front end: checks GLSL ES 1.00 and 3.00 and links it. Bad source gives a log, never an exception.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "shader/linked_program.hpp"

namespace lanegl {

struct ShaderRules {
    bool isWebGl = true;
    int newestVersion = 300;              // 100 in WebGL 1 and OpenGL ES 2.0
    std::vector<std::string> extensions;  // those that #extension may enable, such as "GL_EXT_frag_depth"
};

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

struct LinkOptions {
    std::map<std::string, int> attributeBindings;
    std::vector<std::string> feedbackVaryings;
    bool feedbackInterleaved = true;
};

struct LinkResult {
    std::shared_ptr<const LinkedProgram> program;  // null on failure
    std::string log;
};

// A program that links is small enough for the JIT, which cannot refuse it.
LinkResult linkProgram(const CompiledShader& vertex, const CompiledShader& fragment, const LinkOptions& options);

}  // namespace lanegl
