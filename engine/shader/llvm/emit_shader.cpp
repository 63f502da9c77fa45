// A shader as a loop over the batch for each of its phases.

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include <cstddef>

#include "shader/llvm/emit.hpp"
#include "shader/llvm/shader_emitter.hpp"
#include "shader/llvm/watchdog.hpp"

namespace lanegl::jit {

llvm::Value* ShaderEmitter::get(IrValue value, Kind kind, bool isWide) {
    if (!value.isConstant()) {
        const NodePlan& planned = plan.nodes[value.word];
        const Kind stored = kind == Kind::Float ? kind : Kind::Int;
        if (planned.derivedWord >= 0) {
            llvm::Value* address = at(uniforms, 4 * size_t(planned.derivedWord));
            return lowering.convert(ir.CreateLoad(lowering.type(stored, false), address), kind, isWide);
        }
        if (planned.home && planned.phase != phase) {
            llvm::Value* words =
                ir.CreateAlignedLoad(lowering.type(stored, true), rowAddress(planned.home), vectorAlignment());
            return lowering.convert(words, kind, true);
        }
    }
    return Emitter::get(value, kind, isWide);
}

void ShaderEmitter::store(llvm::Value* value, Place place) {
    if (value->getType()->isIntOrIntVectorTy(1)) value = lowering.convert(value, Kind::Int, true);
    ir.CreateAlignedStore(value, rowAddress(place), vectorAlignment());
}

void ShaderEmitter::define(uint32_t id, llvm::Value* value) {
    computed[id] = value;
    if (plan.nodes[id].home) store(value, plan.nodes[id].home);
}

llvm::Value* ShaderEmitter::reserve(llvm::Type* type) {
    return llvm::IRBuilder<>(&function.front(), function.front().begin()).CreateAlloca(type);
}

llvm::Value* ShaderEmitter::reserveZeroWord() {
    llvm::IRBuilder<> atStart(&function.front(), function.front().begin());
    llvm::Value* word = atStart.CreateAlloca(ir.getInt32Ty());
    atStart.CreateStore(ir.getInt32(0), word);
    return word;
}

void ShaderEmitter::decideOnHelpers() {
    for (const NodePlan& planned : plan.nodes) {
        const HelperUse use = planned.helperUse;
        if (use == helpersAlways || waitsForHelpers.contains(use)) continue;
        llvm::Value* waits = ir.CreateZExt(isCompacted(), ir.getInt32Ty());  // then no lane is a helper
        for (size_t index = 0; index < plan.helperUnits.size(); ++index) {
            if (use >> index & 1) waits = ir.CreateOr(waits, needsLod(plan.helperUnits[index]));
        }
        waitsForHelpers[use] = waits;
    }
}

llvm::Value* ShaderEmitter::waitingAt(uint32_t label) {
    llvm::Value*& set = waiting[label];
    return set ? set : set = reserveZeroWord();
}

void ShaderEmitter::beginPhase() {
    lane = packedLane = vectorsLeft = nullptr;
    if (!plan.phases[++phase].hasVectors) return;
    if (const auto next = plan.solidStretches.find(phase); next != plan.solidStretches.end())
        beginSolidStretch(next->second);
    llvm::Value* vectors = plan.phases[phase].isSparse ? vectorsIn(running) : nullptr;
    beforeLoop = ir.GetInsertBlock();
    llvm::BasicBlock* header = newBlock();
    ir.CreateBr(header);
    enter(header);
    lane = packedLane = ir.CreatePHI(ir.getInt64Ty(), 2);
    packedLane->addIncoming(ir.getInt64(0), beforeLoop);
    if (vectors) {
        vectorsLeft = ir.CreatePHI(ir.getInt32Ty(), 2);
        vectorsLeft->addIncoming(vectors, beforeLoop);
        llvm::Value* index = ir.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, vectorsLeft, ir.getTrue());
        lane = ir.CreateMul(ir.CreateZExt(index, ir.getInt64Ty()), ir.getInt64(width));
    }
    for (size_t area = 0; area < areas.size(); ++area) vectorAreas[area] = wordAt(areas[area], lane);
    llvm::Value* remaining = ir.CreateSub(count, ir.CreateTrunc(lane, ir.getInt32Ty()));
    llvm::Value* isCounted = ir.CreateICmpSLT(lowering.laneIndices(), ir.CreateVectorSplat(width, remaining));
    awaitedLanes[helpersAlways] = lowering.convert(isCounted, Kind::Bool, true);
    for (const auto& [use, waits] : waitsForHelpers) {
        llvm::Value* coverage = ir.CreateAlignedLoad(lowering.type(Kind::Int, true),
                                                     rowAddress({Place::Inputs, coverageRow}), llvm::Align(4));
        llvm::Value* matters = ir.CreateIsNotNull(ir.CreateOr(coverage, ir.CreateVectorSplat(width, waits)));
        awaitedLanes[use] = lowering.convert(ir.CreateAnd(isCounted, matters), Kind::Bool, true);
    }
}

