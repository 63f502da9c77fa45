#include "shader/ir/routine.hpp"

#include <algorithm>

#include "shader/common/size_limits.hpp"

namespace lanegl::jit {
namespace {

int64_t sizeOf(const Node& node) {
    switch (node.op) {
        case Op::LoadRecord: return 16 * int64_t(node.operands[1].word);
        case Op::Sample: return 24;
        case Op::BeginLocal:
        case Op::FillLocal: return 16;
        case Op::ReachLocal: return 0;  // the plan keeps few of them
        case Op::SDiv:
        case Op::UDiv: return node.operands[1].isConstant() ? 32 : 1;  // it becomes a long multiplication
        case Op::Load:
        case Op::ReadLocal:
        case Op::WriteOutput:
        case Op::WriteLocal: return node.operands[0].uniformity() == Uniformity::Varying ? 16 : 1;  // a lane at a time
        default: return 1;
    }
}

}  // namespace

size_t Routine::NodeHash::operator()(const Node& node) const {
    uint64_t hash = uint64_t(node.op) << 32 | uint32_t(node.immediate);
    for (const IrValue& operand : node.operands) hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15 + operand.word;
    return hash;
}

void Routine::spend(size_t amount) { glsl::translationLimit.check(effort += int64_t(amount)); }

void Routine::grow(int64_t amount) { glsl::routineLimit.check(instructions += amount); }

void Routine::addMove(Edge& edge, Move move) {
    grow(1);
    edge.moves.push_back(move);
}

IrValue Routine::intern(Node node) {
    constexpr int effortOfHashing = 32;
    spend(effortOfHashing);
    for (const IrValue& operand : node.operands) node.uniformity = std::max(node.uniformity, operand.uniformity());
    const auto [entry, isNew] = reusable.try_emplace(node, uint32_t(nodes.size()));
    if (!isNew) return {this, entry->second};
    if (!node.isFloating()) scoped.push_back(entry->second);
    return append(node);
}

IrValue Routine::append(const Node& node) {
    constexpr int effortOfAdding = 16;
    spend(effortOfAdding);
    grow(sizeOf(node));
    nodes.push_back(node);
    if (node.uniformity == Uniformity::Varying && node.op != Op::Phi) ++vectorOperations;
    if (node.uniformity == Uniformity::Scalar && node.op == Op::Sample) vectorOperations += int(sizeOf(node));
    return {this, uint32_t(nodes.size() - 1)};
}

void Routine::forgetAfter(uint32_t position) {
    for (; !scoped.empty() && scoped.back() > position; scoped.pop_back()) reusable.erase(nodes[scoped.back()]);
}

void Routine::finish() {
    reusable = decltype(reusable)();
    scoped = decltype(scoped)();
    tableStarts.clear();
    nodes.shrink_to_fit();
}

size_t Routine::bytesHeld() const {
    const auto bytesOf = [](const auto& list) { return list.capacity() * sizeof(list[0]); };
    size_t bytes =
        sizeof(Routine) + bytesOf(nodes) + bytesOf(edges) + bytesOf(lookups) + bytesOf(tables) + bytesOf(outputs);
    for (const Edge& edge : edges) bytes += bytesOf(edge.moves);
    return bytes;
}

int Routine::addTable(const std::vector<uint32_t>& words) {
    spend(words.size());
    const auto [entry, isNew] = tableStarts.try_emplace(words, int(tables.size()));
    if (!isNew) return entry->second;
    constexpr int wordsPerInstruction = 16;
    grow(std::ssize(words) / wordsPerInstruction);
    tables.insert(tables.end(), words.begin(), words.end());
    return entry->second;
}

int Routine::addLookup(const TextureLookup& lookup) {
    constexpr size_t searched = 32;  // keeps the cost linear
    for (size_t index = lookups.size() - std::min(lookups.size(), searched); index < lookups.size(); ++index) {
        const TextureLookup& other = lookups[index];
        if (other.arguments == lookup.arguments && other.lookup.lod == lookup.lookup.lod &&
            other.lookup.offset == lookup.lookup.offset)
            return int(index);
    }
    lookups.push_back(lookup);
    return int(lookups.size() - 1);
}

}  // namespace lanegl::jit
