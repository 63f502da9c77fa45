// One shader object, parsed and checked.
#pragma once

#include <deque>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "shader/desktop/dialect.hpp"
#include "shader/desktop/glslang/tree.hpp"
#include "shader/desktop/token_limits.hpp"

namespace lanegl::glsl::desktop {

struct Unit {
    Unit(std::span<const Token> tokens, Dialect dialect, Spent& spent);

    Dialect dialect;
    TIntermediate tree;
    std::vector<TIntermNode*> code;       // functions, and the initializers of global variables
    std::vector<TIntermSymbol*> globals;  // each once: the declared ones in order, then the built-ins in use
    std::set<std::string> mentioned;      // the keys of those that the code uses
    bool redeclaresPerVertexInputs = false, redeclaresPerVertexOutputs = false;
};

// Of one stage.
using Units = std::deque<Unit>;

bool isGlobal(const TIntermSymbol& symbol);
// What makes two shaders' globals the same one: the name, or a block's name and storage.
std::string keyOf(const TIntermSymbol& global);

// The steps that make a unit.
void parse(std::span<const Token> tokens, Unit& unit, Spent& spent);
void checkTreeLimits(const Unit& unit, Spent& spent);
// The rules of the language that glslang does not check.
void checkTree(const Unit& unit);

}  // namespace lanegl::glsl::desktop
