#include "shader/desktop/glslang/globals.hpp"

#include <algorithm>

namespace lanegl::glsl::desktop {
namespace {

// glslang counts its ids from 0 in each unit, and keeps a scope's level in their top byte.
constexpr long long firstUnitBit = 1LL << 32, newSymbolBit = 1LL << 55;

// Those that the JIT knows by a decoration. The linker places the others by name.
constexpr std::pair<std::string_view, TBuiltInVariable> decorated[] = {
    {"gl_Position", EbvPosition},       {"gl_PointSize", EbvPointSize},       {"gl_VertexID", EbvVertexId},
    {"gl_InstanceID", EbvInstanceId},   {"gl_FragCoord", EbvFragCoord},       {"gl_FrontFacing", EbvFace},
    {"gl_PointCoord", EbvPointCoord},   {"gl_FragDepth", EbvFragDepth},       {"gl_Layer", EbvLayer},
    {"gl_PrimitiveID", EbvPrimitiveId}, {"gl_PrimitiveIDIn", EbvPrimitiveId},
};

bool isSplit(const TType& type) { return type.getBasicType() == EbtBlock && type.getQualifier().storage != EvqUniform; }

void fixLengths(TType& type) {
    if (type.isUnsizedArray()) type.changeOuterArraySize(lengthOf(type));
    if (type.getBasicType() != EbtBlock) return;
    for (const TTypeLoc& member : *type.getStruct()) fixLengths(*member.type);
}

bool hasEffects(TIntermNode& expression) {
    bool found = false;
    forEachNode(expression, [&](TIntermNode& node, TIntermNode*) {
        const TIntermOperator* op = node.getAsOperator();
        found |= op && (op->modifiesState() || op->getOp() == EOpFunctionCall || op->getOp() == EOpModf);
    });
    return found;
}

TIntermBinary* makeBinary(TOperator op, TIntermTyped* left, TIntermTyped* right, const TType& type) {
    auto* node = new TIntermBinary(op);
    node->setLeft(left);
    node->setRight(right);
    node->setType(type);
    return node;
}

}  // namespace

Globals::Globals(std::span<TIntermSymbol* const> merged, const Units& units, Declarations& declarations)
    : declarations(declarations), stage(units[0].dialect.language.stage), nextId(newSymbolBit) {
    for (TIntermSymbol* declared : merged)
        isSplit(declared->getType()) ? addMembers(*declared, units) : addVariable(*declared);
}

bool Globals::isPerVertex(const TIntermSymbol& declared) const {
    return stage == Stage::Geometry && declared.getQualifier().storage == EvqVaryingIn && declared.isArray();
}

int Globals::outerLength(const TIntermSymbol& declared) const {
    const int length = lengthOf(declared.getType()), vertices = declarations.geometry.inputVertices;
    if (!isPerVertex(declared)) return length;
    if (declared.getType().isSizedArray() ? length != vertices : length > vertices)
        refuse("'", keyOf(declared), "' has ", length, " vertices, and the input primitive has ", vertices);
    return vertices;
}

void Globals::addVariable(TIntermSymbol& declared) {
    const TType& type = declared.getType();
    Global global{std::string(userName(type.getBasicType() == EbtBlock ? type.getTypeName() : declared.getName())),
                  &declared, isPerVertex(declared) ? new TType(type, 0) : &type};
    const int vertices = isPerVertex(declared) ? outerLength(declared) : 0;
    fixLengths(declared.getWritableType());
    byKey[keyOf(declared)] = {&add(std::move(global), vertices)};
}

void Globals::addMembers(TIntermSymbol& declared, const Units& units) {
    const TType& type = declared.getType();
    const bool isInput = type.getQualifier().storage == EvqVaryingIn;
    const int length = outerLength(declared);
    std::vector<int> lengths = innerLengthsOf(type);
    if (length && !isPerVertex(declared)) lengths.insert(lengths.begin(), length);
    InterfaceBlock* block = nullptr;
    std::vector<std::string>* names = nullptr;
    if (type.getTypeName() != "gl_PerVertex") {
        block = &declarations.interfaceBlocks.emplace_back(InterfaceBlock{
            .name = std::string(userName(type.getTypeName())),
            .instanceName = std::string(IsAnonymous(declared.getName()) ? "" : userName(declared.getName())),
            .storage = isInput ? Storage::Input : Storage::Output,
            .lengths = std::move(lengths),
        });
        names = &block->members;
    } else if (std::ranges::any_of(units,
                                   isInput ? &Unit::redeclaresPerVertexInputs : &Unit::redeclaresPerVertexOutputs)) {
        names = &(isInput ? declarations.perVertexInputs : declarations.perVertexOutputs).emplace();
    }

    std::vector<Global*>& members = byKey[keyOf(declared)];
    for (const TTypeLoc& entry : *type.getStruct()) {
        TType& member = *entry.type;
        const std::string name(userName(member.getFieldName()));
        const bool wasSized = member.isSizedArray();
        fixLengths(member);
        if (member.hiddenMember()) {  // left out of a redeclared gl_PerVertex
            members.push_back(nullptr);
            continue;
        }
        if (names) names->push_back(name);
        members.push_back(&add({block ? block->name + "." + name : name, &declared, &member, block}, length));
        members.back()->isNeeded = block || wasSized;
    }
}

Global& Globals::add(Global global, int outerLength) {
    TType type;
    type.shallowCopy(*global.type);
    TQualifier& qualifier = type.getQualifier();
    qualifier.storage = global.declared->getQualifier().storage;
    // glslang gives no offsets to the shared and packed layouts, which are ours to choose.
    if (type.getBasicType() == EbtBlock) qualifier.layoutPacking = ElpStd140;
    for (const auto& [name, builtIn] : decorated) {
        if (global.name == name && !outerLength) qualifier.builtIn = builtIn;
    }
    if (outerLength) {
        auto* sizes = new TArraySizes;
        sizes->addInnerSize(outerLength);
        if (isSplit(global.declared->getType())) {
            for (const int length : innerLengthsOf(global.declared->getType())) sizes->addInnerSize(length);
        }
        if (type.isArray()) sizes->addInnerSizes(*type.getArraySizes());
        type.transferArraySizes(sizes);
    }
    // Those that the linker finds by name keep it.
    const bool isVariable = !global.name.starts_with("gl_") || global.name.ends_with("Distance") ||
                            global.name == "gl_Vertex" || outerLength;
    const std::string spelling = isVariable ? concat(global.name, " ", all.size()) : global.name;
    global.symbol = new TIntermSymbol(nextId++, spelling.c_str(), type);
    global.isVariable = isVariable && qualifier.storage != EvqGlobal;
    global.isNeeded = isVariable;
    return all.emplace_back(std::move(global));
}

void Globals::adopt(Unit& unit) {
    for (TIntermNode*& code : unit.code) code = rewrite(*code);
    unitBits += firstUnitBit;
}

TIntermNode* Globals::rewrite(TIntermNode& node) {
    if (TIntermSymbol* symbol = node.getAsSymbolNode()) {
        if (symbol->getId() & newSymbolBit) return symbol;
        if (isGlobal(*symbol)) return use(*symbol, 0);
        symbol->changeId(symbol->getId() | unitBits);
        fixLengths(symbol->getWritableType());
        return symbol;
    }
    TIntermBinary* index = asIndex(&node);
    if (index && index->getOp() == EOpIndexDirectStruct && index->getLeft()->getBasicType() == EbtBlock) {
        if (TIntermTyped* member = rewriteMember(*index)) return member;
    }
    TIntermNode* rewritten = mapChildren(node, [this](TIntermNode& child) { return rewrite(child); });
    if (TIntermAggregate* call = asAggregate(rewritten, EOpFunctionCall)) readArgumentsInOrder(*call);
    return rewritten;
}

// block.member becomes member, and blocks[i].member becomes member[i]. Null for a uniform block.
TIntermTyped* Globals::rewriteMember(TIntermBinary& selection) {
    std::vector<TIntermBinary*> subscripts;
    TIntermTyped* whole = selection.getLeft();
    for (; asIndex(whole); whole = asIndex(whole)->getLeft()) subscripts.insert(subscripts.begin(), asIndex(whole));
    const TIntermSymbol& block = *whole->getAsSymbolNode();
    if (!isSplit(block.getType())) return nullptr;
    TIntermTyped* member = use(block, selection.getRight()->getAsConstantUnion()->getConstArray()[0].getIConst());
    for (TIntermBinary* subscript : subscripts) {
        member = makeBinary(subscript->getOp(), member, rewrite(*subscript->getRight())->getAsTyped(),
                            TType(member->getType(), 0));
    }
    return member;
}

TIntermSymbol* Globals::use(const TIntermSymbol& declared, int member) {
    Global& global = *byKey.at(keyOf(declared)).at(member);
    global.isMentioned = global.isNeeded = true;
    return global.symbol;
}

// glslang reads a variable that is an argument only after it has evaluated all the others, as in f(i, i++).
void Globals::readArgumentsInOrder(TIntermAggregate& call) {
    TIntermSequence& arguments = call.getSequence();
    bool mayChange = false;
    for (size_t i = arguments.size(); i-- > 0;) {
        TIntermTyped* argument = arguments[i]->getAsTyped();
        if (mayChange && call.getQualifierList()[i] == EvqIn && !argument->getType().containsOpaque()) {
            TType type;
            type.shallowCopy(argument->getType());
            type.getQualifier().clear();
            arguments[i] = makeBinary(EOpAssign, new TIntermSymbol(nextId++, "argument", type), argument, type);
        }
        mayChange = mayChange || (i > 0 && hasEffects(*argument));
    }
}

}  // namespace lanegl::glsl::desktop
