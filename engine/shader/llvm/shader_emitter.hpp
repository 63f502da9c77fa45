#pragma once

#include <cstddef>
#include <map>

#include "shader/invocation.hpp"
#include "shader/llvm/emitter.hpp"

namespace lanegl::jit {

class ShaderEmitter : Emitter {
public:
    ShaderEmitter(llvm::Function& function, const Plan& plan, Isa isa, int width)
        : Emitter(function, plan, isa, width) {}
    void run();

private:
    llvm::Value* get(IrValue value, Kind kind, bool isWide) override;
    void define(uint32_t id, llvm::Value* value);
    llvm::Value* rowAddress(Place place) { return at(vectorAreas[place.area], place.row * sizeof(Row)); }
    void store(llvm::Value* value, Place place);

    llvm::Value* reserve(llvm::Type* type);
    llvm::Value* reserveZeroWord();

    llvm::Value* needsLod(IrValue unit) {
        return load({Op::Load, {constant(0), unit}, needsLodWord, samplerBuffer}, Kind::Int);
    }
    void decideOnHelpers();
    void beginPhase();
    void endPhase(llvm::Value** staying = nullptr, HelperUse use = helpersAlways);
    llvm::Value* vectorsIn(llvm::Value* set) { return ir.CreateLoad(ir.getInt32Ty(), set); }
    llvm::Value* waitingAt(uint32_t label);
    llvm::Value* stagedAddress(int row) { return at(wordAt(areas[Place::Scratch], packedLane), row * sizeof(Row)); }
    llvm::Align vectorAlignment() const { return llvm::Align(std::min<size_t>(4 * width, alignof(Row))); }
    llvm::Value* isInAnyLane(llvm::Value* mask, HelperUse use = helpersAlways);

    void emit(uint32_t id);
    llvm::Value* isCompacted() { return ir.CreateIsNotNull(field(ir.getInt8Ty(), offsetof(Invocation, isCompacted))); }
    llvm::Value* orDifferenceRow(uint32_t id, llvm::Value* value);

    // In emit_lookups.cpp.
    llvm::Value* describeLookup(uint32_t id);
    void stageArguments(uint32_t id);
    void callSampler(uint32_t id, llvm::Value* lanes);
    void fetchUnlessReadAhead(uint32_t id);
    void emitSample(uint32_t id);
    llvm::Value* readStaged(const Node& part);

    // In emit_packing.cpp.
    void preparePackers();
    void noteActiveLanes(uint32_t label, llvm::Value* mask, HelperUse use);
    llvm::Value* packIfWorthwhile(uint32_t label, llvm::Value* vectors);
    void unpackIfPacked(uint32_t label);

    // In emit_solid.cpp.
    llvm::Value* wordOfRow(Place place, llvm::Value* index);
    llvm::Value* forEachVector(const std::function<llvm::Value*(llvm::Value* first)>& body);
    void beginSolidStretch(const SolidStretch& next);
    void endSolidStretch();

    // In emit_locals.cpp.
    llvm::Value* indexedAddress(Place first, llvm::Value* offset);
    llvm::Value* localAddress(int word, llvm::Value* offset);
    llvm::Value* localAddress(const Node& node);
    void writeLocal(llvm::Value* address, llvm::Value* words, IrValue mask);
    void emitWrite(const Node& node);
    void emitOutputWrite(const Node& node);
    void emitFill(int first, int length, int source, IrValue mask);
    llvm::Value* clearedWordsOf(const Node& begin);
    void emitBegin(const Node& node);
    void emitReach(const Node& node);

    void emitRecord(uint32_t id);
    void emitLabel(uint32_t id);
    void emitJump(uint32_t id);
    void pollWatchdog(int operations);
    llvm::BasicBlock* blockOf(uint32_t label);
    llvm::PHINode* phiOf(uint32_t id, uint32_t label);

    llvm::Value* const count = field(ir.getInt32Ty(), offsetof(Invocation, count));
    const std::array<llvm::Value*, 3> areas = {field(ir.getPtrTy(), offsetof(Invocation, inputs)),
                                               field(ir.getPtrTy(), offsetof(Invocation, outputs)),
                                               field(ir.getPtrTy(), offsetof(Invocation, scratch))};
    llvm::Value *countdown = nullptr, *started = nullptr, *spilledIndices = nullptr, *described = nullptr;
    std::map<uint32_t, llvm::BasicBlock*> blocks;
    std::map<HelperUse, llvm::Value*> waitsForHelpers;  // nonzero if so
    // Variables with a bit for each vector of the batch.
    llvm::Value* running = nullptr;
    std::map<uint32_t, llvm::Value*> waiting;  // by label
    struct Packer {
        llvm::Value *state, *places;
    };
    std::map<uint32_t, Packer> packers;  // by label

    // Of the phase being emitted.
    int phase = -1;
    const SolidStretch* stretch = nullptr;
    llvm::Value *isSolid = nullptr, *lanesOfPhase = count;
    llvm::BasicBlock* beforeLoop = nullptr;
    // The first lane of the vector, once those that run are packed together. Null if the phase has no vectors.
    llvm::PHINode* packedLane = nullptr;
    llvm::PHINode* vectorsLeft = nullptr;  // in a sparse phase, this one included
    llvm::Value* lane = nullptr;           // the first of the vector
    std::array<llvm::Value*, 3> vectorAreas{};
    std::map<HelperUse, llvm::Value*> awaitedLanes;
};

}  // namespace lanegl::jit
