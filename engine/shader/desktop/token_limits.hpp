// The size limits that show in a shader's tokens. glslang reads none of a shader until it has passed them.
#pragma once

#include <cstdint>
#include <span>

#include "shader/common/token.hpp"

namespace lanegl::glsl::desktop {

// What the shaders of one stage have spent between them.
struct Spent {
    int64_t tokens = 0, functions = 0, prototypes = 0, structures = 0, layouts = 0;
    int64_t variables = 0, aggregateComponents = 0, constantUses = 0, constantValues = 0;
};

void checkTokenLimits(std::span<const Token> tokens, Spent& spent);

}  // namespace lanegl::glsl::desktop