// A mask that `staying` points to is replaced by the set of vectors in which it held.
void ShaderEmitter::endPhase(llvm::Value** staying, HelperUse use) {
    if (!lane) return;
    llvm::BasicBlock *latch = ir.GetInsertBlock(), *after = newBlock();
    llvm::Value* later = vectorsLeft ? ir.CreateAnd(vectorsLeft, ir.CreateSub(vectorsLeft, ir.getInt32(1))) : nullptr;
    if (staying) {
        llvm::PHINode* earlier = llvm::IRBuilder<>(packedLane).CreatePHI(ir.getInt32Ty(), 2);
        llvm::Value* index = ir.CreateUDiv(ir.CreateTrunc(lane, ir.getInt32Ty()), ir.getInt32(width));
        *staying =
            ir.CreateOr(earlier, ir.CreateShl(ir.CreateZExt(isInAnyLane(*staying, use), ir.getInt32Ty()), index));
        earlier->addIncoming(ir.getInt32(0), beforeLoop);
        earlier->addIncoming(*staying, latch);
    }
    llvm::Value* next = ir.CreateAdd(packedLane, ir.getInt64(width));
    packedLane->addIncoming(next, latch);
    if (later) vectorsLeft->addIncoming(later, latch);
    ir.CreateCondBr(
        later ? ir.CreateIsNotNull(later) : ir.CreateICmpSLT(ir.CreateTrunc(next, ir.getInt32Ty()), lanesOfPhase),
        packedLane->getParent(), after);
    enter(after);
    if (stretch && phase == stretch->lastPhase) endSolidStretch();
}

// Whether the mask holds in any lane of this vector that is below the count, and no needless helper.
llvm::Value* ShaderEmitter::isInAnyLane(llvm::Value* mask, HelperUse use) {
    return lowering.holdsInAnyLane(ir.CreateAnd(mask, awaitedLanes.at(use)));
}

void ShaderEmitter::run() {
    if (plan.hasLoops) {
        ir.CreateStore(ir.getInt32(operationsPerPoll), countdown = reserve(ir.getInt32Ty()));
        ir.CreateStore(ir.getInt64(0), started = reserve(ir.getInt64Ty()));
    }
    if (std::ranges::any_of(plan.nodes, &NodePlan::dropsVectors)) {
        llvm::Value* last = ir.CreateUDiv(ir.CreateSub(count, ir.getInt32(1)), ir.getInt32(width));
        ir.CreateStore(ir.CreateSub(ir.CreateShl(ir.getInt32(2), last), ir.getInt32(1)),
                       running = reserve(ir.getInt32Ty()));
    }
    preparePackers();
    decideOnHelpers();
    beginPhase();
    for (uint32_t id = 0; id < routine.nodes.size(); ++id) {
        if (!plan.nodes[id].isLive || plan.nodes[id].phase == noPhase) continue;
        if (routine.nodes[id].op < Op::Label) keepBlockShort();
        emit(id);
    }
    if (ir.GetInsertBlock()->getTerminator()) enter(newBlock());  // after an endless loop
    for (const auto& [row, value] : plan.lastOutputs) store(get(value, Kind::Float, true), {Place::Outputs, row});
    endPhase();
    ir.CreateRet(ir.getInt8(1));
}

