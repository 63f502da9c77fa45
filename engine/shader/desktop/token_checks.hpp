// The rules of the language that glslang does not check, and that its tree no longer shows.
#pragma once

#include <span>

#include "shader/common/token.hpp"
#include "shader/desktop/dialect.hpp"

namespace lanegl::glsl::desktop {

void checkTokens(std::span<const Token> tokens, const Dialect& dialect);

}  // namespace lanegl::glsl::desktop
