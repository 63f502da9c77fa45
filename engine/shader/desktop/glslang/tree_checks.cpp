#include "shader/desktop/glslang/unit.hpp"

namespace lanegl::glsl::desktop {
namespace {

void checkIndex(TIntermBinary& index) {
    const TType& array = index.getLeft()->getType();
    if (!array.isArray()) return;
    if (index.getOp() == EOpIndexDirect) {
        // The array may have got its size since.
        const int element = index.getRight()->getAsConstantUnion()->getConstArray()[0].getIConst();
        if (element >= lengthOf(array)) refuseAt(tokenAt(index), "the array has no element ", element);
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

void checkNode(TIntermNode& node, TIntermNode* parent) {
    if (TIntermSwitch* choice = node.getAsSwitchNode()) checkLabels(*choice);
    if (TIntermBinary* index = asIndex(&node)) checkIndex(*index);
    if (node.getAsMethodNode()) refuseAt(tokenAt(node, "length"), "a method must be called");
    const TIntermTyped* value = node.getAsTyped();
    if (!value || (asIndex(parent) && (node.getAsSymbolNode() || asIndex(&node)))) return;
    if (value->getBasicType() == EbtBlock) refuseAt(tokenAt(node), "a block is not a value");
    if (value->getType().isUnsizedArray()) refuseAt(tokenAt(node), "an array needs a size to be used as a whole");
}

}  // namespace

void checkTree(const Unit& unit) {
    for (TIntermNode* code : unit.code) forEachNode(*code, checkNode);
}

}  // namespace lanegl::glsl::desktop
