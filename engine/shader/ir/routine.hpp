// The JIT's own form of a shader: a list of operations on single 32-bit words, in SSA form, whose jumps all lanes take
// together. Words have no type. A bool is zero or all ones, and a mask is a bool like any other.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "kernels/sample/sampler.hpp"

namespace lanegl::jit {

// How often a value changes, which decides where it is computed.
enum class Uniformity : uint8_t {
    Constant,  // folded away
    PerDraw,   // depends on uniforms alone: computed by deriveUniforms
    Scalar,    // the same in every active lane, such as a loop counter
    Varying,
};

enum class Op : uint8_t {
    // clang-format off
    FAdd, FSub, FMul, FDiv, Fma, FMin, FMax, FAbs, FNegate, Sqrt, Floor, Ceil, Trunc, RoundEven,
    IntToFloat, UintToFloat,
    FloatToInt, FloatToUint,  // the operand must be in range
    Add, Sub, Mul, SMin, SMax, UMin, UMax,
    SDiv, UDiv,                               // the quotient must exist
    ShiftLeft, ShiftRight, ShiftRightSigned,  // by less than 32
    FLess, FLessEqual, FEqual, Equal, SLess, ULess,
    And, Or, Xor, Select,
    // clang-format on

    Swizzle,      // within each quad; `immediate` holds four lane numbers of two bits
    FirstLane,    // makes a value scalar
    Input,        // row `immediate`
    Load,         // word `immediate` + operand 0 of `buffer`
    LoadRecord,   // operand 1 words from there, a multiple of four, at an address that varies; its parts follow it
    Part,         // word `immediate` of a LoadRecord or a Sample
    Sample,       // lookups[immediate], from the texture unit in operand 0
    ReadLocal,    // word `immediate` + operand 0 of the variables in memory
    WriteLocal,   // sets that word to operand 1, in the lanes of mask operand 2
    FillLocal,    // sets operand 0 words from `immediate` on, under mask operand 2, to those from word operand 1 on
    BeginLocal,   // operand 0 words from `immediate` on count as zero from here; they are cleared as they are reached
    ReachLocal,   // clears the first `immediate` + operand 0 words of the BeginLocal whose number is operand 1
    WriteOutput,  // as WriteLocal, to the output rows. If operand 0 varies, the mask is true
    Label,
    Phi,   // follows its label
    Jump,  // along edges[immediate], unless operand 0 is true in some lane
};

// What a Load reads, other than a uniform block, which goes by its index.
enum SpecialBuffer {
    defaultBlockBuffer = -1,
    tableBuffer = -2,
    samplerBuffer = -3,  // the Sampler of the texture unit in operand 1
};

// In a samplerBuffer.
inline constexpr int needsLodWord = (offsetof(Sampler, plan) + offsetof(SamplerPlan, needsLod)) / 4;

// As the source of a FillLocal.
inline constexpr int allZeros = -1;

// ReachLocal clears this many words at a time. The word after the last such group counts those that it has cleared.
inline constexpr int wordsClearedAtOnce = 4;

// The default block and the tables are followed by this many readable words, so a record can start at any word.
inline constexpr int recordPadding = 3;

class Routine;
struct Node;

// The result of a node, or a constant. The default is zero, which is also 0.0 and false.
struct IrValue {
    Routine* routine = nullptr;
    uint32_t word = 0;  // the node's number, or the constant's bits

    bool operator==(const IrValue&) const = default;
    bool isConstant() const { return !routine; }
    const Node& node() const;
    Uniformity uniformity() const;
};

using IrValues = std::vector<IrValue>;

constexpr IrValue constant(uint32_t bits) { return {nullptr, bits}; }
inline constexpr IrValue falseValue = constant(0), trueValue = constant(~0U);

struct Node {
    Op op;
    std::array<IrValue, 3> operands{};
    int32_t immediate = 0;
    int32_t buffer = 0;
    Uniformity uniformity = Uniformity::PerDraw;

    bool operator==(const Node&) const = default;
    // Such a node is available everywhere, wherever it stands in the list.
    bool isFloating() const { return uniformity == Uniformity::PerDraw || op == Op::Input; }
};

struct Move {
    uint32_t phi;
    IrValue value;
};

struct Edge {
    uint32_t label = 0;
    std::vector<Move> moves;
    bool isShortcut = false;  // it only passes over code that no lane needs, so it may be left out
};

struct TextureLookup {
    Lookup lookup{};
    std::array<std::optional<IrValue>, sampleRowCount> arguments;

    bool usesQuads() const { return lookup.lod == LodSource::Quads || lookup.lod == LodSource::BiasedQuads; }
};

struct Output {
    int row;
    IrValue value;
};

class Routine {
public:
    explicit Routine(int64_t effortBefore) : effort(effortBefore) {}
    Routine(const Routine&) = delete;
    Routine& operator=(const Routine&) = delete;

    // Adds a node without side effects, or finds its equal. It is no more uniform than its operands.
    IrValue intern(Node node);
    // Adds a node as it is.
    IrValue append(const Node& node);
    void addMove(Edge& edge, Move move);
    // Keeps intern() from reusing the nodes after `position`, once a jump has passed over them.
    void forgetAfter(uint32_t position);

    // Frees what only adding nodes needs.
    void finish();
    size_t bytesHeld() const;

    // Counts work, in units of about one IrValue copied. Past a size limit, this and whatever adds throw a
    // glsl::CompileError.
    void spend(size_t amount);
    int64_t effortSpent() const { return effort; }
    // Roughly, in machine instructions.
    int64_t size() const { return instructions; }

    // Both give the index of an equal entry if there is one.
    int addTable(const std::vector<uint32_t>& words);
    int addLookup(const TextureLookup& lookup);

    const Edge& edgeOf(uint32_t jump) const { return edges[nodes[jump].immediate]; }
    bool isBackEdge(uint32_t id) const { return nodes[id].op == Op::Jump && edgeOf(id).label < id; }

    template <class Function>
    void forEachOperand(uint32_t id, Function function) const {
        for (const IrValue operand : nodes[id].operands) function(operand);
        if (nodes[id].op == Op::Sample)
            for (const auto& argument : lookups[nodes[id].immediate].arguments)
                if (argument) function(*argument);
    }

    std::vector<Node> nodes;
    std::vector<Edge> edges;
    std::vector<TextureLookup> lookups;
    std::vector<uint32_t> tables;
    std::vector<Output> outputs;
    int localWords = 0;
    int vectorOperations = 0;

private:
    void grow(int64_t amount);

    struct NodeHash {
        size_t operator()(const Node& node) const;
    };
    std::unordered_map<Node, uint32_t, NodeHash> reusable;
    std::vector<uint32_t> scoped;  // the reusable nodes that do not float, in order
    std::map<std::vector<uint32_t>, int> tableStarts;
    int64_t effort, instructions = 0;
};

struct TranslatedProgram {
    std::unique_ptr<const Routine> vertex, fragment;
    std::unique_ptr<const Routine> geometry;  // may be null

    int64_t size() const { return vertex->size() + fragment->size() + (geometry ? geometry->size() : 0); }
    size_t bytesHeld() const {
        return vertex->bytesHeld() + fragment->bytesHeld() + (geometry ? geometry->bytesHeld() : 0);
    }
};

inline const Node& IrValue::node() const { return routine->nodes[word]; }
inline Uniformity IrValue::uniformity() const { return routine ? node().uniformity : Uniformity::Constant; }

// An arithmetic operation, FAdd to Select, folded or simplified where that is possible.
IrValue compute(Op op, IrValue a, IrValue b = {}, IrValue c = {});

}  // namespace lanegl::jit
