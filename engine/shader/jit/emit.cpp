#include "shader/jit/emit.hpp"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include <cstddef>

#include "shader/invocation.hpp"
#include "shader/jit/emitter.hpp"
#include "shader/jit/watchdog.hpp"

namespace lanegl::jit {

static_assert(offsetof(Invocation, bindings) == 0);

Emitter::Emitter(llvm::Function& function, const Plan& plan, Isa isa, int width)
    : function(function),
      plan(plan),
      routine(plan.routine),
      width(width),
      ir(&function.back()),
      lowering(ir, isa, width),
      uniforms(field(ir.getPtrTy(), offsetof(ShaderBindings, uniforms))),
      computed(routine.nodes.size()) {}

llvm::Value* Emitter::get(Value value, Kind kind, bool isWide) {
    if (value.isConstant()) return lowering.constant(value.word, kind, isWide);
    // Loading anew at each use lets the load fold into its instruction, and keeps registers free.
    return lowering.convert(isPlainUniform(value.node()) ? load(value.node(), kind) : computed[value.word], kind,
                            isWide);
}

llvm::Value* Emitter::compute(uint32_t id) {
    const Node& node = routine.nodes[id];
    if (node.op == Op::Load) return load(node, Kind::Float);
    const bool isWide = node.level == Level::Varying || node.op == Op::FirstLane;
    return lowering.operation(node, plan.nodes[id].kind,
                              [&](int index, Kind kind) { return get(node.operands[index], kind, isWide); });
}

llvm::Value* Emitter::wordAt(llvm::Value* pointer, llvm::Value* index) {
    return ir.CreateGEP(ir.getInt32Ty(), pointer, index);
}

llvm::Value* Emitter::sampler(Value unit) {
    llvm::Value* samplers = field(ir.getPtrTy(), offsetof(ShaderBindings, samplers));
    return ir.CreateLoad(ir.getPtrTy(), ir.CreateGEP(ir.getPtrTy(), samplers, get(unit, Kind::Int, false)));
}

llvm::Value* Emitter::buffer(const Node& node) {
    if (node.buffer == defaultBlockBuffer) return uniforms;
    if (node.buffer == samplerBuffer) return sampler(node.operands[1]);
    if (node.buffer != tableBuffer) {
        llvm::Value* blocks = field(ir.getPtrTy(), offsetof(ShaderBindings, uniformBlocks));
        return ir.CreateLoad(ir.getPtrTy(), at(blocks, node.buffer * sizeof(void*)));
    }
    if (!tables) {
        std::vector<uint32_t> words = routine.tables;
        words.resize(words.size() + recordPadding);
        llvm::Constant* data = llvm::ConstantDataArray::get(ir.getContext(), words);
        tables = new llvm::GlobalVariable(*function.getParent(), data->getType(), true,
                                          llvm::GlobalValue::PrivateLinkage, data);
    }
    return tables;
}

llvm::Value* Emitter::addressOf(const Node& node) { return at(buffer(node), 4 * size_t(node.immediate)); }

llvm::Value* Emitter::load(const Node& node, Kind kind) {
    const bool isWide = node.level == Level::Varying;
    llvm::Type* type = lowering.type(kind == Kind::Float ? kind : Kind::Int, isWide);
    llvm::Value* address = addressOf(node);
    address = wordAt(address, get(node.operands[0], Kind::Int, isWide));
    if (isWide) return ir.CreateMaskedGather(type, address, llvm::Align(4));
    return ir.CreateAlignedLoad(type, address, llvm::Align(1));
}

namespace {

class DeriveEmitter : Emitter {
public:
    DeriveEmitter(llvm::Function& function, const Plan& plan, Isa isa) : Emitter(function, plan, isa, 1) {}

