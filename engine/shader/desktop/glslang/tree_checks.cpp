#include "shader/desktop/glslang/unit.hpp"

namespace lanegl::glsl::desktop {
namespace {

void checkIndex(TIntermBinary& index) {
    const TType& array = index.getLeft()->getType();
    if (!array.isArray()) return;
    if (index.getOp() == EOpIndexDirect) {
        // The array may have got its size since.
        const int element = index.getRight()->getAsConstantUnion()->getConstArray()[0].getIConst();
        const Token name = tokenAt(index);
        const bool isDistances = name.is(clipDistanceName) || name.is(cullDistanceName);
        if (element >= lengthOf(array) || (isDistances && element >= maxDistances))
            refuseAt(name, "the array has no element ", element);
    } else if (array.getBasicType() == EbtBlock && array.getQualifier().storage == EvqUniform) {
        refuseAt(tokenAt(index), "the index of a uniform block must be a constant expression");
    }
}

void checkLabels(TIntermSwitch& choice) {
    const TBasicType type = choice.getCondition()->getAsTyped()->getBasicType();
    for (TIntermNode* statement : choice.getBody()->getSequence()) {
        const TIntermBranch* label = statement->getAsBranchNode();
        if (label && label->getFlowOp() == EOpCase && label->getExpression()->getBasicType() != type)
            refuseAt(tokenAt(*label, "case"), "a label must have the type of the switch's value");
    }
}

void checkSignature(TIntermAggregate& function) {
    if (function.getType().containsOpaque()) refuseAt(tokenAt(function), "a function cannot return a sampler");
    for (TIntermNode* parameter : function.getSequence()[0]->getAsAggregate()->getSequence()) {
        const TType& type = parameter->getAsTyped()->getType();
        if (type.getQualifier().isParamOutput() && type.containsOpaque())
            refuseAt(tokenAt(*parameter), "a sampler cannot be an output parameter");
    }
}

void checkNode(TIntermNode& node, TIntermNode* parent) {
    if (TIntermSwitch* choice = node.getAsSwitchNode()) checkLabels(*choice);
    if (TIntermBinary* index = asIndex(&node)) checkIndex(*index);
    if (TIntermAggregate* function = asAggregate(&node, EOpFunction)) checkSignature(*function);
    if (node.getAsSelectionNode() && node.getAsTyped()->getType().containsOpaque())
        refuseAt(tokenAt(node, "?"), "this operator cannot choose between samplers");
    const TIntermTyped* value = node.getAsTyped();
    if (!value || (asIndex(parent) && (node.getAsSymbolNode() || asIndex(&node)))) return;
    if (value->getBasicType() == EbtBlock) refuseAt(tokenAt(node), "a block is not a value");
    if (value->getType().isUnsizedArray()) refuseAt(tokenAt(node), "an array needs a size to be used as a whole");
}

// Of a variable, or of a block's member.
void checkInputOrOutput(const TType& type, bool isInput, const Token& name, const Dialect& dialect) {
    if (name.text.starts_with("gl_")) return;
    if (type.containsBasicType(EbtBool)) refuseAt(name, "an input or output cannot hold a bool");
    if (!type.containsBasicType(EbtInt) && !type.containsBasicType(EbtUint)) return;
    if (!dialect.has({130})) refuseAt(name, "an input or output that holds integers needs #version 130");
    if (isInput && dialect.language.stage == Stage::Fragment && !type.getQualifier().flat)
        refuseAt(name, "an input that holds integers must be flat");
}

void checkGlobal(const TIntermSymbol& global, const Dialect& dialect) {
    const TType& type = global.getType();
    const bool isBlock = type.getBasicType() == EbtBlock, isInput = type.getQualifier().storage == EvqVaryingIn;
    const Token name = tokenAt(global, userName(global.getName()));
    if (type.getQualifier().storage == EvqUniform && isBlock && type.isUnsizedArray())
        refuseAt(name, "an array of uniform blocks needs a size");
    if (!isInput && type.getQualifier().storage != EvqVaryingOut) return;
    if (!isBlock) return checkInputOrOutput(type, isInput, name, dialect);
    for (const TTypeLoc& member : *type.getStruct()) {
        const Token memberName{userName(member.type->getFieldName()), {member.loc.string, member.loc.line}};
        checkInputOrOutput(*member.type, isInput, memberName, dialect);
    }
}

// Even where no layout says how many there are.
void checkVertexCounts(const Unit& unit) {
    int vertices = 0;
    for (TIntermSymbol* global : unit.globals) {
        if (global->getQualifier().storage != EvqVaryingIn || !global->getType().isSizedArray()) continue;
        const int length = lengthOf(global->getType());
        if (vertices && length != vertices) refuseAt(tokenAt(*global), "another input has ", vertices, " vertices");
        vertices = length;
    }
}

}  // namespace

void checkTree(const Unit& unit) {
    for (const TIntermSymbol* global : unit.globals) checkGlobal(*global, unit.dialect);
    if (unit.dialect.language.stage == Stage::Geometry) checkVertexCounts(unit);
    for (TIntermNode* code : unit.code) forEachNode(*code, checkNode);
}

}  // namespace lanegl::glsl::desktop
