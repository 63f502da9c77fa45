// The size limits that depend on what a name stands for. A few tokens can make glslang copy a large constant, or search
// a structure whose members double at each level, so each name is charged before glslang reads it.
#pragma once

#include <glslang/MachineIndependent/SymbolTable.h>

#include <span>
#include <vector>

#include "shader/desktop/glslang/tree.hpp"
#include "shader/desktop/token_limits.hpp"

namespace lanegl::glsl::desktop {

class NameLimits {
public:
    NameLimits(TSymbolTable& symbols, Spent& spent) : symbols(symbols), spent(spent) {}

    // Takes each token in turn, with what glslang knows it as.
    void see(std::span<const Token> tokens, size_t at, const char* spelling);

private:
    // Of a structure or a block.
    struct Definition {
        int64_t members = 0;
        int64_t membersOfType = 0;  // in each of the names that come next
        int openParentheses = 0;
    };

    void spendOn(const TVariable& variable, const Token& name, bool isIndexed);

    TSymbolTable& symbols;
    Spent& spent;
    std::vector<Definition> definitions;  // the open ones
};

}  // namespace lanegl::glsl::desktop
