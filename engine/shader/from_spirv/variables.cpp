#include "shader/from_spirv/variables.hpp"

#include <algorithm>
#include <bit>

namespace lanegl::jit {
namespace {

using enum Pointer::Space;
using spirv::Id;

// Up to this many words, a chain of selects indexes a variable faster than memory does.
constexpr int largestSelected = 32;
// A write selects into every element, and so makes each a value that branches and loops must carry.
constexpr size_t mostChoicesWritten = 8;
// Every branch copies the slots, and each may come to need a vector on the stack.
constexpr int mostSlots = 6144;
constexpr int longestRecord = 16;

bool isInBlock(const Pointer& pointer) { return pointer.space == Buffer && pointer.buffer >= 0; }

// Through all dimensions. 0 unless it is an array.
int arrayElements(const spirv::Module& module, Id type) {
    if (module.definition(type).op != spv::Op::OpTypeArray) return 0;
    return module.childCount(type) * std::max(arrayElements(module, module.childType(type, 0)), 1);
}

}  // namespace

Pointer Variables::allocate(Id variable) {
    Pointer pointer{.variable = variable, .type = module.pointeeType(variable)};
    const int words = module.wordCount(pointer.type);
    if ((words <= largestSelected || flow.slotCount() + words <= mostSlots) && !inMemory.contains(variable)) {
        routine.spend(words);
        pointer.start = flow.addSlots(words);
        return pointer;
    }
    pointer.space = Memory;
    pointer.start = memoryTop;
    if (words <= largestSelected) {
        fill(pointer.start, words, allZeros, trueValue);
        memoryTop += words;
    } else {
        pointer.begin = routine.append({Op::BeginLocal, {Int(words)}, pointer.start, 0, Uniformity::Varying}).word;
        memoryTop += roundUp(words, wordsClearedAtOnce) + 1;
    }
    routine.localWords = std::max(routine.localWords, memoryTop);
    return pointer;
}

void Variables::reach(const Pointer& pointer) {
    if (!pointer.begin) return;
    int end = pointer.offset + module.wordCount(pointer.type);
    // So that neighbouring elements share a node.
    if (pointer.dynamic.isConstant())
        end = std::min(int(std::bit_ceil(unsigned(end))), module.wordCount(module.pointeeType(pointer.variable)));
    routine.intern({Op::ReachLocal, {pointer.dynamic, constant(*pointer.begin)}, end, 0, Uniformity::Varying});
}

void Variables::fill(int first, int count, int source, IrValue mask) {
    routine.append({Op::FillLocal, {Int(count), Int(source), mask}, first, 0, Uniformity::Varying});
}

// Where in memory the words are, if they have just been read from one place there.
std::optional<int> Variables::sourceInMemory(const IrValues& words) const {
    if (words.size() <= largestSelected || words[0].isConstant()) return std::nullopt;
    const int first = words[0].node().immediate;
    for (int word = 0; word < int(words.size()); ++word) {
        const Node read{Op::ReadLocal, {}, first + word, 0, Uniformity::Varying};
        if (words[word] != IrValue{&routine, uint32_t(routine.nodes.size() - words.size() + word)} ||
            words[word].node() != read)
            return std::nullopt;
    }
    return first;
}

Pointer Variables::defaultBlockUniform(Id variable, int word) const {
    return {Buffer, variable, module.pointeeType(variable), defaultBlockBuffer, word};
}

Pointer Variables::uniformBlock(Id variable, int index) const {
    const Id type = module.pointeeType(variable);
    return {module.definition(type).op == spv::Op::OpTypeArray ? BlockArray : Buffer, variable, type, index};
}

int Variables::childOffset(const Pointer& pointer, int index) const {
    if (!isInBlock(pointer)) return module.childWord(pointer.type, index);
    switch (module.definition(pointer.type).op) {
        case spv::Op::OpTypeStruct:
            return int(*module.memberDecoration(pointer.type, index, spv::Decoration::Offset) / 4);
        case spv::Op::OpTypeArray:
            return index * int(*module.decoration(pointer.type, spv::Decoration::ArrayStride) / 4);
        case spv::Op::OpTypeMatrix: return pointer.isRowMajor ? index : index * pointer.matrixStride;
        default: return pointer.isRowMajor ? index * pointer.matrixStride : index;
    }
}

Pointer Variables::staticChild(Pointer pointer, int index) const {
    if (pointer.space == BlockArray) {
        const int blocks = arrayElements(module, module.childType(pointer.type, 0));
        if (blocks == 0) pointer.space = Buffer;
        pointer.buffer += index * std::max(blocks, 1);
    } else {
        pointer.offset += childOffset(pointer, index);
        if (isInBlock(pointer) && module.definition(pointer.type).op == spv::Op::OpTypeStruct) {
            const auto decoration = [&](auto kind) { return module.memberDecoration(pointer.type, index, kind); };
            pointer.matrixStride = int(decoration(spv::Decoration::MatrixStride).value_or(0) / 4);
            pointer.isRowMajor = pointer.matrixStride && decoration(spv::Decoration::RowMajor);
        }
    }
    pointer.type = module.childType(pointer.type, index);
    return pointer;
}

Pointer Variables::child(Pointer pointer, Int index) const {
    const int count = module.childCount(pointer.type);
    index = clamped(index, 0, count - 1);
    if (index.isConstant()) return staticChild(std::move(pointer), int(index.word));
    if (pointer.space == BlockArray) return staticChild(std::move(pointer), 0);  // GLSL ES allows only a constant

    const int stride = childOffset(pointer, 1);
    pointer.dynamic = pointer.dynamic + index * stride;
    pointer.isAligned &= stride % 4 == 0;
    if (pointer.space == Slots)
        for (const int choice : std::vector(pointer.choices))
            for (int element = 1; element < count; ++element) pointer.choices.push_back(choice + element * stride);
    routine.spend(pointer.choices.size());
    return staticChild(std::move(pointer), 0);
}

bool Variables::movesToMemory(const Pointer& pointer, bool isWritten) {
    const bool isLarge = module.wordCount(module.pointeeType(pointer.variable)) > largestSelected;
    if (pointer.choices.size() <= 4 || !(isLarge || (isWritten && pointer.choices.size() > mostChoicesWritten)))
        return false;
    misplaced.insert(pointer.variable);
    return true;
}

IrValues Variables::load(const Pointer& pointer) {
    if (pointer.space == Slots) return loadFromSlots(pointer);
    if (pointer.space == Buffer) return loadFromBuffer(pointer);
    reach(pointer);
    IrValues words;
    for (int word = 0; word < module.wordCount(pointer.type); ++word)
        words.push_back(routine.append({.op = Op::ReadLocal,
                                        .operands = {pointer.dynamic},
                                        .immediate = pointer.start + pointer.offset + word,
                                        .uniformity = Uniformity::Varying}));
    return words;
}

IrValues Variables::loadFromSlots(const Pointer& pointer) {
    const IrValue* variable = &flow.slot(pointer.start);
    const IrValue* first = variable + pointer.offset;
    IrValues words(first, first + module.wordCount(pointer.type));

    if (pointer.choices.size() > 4) {
        const std::span whole(variable, module.wordCount(module.pointeeType(pointer.variable)));
        routine.spend(whole.size());
        if (std::ranges::all_of(whole, &IrValue::isConstant)) {
            std::vector<uint32_t> table(whole.size());
            std::ranges::transform(whole, table.begin(), &IrValue::word);
            Pointer inTable = pointer;
            inTable.space = Buffer;
            inTable.buffer = tableBuffer;
            inTable.start = routine.addTable(table);
            return loadFromBuffer(inTable);
        }
        if (movesToMemory(pointer, false)) return words;
    }
    for (const int choice : std::span(pointer.choices).subspan(1))
        for (size_t word = 0; word < words.size(); ++word)
            words[word] = select(equal(pointer.dynamic, choice), first[choice + word], words[word]);
    return words;
}

void Variables::listWords(const Pointer& pointer, std::vector<BufferWord>& words) const {
    const int children = module.childCount(pointer.type);
    for (int index = 0; index < children; ++index) listWords(staticChild(pointer, index), words);
    if (!children) words.push_back({pointer.offset, module.definition(pointer.type).op == spv::Op::OpTypeBool});
}

IrValues Variables::loadFromBuffer(const Pointer& pointer) {
    std::vector<BufferWord> places;
    listWords(pointer, places);
    const int first = pointer.offset & ~3,
              end = roundUp(std::ranges::max(places, {}, &BufferWord::offset).offset + 1, 4);
    // A block is padded to a multiple of four words, and no further.
    const bool asRecords =
        pointer.dynamic.uniformity() == Uniformity::Varying && (!isInBlock(pointer) || pointer.isAligned);

    IrValues words;
    for (const auto& [offset, isBool] : places) {
        const int record = offset - (offset - first) % longestRecord;
        const Int word = asRecords
                             ? loadRecord(pointer, record, std::min(end - record, longestRecord))[offset - record]
                             : routine.intern({Op::Load, {pointer.dynamic}, pointer.start + offset, pointer.buffer});
        words.push_back(isBool ? ~equal(word, 0) : word);
    }
    return words;
}

IrValues Variables::loadRecord(const Pointer& pointer, int offset, int length) {
    const IrValue record =
        routine.intern({Op::LoadRecord, {pointer.dynamic, Int(length)}, pointer.start + offset, pointer.buffer});
    IrValues parts(length);
    for (int part = 0; part < length; ++part) parts[part] = routine.intern({Op::Part, {record}, part});
    return parts;
}

void Variables::store(const Pointer& pointer, const IrValues& words) {
    const int first = pointer.start + pointer.offset, count = int(words.size());
    if (pointer.space == Memory) {
        const auto source = sourceInMemory(words);
        reach(pointer);
        if (source && pointer.dynamic.isConstant() && std::abs(*source - first) >= count)
            return fill(first, count, *source, flow.mask());
        for (int word = 0; word < count; ++word)
            routine.append({.op = Op::WriteLocal,
                            .operands = {pointer.dynamic, words[word], flow.mask()},
                            .immediate = first + word,
                            .uniformity = Uniformity::Varying});
    } else if (pointer.dynamic.isConstant()) {
        std::ranges::copy(words, &flow.slot(first));
    } else if (!movesToMemory(pointer, true)) {
        for (const int choice : pointer.choices)
            for (int word = 0; word < count; ++word) {
                IrValue& slot = flow.slot(first + choice + word);
                slot = select(equal(pointer.dynamic, choice), words[word], slot);
            }
    }
}

}  // namespace lanegl::jit
