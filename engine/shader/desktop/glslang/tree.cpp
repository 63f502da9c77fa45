#include "shader/desktop/glslang/tree.hpp"

#include <bit>

namespace lanegl::glsl::desktop {
namespace {

class Visitor : public TIntermTraverser {
public:
    explicit Visitor(const std::function<void(TIntermNode&, TIntermNode*)>& visit) : visit(visit) {}

private:
    bool see(TIntermNode* node) {
        visit(*node, getParentNode());
        return true;
    }
    void visitSymbol(TIntermSymbol* node) override { see(node); }
    void visitConstantUnion(TIntermConstantUnion* node) override { see(node); }
    bool visitBinary(TVisit, TIntermBinary* node) override { return see(node); }
    bool visitUnary(TVisit, TIntermUnary* node) override { return see(node); }
    bool visitSelection(TVisit, TIntermSelection* node) override { return see(node); }
    bool visitAggregate(TVisit, TIntermAggregate* node) override { return see(node); }
    bool visitLoop(TVisit, TIntermLoop* node) override { return see(node); }
    bool visitBranch(TVisit, TIntermBranch* node) override { return see(node); }
    bool visitSwitch(TVisit, TIntermSwitch* node) override { return see(node); }

    const std::function<void(TIntermNode&, TIntermNode*)>& visit;
};

uint32_t wordOf(const TConstUnion& constant) {
    switch (constant.getType()) {
        case EbtInt: return uint32_t(constant.getIConst());
        case EbtUint: return constant.getUConst();
        case EbtBool: return constant.getBConst();
        default: return std::bit_cast<uint32_t>(float(constant.getDConst()));
    }
}

}  // namespace

void forEachNode(TIntermNode& root, const std::function<void(TIntermNode& node, TIntermNode* parent)>& visit) {
    Visitor visitor(visit);
    root.traverse(&visitor);
}

TIntermNode* mapChildren(TIntermNode& node, const std::function<TIntermNode*(TIntermNode& child)>& replace) {
    const auto map = [&]<class Child>(Child* child) { return child ? static_cast<Child*>(replace(*child)) : nullptr; };
    if (TIntermAggregate* aggregate = node.getAsAggregate()) {
        for (TIntermNode*& child : aggregate->getSequence()) child = map(child);
    } else if (TIntermBinary* binary = node.getAsBinaryNode()) {
        binary->setLeft(map(binary->getLeft()));
        binary->setRight(map(binary->getRight()));
    } else if (TIntermUnary* unary = node.getAsUnaryNode()) {
        unary->setOperand(map(unary->getOperand()));
    } else if (TIntermSelection* selection = node.getAsSelectionNode()) {
        return new TIntermSelection{map(selection->getCondition()), map(selection->getTrueBlock()),
                                    map(selection->getFalseBlock()), selection->getType()};
    } else if (TIntermBranch* branch = node.getAsBranchNode()) {
        branch->setExpression(map(branch->getExpression()));
    } else if (TIntermLoop* loop = node.getAsLoopNode()) {
        return new TIntermLoop{map(loop->getBody()), map(loop->getTest()), map(loop->getTerminal()), loop->testFirst()};
    } else if (TIntermSwitch* choice = node.getAsSwitchNode()) {
        return new TIntermSwitch{map(choice->getCondition()->getAsTyped()), map(choice->getBody())};
    }
    return &node;
}

TIntermAggregate* asAggregate(TIntermNode* node, TOperator op) {
    TIntermAggregate* aggregate = node ? node->getAsAggregate() : nullptr;
    return aggregate && aggregate->getOp() == op ? aggregate : nullptr;
}

TIntermBinary* asIndex(TIntermNode* node) {
    TIntermBinary* binary = node ? node->getAsBinaryNode() : nullptr;
    const TOperator op = binary ? binary->getOp() : EOpNull;
    return op == EOpIndexDirect || op == EOpIndexIndirect || op == EOpIndexDirectStruct ? binary : nullptr;
}

Token tokenAt(TIntermNode& node) {
    if (TIntermBinary* index = asIndex(&node)) {
        if (index->getOp() != EOpIndexDirectStruct) return tokenAt(*index->getLeft());
        return tokenAt(node, userName(index->getType().getFieldName()));
    }
    return tokenAt(node, node.getAsSymbolNode() ? userName(node.getAsSymbolNode()->getName()) : "");
}

int lengthOf(const TType& type) {
    return !type.isArray() ? 0 : type.isSizedArray() ? type.getOuterArraySize() : type.getImplicitArraySize();
}

std::vector<int> innerLengthsOf(const TType& type) {
    std::vector<int> lengths;
    for (int i = 1; type.isArray() && i < type.getArraySizes()->getNumDims(); ++i)
        lengths.push_back(type.getArraySizes()->getDimSize(i));
    return lengths;
}

std::vector<uint32_t> wordsOf(const TConstUnionArray& components, const TType& type) {
    // The result of a comparison may have spare components.
    std::vector<uint32_t> words(components.empty() ? 0 : type.isScalar() ? 1 : components.size());
    for (size_t i = 0; i < words.size(); ++i) words[i] = wordOf(components[i]);
    return words;
}

}  // namespace lanegl::glsl::desktop
