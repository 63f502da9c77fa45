// The size limits that bound the writing of SPIR-V.
#include <algorithm>
#include <map>

#include "shader/common/size_limits.hpp"
#include "shader/desktop/glslang/unit.hpp"

namespace lanegl::glsl::desktop {
namespace {

class Sizes {
public:
    // Of a block, one element's, since each is a block of its own.
    int64_t sizeOf(const TType& type, TIntermNode& user) { return measure(type, user).words; }

private:
    struct Size {
        int64_t words = 0;
        int depth = 0;
    };

    Size measure(const TType& type, TIntermNode& user) {
        Size size{type.isMatrix() ? type.getMatrixCols() * type.getMatrixRows() : type.getVectorSize()};
        if (type.isStruct()) size = measure(*type.getStruct(), user);
        int64_t elements = std::max(lengthOf(type), 1);
        for (const int length : innerLengthsOf(type)) {
            elements = std::min(elements * length, typeLimit.most + 1);
            checkLimit(structureDepthLimit, ++size.depth, tokenAt(user));
        }
        if (type.getBasicType() != EbtBlock) size.words *= elements;
        if (std::max(size.words, elements) > typeLimit.most) checkLimit(typeLimit, typeLimit.most + 1, tokenAt(user));
        return size;
    }

    Size measure(const TTypeList& members, TIntermNode& user) {
        if (const auto known = structures.find(&members); known != structures.end()) return known->second;
        Size whole;
        for (const TTypeLoc& member : members) {
            const Size size = measure(*member.type, user);
            whole = {whole.words + size.words, std::max(whole.depth, size.depth + 1)};
        }
        checkLimit(structureDepthLimit, whole.depth, tokenAt(user));
        return structures[&members] = whole;
    }

    std::map<const TTypeList*, Size> structures;
};

}  // namespace

void checkTreeLimits(const Unit& unit, Spent& spent) {
    Sizes sizes;
    for (TIntermSymbol* global : unit.globals) {
        sizes.sizeOf(global->getType(), *global);
        if (global->getQualifier().storage != EvqGlobal) checkLimit(variableLimit, ++spent.variables, tokenAt(*global));
    }

    // glslang copies and compares aggregates one component at a time, and at each use of a constant it searches through
    // all that it has made.
    std::set<std::vector<uint32_t>> constants;
    const auto measure = [&](TIntermNode& node, TIntermNode* parent) {
        const TIntermTyped* typed = node.getAsTyped();
        if (!typed) return;
        const int64_t words = sizes.sizeOf(typed->getType(), node);
        const TIntermConstantUnion* constant = node.getAsConstantUnion();
        const bool isWhole = constant || !asIndex(parent) || (!node.getAsSymbolNode() && !asIndex(&node));
        if (isWhole && (typed->isArray() || typed->isStruct()))
            checkLimit(aggregateLimit, spent.aggregateComponents += words, tokenAt(node));
        if (!constant) return;
        if (constants.insert(wordsOf(*constant)).second) spent.constantValues += words;
        checkLimit(constantLimit, (spent.constantUses += words) * spent.constantValues, tokenAt(node));
    };
    for (TIntermNode* code : unit.code) forEachNode(*code, measure);
}

}  // namespace lanegl::glsl::desktop
