// A stage's global variables, as the SPIR-V will have them: with every size fixed, and with the blocks of inputs and
// outputs split into a variable for each member. So the linker and the JIT know nothing of such blocks.
#pragma once

#include <deque>
#include <map>

#include "shader/desktop/glslang/unit.hpp"
#include "shader/parse/declarations.hpp"

namespace lanegl::glsl::desktop {

struct Global {
    std::string name;               // as in Variable
    const TIntermSymbol* declared;  // itself, or its block
    const TType* type;              // of one vertex, or of one element of its block
    const InterfaceBlock* block = nullptr;
    TIntermSymbol* symbol = nullptr;  // for the SPIR-V
    bool isMentioned = false;
    bool isNeeded = false;    // false for a built-in that is neither used nor given a size
    bool isVariable = false;  // to the linker
};

class Globals {
public:
    // Needs the geometry layout in `declarations`, and adds the blocks.
    Globals(std::span<TIntermSymbol* const> merged, const Units& units, Declarations& declarations);

    // Makes the unit's code use these, and gives its locals ids that no other unit has.
    void adopt(Unit& unit);

    std::deque<Global> all;

private:
    void addVariable(TIntermSymbol& declared);
    void addMembers(TIntermSymbol& declared, const Units& units);
    int outerLength(const TIntermSymbol& declared) const;
    bool isPerVertex(const TIntermSymbol& declared) const;
    Global& add(Global global, int outerLength);

    TIntermNode* rewrite(TIntermNode& node);
    TIntermTyped* rewriteMember(TIntermBinary& selection);
    TIntermSymbol* use(const TIntermSymbol& declared, int member);
    void readArgumentsInOrder(TIntermAggregate& call);

    Declarations& declarations;
    Stage stage;
    std::map<std::string, std::vector<Global*>> byKey;  // a block's by member
    long long unitBits = 0, nextId;
};

// Lists the inputs, outputs and uniforms.
void describe(const Globals& globals, Declarations& declarations);

}  // namespace lanegl::glsl::desktop
