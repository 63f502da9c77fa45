// The variables and constants of GLSL 1.10 to 3.30, chapter 7.
#pragma once

#include <set>
#include <string>

#include "shader/common/token.hpp"
#include "shader/desktop/dialect.hpp"

namespace lanegl::glsl::desktop {

// The identifiers in a shader. Declaring only those built-ins saves most of the time that glslang takes.
using Words = std::set<std::string_view>;

std::string declareBuiltInVariables(Stage stage, const Words& words);

// Takes a name that starts with gl_, and returns the one that glslang knows. Refuses one that the dialect lacks.
std::string_view resolveBuiltInName(const Token& name, const Dialect& dialect);

inline constexpr std::string_view fixedFunctionRefusal =
    "there is no such built-in; those of the fixed-function pipeline are not supported";

}  // namespace lanegl::glsl::desktop
