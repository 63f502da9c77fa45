// What a shader declares to the outside. SPIR-V alone would not do: it loses precisions, layouts and bools in blocks.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "shader/common/language.hpp"

namespace lanegl::glsl {

enum class Precision { None, Low, Medium, High };

struct Structure;

// Of an array of arrays with these lengths.
inline int elementCount(std::span<const int> lengths) {
    int count = 1;
    for (const int length : lengths) count *= length;
    return count;
}

// With neither `basic` nor `structure`, it is the type of an expression that only glslang has worked out.
struct Type {
    const BasicType* basic = nullptr;
    Structure* structure = nullptr;
    Precision precision = Precision::None;
    int length = 0;                       // 0 unless it is an array
    bool isLengthBound = false;           // until glslang has worked the length out, it is only the most it can be
    std::span<const int> innerLengths{};  // of an array of arrays

    static constexpr int unsized = -1;

    bool isArray() const { return length != 0; }
    bool isAggregate() const { return isArray() || structure; }
    bool isVoid() const { return basic && basic->base == GL_NONE; }
    // These two go through all dimensions.
    int elements() const { return length > 0 ? length * elementCount(innerLengths) : 1; }
    Type element() const { return {basic, structure, precision}; }
    Type subscripted() const;
    bool holdsArray() const;
    bool holdsSampler() const;
    // Precision aside.
    bool isSameAs(const Type& other) const;
    int64_t words() const;
};

struct Member {
    std::string name;
    Type type;
    bool isRowMajor = false;  // of a block's own members
};

// Of a structure or of a uniform block.
struct Structure {
    std::string name;
    std::vector<Member> members;
    int64_t words = 0, nestedMembers = 0;
    int depth = 1;
    bool holdsArray = false, holdsSampler = false;
};

inline Type Type::subscripted() const {
    if (innerLengths.empty()) return element();
    return {basic, structure, precision, innerLengths[0], false, innerLengths.subspan(1)};
}

inline bool Type::holdsArray() const { return isArray() || (structure && structure->holdsArray); }

inline bool Type::holdsSampler() const { return structure ? structure->holdsSampler : basic && basic->isSampler(); }

inline bool Type::isSameAs(const Type& other) const {
    const bool isSameBasic = basic && other.basic ? basic->glType == other.basic->glType : basic == other.basic;
    return isSameBasic && structure == other.structure && length == other.length;
}

inline int64_t Type::words() const {
    return elements() * (structure ? structure->words : basic ? basic->columns * basic->rows : 1);
}

enum class Storage { Input, Output, Uniform, Block };
enum class BlockLayout { Shared, Packed, Std140 };

// A block of inputs or outputs, other than gl_PerVertex. Each of its members is a Variable of its own.
struct InterfaceBlock {
    std::string name, instanceName;
    Storage storage;
    std::vector<int> lengths;          // empty unless it is an array; a geometry shader's vertices do not count
    std::vector<std::string> members;  // in order
};

struct Variable {
    // Of a uniform block, the block's own and not its instance's. Of an InterfaceBlock's member, "Block.member".
    std::string name;
    Storage storage;
    // Of a geometry shader's input, that of one vertex. In the SPIR-V, the vertices or the elements of `block` are an
    // array around it.
    Type type;
    std::optional<int> location;
    bool isFlat = false, isCentroid = false, isScreenLinear = false, isInvariant = false;
    BlockLayout layout = BlockLayout::Shared;
    bool hasInstanceName = false;
    bool isMentioned = false;  // "statically used", even if only in a function that nothing calls

    const InterfaceBlock* block = nullptr;
    std::optional<int> index;            // of a fragment output, for dual-source blending
    std::vector<uint32_t> initialWords;  // of a uniform, flattened; empty if it has no initializer

    std::string spelling;   // what glslang knows it as
    uint32_t id = 0;        // in the SPIR-V
    bool isActive = false;  // used by main or by a function that it reaches
};

struct GeometryLayout {
    GLenum input = GL_NONE;   // GL_POINTS, GL_LINES, GL_TRIANGLES, or one of the last two with adjacency
    GLenum output = GL_NONE;  // GL_POINTS, GL_LINE_STRIP or GL_TRIANGLE_STRIP
    int inputVertices = 0, maxVertices = 0;
};

struct Declarations {
    std::deque<Structure> structures;
    std::deque<Variable> variables;
    std::set<std::string, std::less<>> invariantBuiltIns;
    int views = 0;

    std::deque<InterfaceBlock> interfaceBlocks;
    std::deque<std::vector<int>> innerLengths;  // what the types refer to
    GeometryLayout geometry;
    bool isOriginUpperLeft = false, isPixelCenterInteger = false;  // of gl_FragCoord
    // The members of gl_PerVertex, in a shader that redeclares it.
    std::optional<std::vector<std::string>> perVertexInputs, perVertexOutputs;
};

}  // namespace lanegl::glsl
