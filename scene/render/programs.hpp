#pragma once

#include <lanegl/webgl.hpp>
#include <map>
#include <string>

#include "render/shader_variant.hpp"

namespace lanegl::scene {

// The programs that draw models in one context.
class Programs {
public:
    explicit Programs(Context& gl) : gl(gl) {}

    // Throws if the user's shaders do not compile, do not fit together, or read something that nothing sets.
    void select(const Look& chosen);
    const Look& look() const { return selected; }
    // Looks with the same number have the same programs.
    size_t lookNumber() const { return number; }

    // These two return at once: the context compiles in the background.
    WebGLProgram variant(Stage::Kind stage, const std::string& macros);
    // Of embedded sources. The fragment shader's follow filter.glsl, and the vertex shader is by default cover.vert.
    WebGLProgram filter(std::initializer_list<const char*> fragmentSources, const char* vertexSource = nullptr);
    // Waits for the compiler, and throws its log if it failed.
    void use(WebGLProgram program);

    size_t variantCount() const { return programs.size(); }

private:
    WebGLProgram link(const std::string& vertexSource, const std::string& fragmentSource);
    void checkUserShaders();
    std::string vertexSource(const std::string& macros) const;
    std::string fragmentSource(Stage::Kind stage, const std::string& macros) const;
    std::string failureOf(WebGLProgram program) const;

    Context& gl;
    Look selected;
    size_t number = 0;
    std::vector<Look> looks{Look()};                                                // one for each number
    std::map<std::tuple<size_t, Stage::Kind, std::string>, WebGLProgram> programs;  // by look, stage and macros
    std::map<std::vector<const char*>, WebGLProgram> filters;
};

}  // namespace lanegl::scene