void ShaderEmitter::emit(uint32_t id) {
    const Node& node = routine.nodes[id];
    switch (node.op) {
        case Op::Sample: return emitSample(id);
        case Op::LoadRecord: return emitRecord(id);

        case Op::ReadLocal: return define(id, readWords(localAddress(node), lowering.type(Kind::Float, true)));
        case Op::WriteLocal: return emitWrite(node);
        case Op::WriteOutput: return emitOutputWrite(node);
        case Op::FillLocal:
            return emitFill(node.immediate, int(node.operands[0].word), int(node.operands[1].word), node.operands[2]);
        case Op::BeginLocal: return emitBegin(node);
        case Op::ReachLocal: return emitReach(node);
        case Op::Jump: return emitJump(id);
        case Op::Label: return emitLabel(id);
        case Op::Part: return define(id, node.operands[0].node().op == Op::Sample ? readStaged(node) : computed[id]);
        case Op::Phi: return define(id, computed[id]);
        default: define(id, orDifferenceRow(id, compute(id)));
    }
    if (!plan.nodes[id].isCut) return;
    endPhase();
    beginPhase();
}

llvm::Value* ShaderEmitter::orDifferenceRow(uint32_t id, llvm::Value* value) {
    const int row = plan.nodes[id].differenceRow;
    if (!row) return value;
    llvm::Value* given = ir.CreateAlignedLoad(value->getType(), rowAddress({Place::Inputs, row}), llvm::Align(4));
    return ir.CreateSelect(isCompacted(), given, value);
}

void ShaderEmitter::emitRecord(uint32_t id) {
    const Node& node = routine.nodes[id];
    llvm::Value *base = addressOf(node), *indices = get(node.operands[0], Kind::Int, true);
    std::vector<llvm::Value*> words(node.operands[1].word);
    const auto loadByLane = [&] {
        // Reading the indices back from memory is cheaper than taking a vector apart.
        if (!spilledIndices) spilledIndices = reserve(indices->getType());
        ir.CreateStore(indices, spilledIndices, true);
        for (size_t word = 0; word < words.size(); word += 4)
            std::ranges::copy(lowering.loadRecords(at(base, 4 * word), spilledIndices), &words[word]);
    };
    if (words.size() == 4) {
        loadByLane();
    } else {
        // Neighbouring vertices often name the same matrix.
        llvm::BasicBlock *shared = newBlock(), *scattered = newBlock(), *after = newBlock();
        llvm::Value* index = ir.CreateExtractElement(indices, uint64_t(0));
        llvm::Value* differs = ir.CreateICmpNE(indices, ir.CreateVectorSplat(width, index));
        ir.CreateCondBr(isInAnyLane(lowering.convert(differs, Kind::Bool, true)), scattered, shared);
        enter(scattered);
        loadByLane();
        ir.CreateBr(after);
        enter(shared);
        for (size_t word = 0; word < words.size(); ++word) {
            if (!plan.nodes[id + 1 + word].isLive) continue;
            llvm::Value* address = at(wordAt(base, index), 4 * word);
            llvm::Value* one = ir.CreateAlignedLoad(ir.getFloatTy(), address, llvm::Align(1));
            llvm::PHINode* either = llvm::IRBuilder<>(after).CreatePHI(words[word]->getType(), 2);
            either->addIncoming(words[word], scattered);
            either->addIncoming(ir.CreateVectorSplat(width, one), shared);
            words[word] = either;
        }
        ir.CreateBr(after);
        enter(after);
    }
    std::ranges::copy(words, &computed[id + 1]);
}

llvm::BasicBlock* ShaderEmitter::blockOf(uint32_t label) {
    llvm::BasicBlock*& block = blocks[label];
    return block ? block : block = newBlock();
}

llvm::PHINode* ShaderEmitter::phiOf(uint32_t id, uint32_t label) {
    if (!computed[id]) {
        llvm::Type* type = lowering.type(plan.nodes[id].kind, routine.nodes[id].uniformity == Uniformity::Varying);
        computed[id] = llvm::IRBuilder<>(blockOf(label)).CreatePHI(type, 2);
    }
    return llvm::cast<llvm::PHINode>(computed[id]);
}