    void run() {
        for (uint32_t id = 0; id < routine.nodes.size(); ++id) {
            const Node& node = routine.nodes[id];
            const NodePlan& planned = plan.nodes[id];
            if (!planned.isLive || node.level != Level::Draw || isPlainUniform(node)) continue;
            computed[id] = compute(id);
            if (planned.derivedWord < 0) continue;
            llvm::Value* word =
                lowering.convert(computed[id], planned.kind == Kind::Float ? Kind::Float : Kind::Int, false);
            ir.CreateStore(word, at(uniforms, 4 * size_t(planned.derivedWord)));
        }
    }
};

class ShaderEmitter : Emitter {
public:
    ShaderEmitter(llvm::Function& function, const Plan& plan, Isa isa, int width)
        : Emitter(function, plan, isa, width) {}
    void run();

private:
    llvm::Value* get(Value value, Kind kind, bool isWide) override;
    void define(uint32_t id, llvm::Value* value);
    llvm::Value* rowAddress(Place place) { return at(vectorAreas[place.area], place.row * sizeof(Row)); }
    void store(llvm::Value* value, Place place);
    llvm::BasicBlock* newBlock() { return llvm::BasicBlock::Create(ir.getContext()); }
    void enter(llvm::BasicBlock* block);
    llvm::Value* reserve(llvm::Type* type);

    void beginPhase();
    void endPhase(llvm::Value** anyMask = nullptr);
    llvm::Value* withinCount(llvm::Value* mask);

    void emit(uint32_t id);
    void emitSample(uint32_t id);
    void emitRecord(uint32_t id);
    void emitLocal(uint32_t id);
    void emitJump(uint32_t id);
    void pollWatchdog();
    llvm::BasicBlock* blockOf(uint32_t label);
    llvm::PHINode* phiOf(uint32_t id, uint32_t label);

    llvm::Value* const count = field(ir.getInt32Ty(), offsetof(Invocation, count));
    const std::array<llvm::Value*, 3> areas = {field(ir.getPtrTy(), offsetof(Invocation, inputs)),
                                               field(ir.getPtrTy(), offsetof(Invocation, outputs)),
                                               field(ir.getPtrTy(), offsetof(Invocation, scratch))};
    llvm::Value *countdown = nullptr, *started = nullptr;
    std::map<uint32_t, llvm::BasicBlock*> blocks;
    std::map<uint32_t, std::array<llvm::Value*, 4>> records;

