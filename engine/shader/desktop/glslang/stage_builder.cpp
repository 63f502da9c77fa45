#include "shader/desktop/glslang/stage_builder.hpp"

#include "platform/float_mode.hpp"
#include "shader/desktop/glslang/globals.hpp"
#include "shader/desktop/glslang/merge.hpp"
#include "shader/glslang/glslang.hpp"

namespace lanegl::glsl::desktop {
namespace {

TIntermAggregate* makeRoot(std::span<TIntermNode* const> code, const Globals& globals) {
    auto *root = new TIntermAggregate(EOpSequence), *declared = new TIntermAggregate(EOpLinkerObjects);
    for (const Global& global : globals.all) {
        if (global.isNeeded && global.isVariable) declared->getSequence().push_back(global.symbol);
    }
    root->getSequence().assign(code.begin(), code.end());
    root->getSequence().push_back(declared);
    return root;
}

}  // namespace

struct StageBuilder::State {
    FloatMode mode;  // for constant folding
    TPoolAllocator pool;
    Units units;
};

StageBuilder::StageBuilder() {
    startGlslang();
    state = std::make_unique<State>();
    SetThreadPoolAllocator(&state->pool);
}

StageBuilder::~StageBuilder() = default;

void StageBuilder::add(std::span<const Token> tokens, const Dialect& dialect, Spent& spent) {
    Units& units = state->units;
    units.emplace_back(tokens, dialect, spent);
    // With more units, these are faults of the link, which looks for them again.
    if (units.size() > 1) return;
    checkRecursion(units);
    checkColorOutputs(units);
}

void StageBuilder::link(CompiledShader& shader) {
    Units& units = state->units;
    checkColorOutputs(units);
    mergeLayouts(units, shader.declarations);
    Globals globals(mergeGlobals(units), units, shader.declarations);
    for (Unit& unit : units) globals.adopt(unit);

    TIntermediate& tree = units[0].tree;
    tree.setEntryPointMangledName("main(");
    tree.setTreeRoot(makeRoot(reachableCode(units), globals));
    describe(globals, shader.declarations);
    shader.spirv = writeSpirv(tree);
}

}  // namespace lanegl::glsl::desktop
