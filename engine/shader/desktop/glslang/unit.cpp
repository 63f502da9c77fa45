#include "shader/desktop/glslang/unit.hpp"

#include <algorithm>

#include "shader/desktop/glslang/built_ins.hpp"

namespace lanegl::glsl::desktop {
namespace {

EProfile profileOf(const Dialect& dialect) {
    return dialect.language.version < 150 ? ENoProfile : dialect.isCompatibility ? ECompatibilityProfile : ECoreProfile;
}

bool redeclaresPerVertex(std::span<const Token> tokens, std::string_view storage) {
    const std::string_view start[] = {storage, "gl_PerVertex"};
    return !std::ranges::search(tokens, start, {}, &Token::text).empty();
}

void listGlobals(Unit& unit, const TIntermSequence& declared) {
    std::set<std::string> listed;
    const auto list = [&](TIntermSymbol& symbol) {
        if (isGlobal(symbol) && listed.insert(keyOf(symbol)).second) unit.globals.push_back(&symbol);
    };
    for (TIntermNode* node : declared) list(*node->getAsSymbolNode());
    for (TIntermNode* code : unit.code) {
        forEachNode(*code, [&](TIntermNode& node, TIntermNode*) {
            TIntermSymbol* symbol = node.getAsSymbolNode();
            if (symbol && isGlobal(*symbol) && unit.mentioned.insert(keyOf(*symbol)).second) list(*symbol);
        });
    }
}

}  // namespace

Unit::Unit(std::span<const Token> tokens, Dialect given, Spent& spent)
    : dialect(std::move(given)),
      tree(languageOf(dialect.language.stage), dialect.language.version, profileOf(dialect)),
      redeclaresPerVertexInputs(redeclaresPerVertex(tokens, "in")),
      redeclaresPerVertexOutputs(redeclaresPerVertex(tokens, "out")) {
    tree.setSource(EShSourceGlsl);
    tree.setEntryPointName("main");
    parse(tokens, *this, spent);
    // glslang ends the tree with a list of the declared globals.
    const TIntermSequence& top = tree.getTreeRoot()->getAsAggregate()->getSequence();
    code.assign(top.begin(), top.end() - 1);
    listGlobals(*this, top.back()->getAsAggregate()->getSequence());
    checkTreeLimits(*this, spent);
    checkTree(*this);
}

bool isGlobal(const TIntermSymbol& symbol) {
    const TStorageQualifier storage = symbol.getQualifier().storage;
    return storage == EvqGlobal || storage == EvqUniform || storage == EvqVaryingIn || storage == EvqVaryingOut;
}

std::string keyOf(const TIntermSymbol& global) {
    const TType& type = global.getType();
    if (type.getBasicType() != EbtBlock) return std::string(userName(global.getName()));
    return concat(type.getStorageQualifierString(), " ", userName(type.getTypeName()));
}

}  // namespace lanegl::glsl::desktop
