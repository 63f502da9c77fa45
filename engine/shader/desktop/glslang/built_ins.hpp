// glslang's own tables hold thousands of built-ins from later versions, and are slow to make. These take their place.
#pragma once

#include <glslang/MachineIndependent/SymbolTable.h>

#include "shader/desktop/built_in_variables.hpp"
#include "shader/desktop/glslang/tree.hpp"

namespace lanegl::glsl::desktop {

EShLanguage languageOf(Stage stage);

// Fills an empty table, and leaves it at the shader's global scope.
void addBuiltIns(TSymbolTable& symbols, const Dialect& dialect, const Words& words);

struct BuiltInFunctions {
    std::string prototypes;
    std::vector<std::pair<std::string_view, TOperator>> operators;
};

// Those of chapter 8 that are among `words`.
BuiltInFunctions declareBuiltInFunctions(const Dialect& dialect, const Words& words);

}  // namespace lanegl::glsl::desktop