void ShaderEmitter::emitLabel(uint32_t id) {
    enter(blockOf(id));
    if (plan.nodes[id].dropsVectors) {
        llvm::Value* arrived = vectorsIn(running);
        ir.CreateStore(ir.CreateOr(arrived, vectorsIn(waitingAt(id))), running);
        ir.CreateStore(ir.getInt32(0), waitingAt(id));
    }
    if (plan.packings.contains(id)) unpackIfPacked(id);
    if (plan.nodes[id].isCut) beginPhase();
}

void ShaderEmitter::emitJump(uint32_t id) {
    const IrValue unless = routine.nodes[id].operands[0];
    const Edge& edge = routine.edgeOf(id);
    const bool isCut = plan.nodes[id].isCut, isMasked = unless.uniformity() == Uniformity::Varying;
    llvm::Value* stays = get(unless, Kind::Bool, isMasked);

    // The moves happen at once, so all are read before any is written.
    std::vector<std::pair<uint32_t, llvm::Value*>> inRows, inRegisters;
    for (const auto& [phi, value] : edge.moves) {
        if (!plan.nodes[phi].isLive) continue;
        const bool isWide = routine.nodes[phi].uniformity == Uniformity::Varying;
        (isCut && isWide ? inRows : inRegisters).emplace_back(phi, get(value, plan.nodes[phi].kind, isWide));
    }
    for (const auto& [phi, value] : inRows) store(value, plan.nodes[phi].home);
    if (plan.nodes[id].dropsVectors) {
        if (plan.nodes[id].packsLanes) noteActiveLanes(edge.label, stays, plan.nodes[id].helperUse);
        endPhase(&stays, plan.nodes[id].helperUse);
        if (plan.nodes[id].packsLanes) stays = packIfWorthwhile(edge.label, stays);
        llvm::Value* leaving = ir.CreateXor(vectorsIn(running), stays);
        ir.CreateStore(ir.CreateOr(leaving, vectorsIn(waitingAt(edge.label))), waitingAt(edge.label));
        ir.CreateStore(stays, running);
        stays = ir.CreateIsNotNull(stays);
    } else if (isCut) {
        endPhase();
    } else if (isMasked) {
        stays = isInAnyLane(stays, plan.nodes[id].helperUse);
    }
    if (edge.label < id) pollWatchdog(operationsPerIteration(routine));
    for (const auto& [phi, value] : inRegisters) phiOf(phi, edge.label)->addIncoming(value, ir.GetInsertBlock());

    if (unless == falseValue) {
        ir.CreateBr(blockOf(edge.label));
        if (isCut) ++phase, lane = nullptr;  // the phase up to the next label is empty
        return;
    }
    llvm::BasicBlock* next = newBlock();
    ir.CreateCondBr(stays, next, blockOf(edge.label));
    enter(next);
    if (isCut) beginPhase();
}

void ShaderEmitter::pollWatchdog(int operations) {
    llvm::BasicBlock *poll = newBlock(), *abandon = newBlock(), *goOn = newBlock();
    llvm::MDNode* rarely = llvm::MDBuilder(ir.getContext()).createUnlikelyBranchWeights();
    llvm::Value* left = ir.CreateSub(ir.CreateLoad(ir.getInt32Ty(), countdown), ir.getInt32(operations));
    ir.CreateStore(left, countdown);
    ir.CreateCondBr(ir.CreateIsNeg(left), poll, goOn, rarely);

    enter(poll);
    ir.CreateStore(ir.getInt32(operationsPerPoll), countdown);
    const llvm::FunctionCallee watchdog =
        function.getParent()->getOrInsertFunction(watchdogSymbol, ir.getInt8Ty(), ir.getPtrTy(), ir.getPtrTy());
    llvm::Value* isOverdue = ir.CreateCall(watchdog, {started, function.getArg(0)});
    ir.CreateCondBr(ir.CreateTrunc(isOverdue, ir.getInt1Ty()), abandon, goOn, rarely);

    enter(abandon);
    ir.CreateRet(ir.getInt8(0));
    enter(goOn);
}

void emitShader(llvm::Module& module, const char* name, const Plan& plan, Isa isa) {
    llvm::Function& function = addFunction(module, name, llvm::Type::getInt8Ty(module.getContext()));
    ShaderEmitter(function, plan, isa, plan.registersWide * laneCount(isa)).run();
}

}  // namespace lanegl::jit
