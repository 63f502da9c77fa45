// glslang's syntax tree. Its nodes and types live in a pool, which is freed as a whole.
#pragma once

#include <glslang/MachineIndependent/localintermediate.h>

#include <functional>
#include <string_view>
#include <vector>

#include "shader/common/token.hpp"

namespace lanegl::glsl::desktop {

using namespace glslang;

// Parents come before their children. The root's parent is null.
void forEachNode(TIntermNode& root, const std::function<void(TIntermNode& node, TIntermNode* parent)>& visit);

// Returns the node, or its replacement, with each child replaced.
TIntermNode* mapChildren(TIntermNode& node, const std::function<TIntermNode*(TIntermNode& child)>& replace);

// The node as an operation of this kind, or null.
TIntermAggregate* asAggregate(TIntermNode* node, TOperator op);
// The node as the choice of an element or a member, or null.
TIntermBinary* asIndex(TIntermNode* node);

// A name that glslang would take for a word of its own is given to it with a space at the end.
inline std::string_view userName(std::string_view spelling) { return spelling.substr(0, spelling.find(' ')); }

// For a message.
inline Token tokenAt(const TIntermNode& node, std::string_view text) {
    return {.text = text, .position = {node.getLoc().string, node.getLoc().line}};
}
// The variable that the node is part of, if there is one.
Token tokenAt(TIntermNode& node);

// Where arrays are sized by their use, as that is now known.
int lengthOf(const TType& type);
// Empty unless it is an array of arrays.
std::vector<int> innerLengthsOf(const TType& type);

// A constant as a shader holds it, with a bool as 0 or 1. Empty if there are no components.
std::vector<uint32_t> wordsOf(const TConstUnionArray& components, const TType& type);

inline std::vector<uint32_t> wordsOf(const TIntermConstantUnion& constant) {
    return wordsOf(constant.getConstArray(), constant.getType());
}

}  // namespace lanegl::glsl::desktop
