// The only door to this folder.
#pragma once

#include <memory>
#include <span>

#include "shader/desktop/dialect.hpp"
#include "shader/desktop/token_limits.hpp"
#include "shader/link/compiled_shader.hpp"

namespace lanegl::glsl::desktop {

// Makes the SPIR-V and the declarations of one stage, from its shader objects. It must stay on one thread, and no other
// use of glslang may come between its calls.
class StageBuilder {
public:
    StageBuilder();
    ~StageBuilder();

    // Refuses what glCompileShader must.
    void add(std::span<const Token> tokens, const Dialect& dialect, Spent& spent);
    // Refuses what only glLinkProgram may. Call it once, last.
    void link(CompiledShader& shader);

private:
    struct State;
    std::unique_ptr<State> state;
};

}  // namespace lanegl::glsl::desktop