    // Of the phase being emitted.
    int phase = -1;
    llvm::BasicBlock* beforeLoop = nullptr;
    llvm::PHINode* lane = nullptr;  // the first of the vector; null if the phase has no vectors
    std::array<llvm::Value*, 3> vectorAreas{};
    llvm::Value* countMask = nullptr;
    std::map<uint32_t, std::pair<llvm::BasicBlock*, llvm::Value*>> spilledIndices;
};

llvm::Value* ShaderEmitter::get(Value value, Kind kind, bool isWide) {
    if (!value.isConstant()) {
        const NodePlan& planned = plan.nodes[value.word];
        const Kind stored = kind == Kind::Float ? kind : Kind::Int;
        if (planned.derivedWord >= 0) {
            llvm::Value* address = at(uniforms, 4 * size_t(planned.derivedWord));
            return lowering.convert(ir.CreateLoad(lowering.type(stored, false), address), kind, isWide);
        }
        if (planned.home && planned.phase != phase) {
            const llvm::Align alignment(std::min<size_t>(4 * width, alignof(Row)));
            llvm::Value* words = ir.CreateAlignedLoad(lowering.type(stored, true), rowAddress(planned.home), alignment);
            return lowering.convert(words, kind, true);
        }
    }
    return Emitter::get(value, kind, isWide);
}

void ShaderEmitter::store(llvm::Value* value, Place place) {
    if (value->getType()->isIntOrIntVectorTy(1)) value = lowering.convert(value, Kind::Int, true);
    ir.CreateAlignedStore(value, rowAddress(place), llvm::Align(std::min<size_t>(4 * width, alignof(Row))));
}

void ShaderEmitter::define(uint32_t id, llvm::Value* value) {
    computed[id] = value;
    if (plan.nodes[id].home) store(value, plan.nodes[id].home);
}

void ShaderEmitter::enter(llvm::BasicBlock* block) {
    block->insertInto(&function);
    ir.SetInsertPoint(block);
}

llvm::Value* ShaderEmitter::reserve(llvm::Type* type) {
    return llvm::IRBuilder<>(&function.front(), function.front().begin()).CreateAlloca(type);
}

void ShaderEmitter::beginPhase() {
    lane = nullptr;
    if (!plan.phaseHasVectors[++phase]) return;
    beforeLoop = ir.GetInsertBlock();
    llvm::BasicBlock* header = newBlock();
    ir.CreateBr(header);
    enter(header);
    lane = ir.CreatePHI(ir.getInt64Ty(), 2);
    lane->addIncoming(ir.getInt64(0), beforeLoop);
    for (size_t area = 0; area < areas.size(); ++area) vectorAreas[area] = wordAt(areas[area], lane);
    llvm::Value* remaining = ir.CreateSub(count, ir.CreateTrunc(lane, ir.getInt32Ty()));
    llvm::Value* isCounted = ir.CreateICmpSLT(lowering.laneIndices(), ir.CreateVectorSplat(width, remaining));
    countMask = lowering.convert(isCounted, Kind::Bool, true);
}

// A mask that `anyMask` points to is replaced by whether it held in any lane of the batch.
void ShaderEmitter::endPhase(llvm::Value** anyMask) {
    if (!lane) return;
    llvm::BasicBlock *latch = ir.GetInsertBlock(), *after = newBlock();
    if (anyMask) {
        llvm::IRBuilder<> inHeader(lane);
        llvm::PHINode* earlier = inHeader.CreatePHI(ir.getInt1Ty(), 2);
        *anyMask = ir.CreateOr(earlier, withinCount(*anyMask));
        earlier->addIncoming(ir.getFalse(), beforeLoop);
        earlier->addIncoming(*anyMask, latch);
    }
    llvm::Value* next = ir.CreateAdd(lane, ir.getInt64(width));
    lane->addIncoming(next, latch);
    ir.CreateCondBr(ir.CreateICmpSLT(ir.CreateTrunc(next, ir.getInt32Ty()), count), lane->getParent(), after);
    enter(after);
}

// Whether the mask holds in any lane of this vector that is below the count.
llvm::Value* ShaderEmitter::withinCount(llvm::Value* mask) {
    return ir.CreateOrReduce(lowering.condition(ir.CreateAnd(mask, countMask)));
}

void ShaderEmitter::run() {
    if (plan.hasLoops) {
        ir.CreateStore(ir.getInt32(iterationsPerPoll), countdown = reserve(ir.getInt32Ty()));
        ir.CreateStore(ir.getInt64(0), started = reserve(ir.getInt64Ty()));
    }
    beginPhase();
    for (uint32_t id = 0; id < routine.nodes.size(); ++id)
        if (plan.nodes[id].isLive && plan.nodes[id].phase != noPhase) emit(id);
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
        case Op::Part: return define(id, records[node.operands[0].word][node.immediate]);
        case Op::ReadLocal:
        case Op::WriteLocal:
        case Op::ClearLocal: return emitLocal(id);
        case Op::Jump: return emitJump(id);
        case Op::Label:
            enter(blockOf(id));
            if (plan.nodes[id].isCut) beginPhase();
            return;
        case Op::Phi: return define(id, computed[id]);
        default: return define(id, compute(id));
    }
}

void ShaderEmitter::emitSample(uint32_t id) {
    const Node& node = routine.nodes[id];
    const NodePlan& planned = plan.nodes[id];
    const auto& [lookup, arguments] = routine.lookups[node.immediate];
    if (planned.arguments.area == Place::Scratch)
        for (int row = 0; row < sampleRowCount; ++row)
            if (arguments[row])
                store(get(*arguments[row], Kind::Float, true), {Place::Scratch, planned.arguments.row + row});
    endPhase();

    const auto words = std::bit_cast<std::array<uint32_t, sizeof(Lookup) / 4>>(lookup);
    llvm::Constant* data = llvm::ConstantDataArray::get(ir.getContext(), words);
    auto* described =
        new llvm::GlobalVariable(*function.getParent(), data->getType(), true, llvm::GlobalValue::PrivateLinkage, data);
    const auto rows = [&](Place place) { return at(areas[place.area], place.row * sizeof(Row)); };
    const int lanes = lowering.registerLanes();
    llvm::Type* pointer = ir.getPtrTy();
    llvm::Value* texture = sampler(node.operands[0]);
    llvm::Value* kernel = ir.CreateLoad(pointer, at(texture, offsetof(Sampler, sample)));
    ir.CreateCall(llvm::FunctionType::get(ir.getVoidTy(), {pointer, pointer, pointer, pointer, ir.getInt32Ty()}, false),
                  kernel,
                  {texture, described, rows(planned.arguments), rows(planned.home),
                   ir.CreateAnd(ir.CreateAdd(count, ir.getInt32(lanes - 1)), -lanes)});
    beginPhase();
}

void ShaderEmitter::emitRecord(uint32_t id) {
    const Node& node = routine.nodes[id];
    // Reading the indices back from memory is cheaper than taking a vector apart.
    auto& [block, indices] = spilledIndices[node.operands[0].word];
    if (block != ir.GetInsertBlock()) {
        block = ir.GetInsertBlock();
        if (!indices) indices = reserve(lowering.type(Kind::Int, true));
        ir.CreateStore(get(node.operands[0], Kind::Int, true), indices, true);
    }
    records[id] = lowering.loadRecords(addressOf(node), indices);
}

// Each word of a variable in memory has a row.
void ShaderEmitter::emitLocal(uint32_t id) {
    const Node& node = routine.nodes[id];
    const auto& [offset, value, mask] = node.operands;
    llvm::Type* type = lowering.type(Kind::Float, true);
    const llvm::Align alignment(4);
    llvm::Value* first = rowAddress({Place::Scratch, plan.firstLocalRow + node.immediate});
    const auto rowsOn = [&](llvm::Value* rows) {
        return ir.CreateMul(rows, llvm::ConstantInt::get(rows->getType(), batchLanes));
    };

    if (node.op == Op::ClearLocal) {
        llvm::BasicBlock *before = ir.GetInsertBlock(), *body = newBlock(), *after = newBlock();
        ir.CreateBr(body);
        enter(body);
        llvm::PHINode* row = ir.CreatePHI(ir.getInt32Ty(), 2);
        ir.CreateAlignedStore(llvm::Constant::getNullValue(type), wordAt(first, rowsOn(row)), alignment);
        llvm::Value* next = ir.CreateAdd(row, ir.getInt32(1));
        row->addIncoming(ir.getInt32(0), before);
        row->addIncoming(next, body);
        ir.CreateCondBr(ir.CreateICmpULT(next, ir.getInt32(offset.word)), body, after);
        return enter(after);
    }

    const bool isScattered = offset.level() == Level::Varying;
    llvm::Value* index = rowsOn(get(offset, Kind::Int, isScattered));
    llvm::Value* address = wordAt(first, isScattered ? ir.CreateAdd(index, lowering.laneIndices()) : index);
    const auto read = [&]() -> llvm::Value* {
        if (isScattered) return ir.CreateMaskedGather(type, address, alignment);
        return ir.CreateAlignedLoad(type, address, alignment);
    };
    if (node.op == Op::ReadLocal) return define(id, read());
    llvm::Value* words = get(value, Kind::Float, true);
    if (mask != trueValue) {
        llvm::Value* isActive = lowering.condition(get(mask, Kind::Bool, true));
        words = ir.CreateSelect(isActive, words, read());
    }
    isScattered ? static_cast<llvm::Value*>(ir.CreateMaskedScatter(words, address, alignment))
                : ir.CreateAlignedStore(words, address, alignment);
}

llvm::BasicBlock* ShaderEmitter::blockOf(uint32_t label) {
    llvm::BasicBlock*& block = blocks[label];
    return block ? block : block = newBlock();
}

llvm::PHINode* ShaderEmitter::phiOf(uint32_t id, uint32_t label) {
    if (!computed[id]) {
        llvm::Type* type = lowering.type(plan.nodes[id].kind, routine.nodes[id].level == Level::Varying);
        computed[id] = llvm::IRBuilder<>(blockOf(label)).CreatePHI(type, 2);
    }
    return llvm::cast<llvm::PHINode>(computed[id]);
}

void ShaderEmitter::emitJump(uint32_t id) {
    const Value unless = routine.nodes[id].operands[0];
    const Edge& edge = routine.edges[routine.nodes[id].immediate];
    const bool isCut = plan.nodes[id].isCut, isMasked = unless.level() == Level::Varying;
    llvm::Value* stays = get(unless, Kind::Bool, isMasked);

    // The moves happen at once, so all are read before any is written.
    std::vector<std::pair<uint32_t, llvm::Value*>> inRows, inRegisters;
    for (const auto& [phi, value] : edge.moves) {
        if (!plan.nodes[phi].isLive) continue;
        const bool isWide = routine.nodes[phi].level == Level::Varying;
        (isCut && isWide ? inRows : inRegisters).emplace_back(phi, get(value, plan.nodes[phi].kind, isWide));
    }
    for (const auto& [phi, value] : inRows) store(value, plan.nodes[phi].home);
    if (isCut)
        endPhase(isMasked ? &stays : nullptr);
    else if (isMasked)
        stays = withinCount(stays);
    if (edge.label < id) pollWatchdog();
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

void ShaderEmitter::pollWatchdog() {
    llvm::BasicBlock *poll = newBlock(), *abandon = newBlock(), *goOn = newBlock();
    llvm::MDNode* rarely = llvm::MDBuilder(ir.getContext()).createBranchWeights(1, iterationsPerPoll);
    llvm::Value* left = ir.CreateSub(ir.CreateLoad(ir.getInt32Ty(), countdown), ir.getInt32(1));
    ir.CreateStore(left, countdown);
    ir.CreateCondBr(ir.CreateIsNull(left), poll, goOn, rarely);

    enter(poll);
    ir.CreateStore(ir.getInt32(iterationsPerPoll), countdown);
    const llvm::FunctionCallee watchdog =
        function.getParent()->getOrInsertFunction(watchdogSymbol, ir.getInt8Ty(), ir.getPtrTy(), ir.getFloatTy());
    llvm::Value* isOverdue =
        ir.CreateCall(watchdog, {started, field(ir.getFloatTy(), offsetof(Invocation, timeLimit))});
    ir.CreateCondBr(ir.CreateTrunc(isOverdue, ir.getInt1Ty()), abandon, goOn, rarely);

    enter(abandon);
    ir.CreateRet(ir.getInt8(0));
    enter(goOn);
}

llvm::Function& addFunction(llvm::Module& module, const char* name, llvm::Type* result) {
    auto* type = llvm::FunctionType::get(result, {llvm::PointerType::get(module.getContext(), 0)}, false);
    llvm::Function& function = *llvm::Function::Create(type, llvm::GlobalValue::ExternalLinkage, name, module);
    function.setDoesNotThrow();
    function.addFnAttr("prefer-vector-width", "512");
    function.addFnAttr("min-legal-vector-width", "512");
    llvm::BasicBlock::Create(module.getContext(), "", &function);
    return function;
}

int vectorWidth(const Plan&, Isa isa) {
    if (const char* forced = std::getenv("JITW")) return laneCount(isa) * std::atoi(forced);
    return laneCount(isa);
}

}  // namespace

void emitShader(llvm::Module& module, const char* name, const Plan& plan, Isa isa) {
    llvm::Function& function = addFunction(module, name, llvm::Type::getInt8Ty(module.getContext()));
    ShaderEmitter(function, plan, isa, vectorWidth(plan, isa)).run();
}

void emitDeriveUniforms(llvm::Module& module, const char* name, std::span<const Plan> plans, Isa isa) {
    llvm::Function& function = addFunction(module, name, llvm::Type::getVoidTy(module.getContext()));
    for (const Plan& plan : plans) DeriveEmitter(function, plan, isa).run();
    llvm::IRBuilder<>(&function.back()).CreateRetVoid();
}

}  // namespace lanegl::jit
