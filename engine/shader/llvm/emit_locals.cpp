// Variables that live in scratch memory, and the vertices that a geometry shader emits.
#include <llvm/IR/MDBuilder.h>

#include "shader/llvm/shader_emitter.hpp"

namespace lanegl::jit {

// The offset is in rows. One that varies gives each lane an address of its own.
llvm::Value* ShaderEmitter::indexedAddress(Place first, llvm::Value* offset) {
    llvm::Value* index = ir.CreateMul(offset, llvm::ConstantInt::get(offset->getType(), batchLanes));
    if (index->getType()->isVectorTy()) index = ir.CreateAdd(index, lowering.laneIndices());
    return wordAt(rowAddress(first), index);
}

// Each word of a variable in memory has a row.
llvm::Value* ShaderEmitter::localAddress(int word, llvm::Value* offset) {
    return indexedAddress({Place::Scratch, plan.firstLocalRow + word}, offset);
}

llvm::Value* ShaderEmitter::localAddress(const Node& node) {
    const IrValue offset = node.operands[0];
    return localAddress(node.immediate, get(offset, Kind::Int, offset.uniformity() == Uniformity::Varying));
}

void ShaderEmitter::writeLocal(llvm::Value* address, llvm::Value* words, IrValue mask) {
    if (mask != trueValue) {
        llvm::Value* isActive = lowering.condition(get(mask, Kind::Bool, true));
        words = ir.CreateSelect(isActive, words, readWords(address, words->getType()));
    }
    ir.CreateAlignedStore(words, address, llvm::Align(4));
}

void ShaderEmitter::emitWrite(const Node& node) {
    const auto& [offset, word, mask] = node.operands;
    llvm::Value* words = get(word, Kind::Float, true);
    if (offset.uniformity() != Uniformity::Varying) return writeLocal(localAddress(node), words, mask);
    llvm::Value* unread = lowering.constant(unreadRow - plan.firstLocalRow - node.immediate, Kind::Int, true);
    llvm::Value* isActive = lowering.condition(get(mask, Kind::Bool, true));
    llvm::Value* offsets = ir.CreateSelect(isActive, get(offset, Kind::Int, true), unread);
    ir.CreateMaskedScatter(words, localAddress(node.immediate, offsets), llvm::Align(4));
}

void ShaderEmitter::emitOutputWrite(const Node& node) {
    const auto& [offset, word, mask] = node.operands;
    const bool isScattered = offset.uniformity() == Uniformity::Varying;
    llvm::Value* words = get(word, Kind::Float, true);
    llvm::Value* address = indexedAddress({Place::Outputs, node.immediate}, get(offset, Kind::Int, isScattered));
    if (isScattered)
        ir.CreateMaskedScatter(words, address, llvm::Align(4));
    else
        writeLocal(address, words, mask);
}

// Each vector has its own count.
llvm::Value* ShaderEmitter::clearedWordsOf(const Node& begin) {
    const int word = begin.immediate + roundUp(int(begin.operands[0].word), wordsClearedAtOnce);
    return rowAddress({Place::Scratch, plan.firstLocalRow + word});
}

void ShaderEmitter::emitBegin(const Node& node) {
    const int length = int(node.operands[0].word);
    if (!plan.clearsLazily) return emitFill(node.immediate, length, allZeros, trueValue);
    ir.CreateStore(ir.getInt32(0), clearedWordsOf(node));
    pollWatchdog(length);
}

// Inactive lanes count too, so that no lane ever reads what an earlier batch left.
void ShaderEmitter::emitReach(const Node& node) {
    const Node& begin = routine.nodes[node.operands[1].word];
    const bool isWide = node.operands[0].uniformity() == Uniformity::Varying;
    llvm::Value *offset = get(node.operands[0], Kind::Int, isWide), *counter = clearedWordsOf(begin);
    llvm::BasicBlock *test = newBlock(), *clear = newBlock(), *after = newBlock();
    ir.CreateBr(test);
    enter(test);
    llvm::Value* cleared = ir.CreateLoad(ir.getInt32Ty(), counter);
    llvm::Value* largest = lowering.convert(ir.CreateSub(cleared, ir.getInt32(node.immediate)), Kind::Int, isWide);
    llvm::Value* isPast = ir.CreateICmpSGT(offset, largest);
    ir.CreateCondBr(isWide ? ir.CreateOrReduce(isPast) : isPast, clear, after,
                    llvm::MDBuilder(ir.getContext()).createBranchWeights(1, 4));
    enter(clear);
    for (int word = 0; word < wordsClearedAtOnce; ++word)
        writeLocal(localAddress(begin.immediate + word, cleared), get(constant(0), Kind::Float, true), trueValue);
    ir.CreateStore(ir.CreateAdd(cleared, ir.getInt32(wordsClearedAtOnce)), counter);
    ir.CreateBr(test);
    enter(after);
}

void ShaderEmitter::emitFill(int first, int length, int source, IrValue mask) {
    llvm::BasicBlock *before = ir.GetInsertBlock(), *body = newBlock(), *after = newBlock();
    ir.CreateBr(body);
    enter(body);
    llvm::PHINode* offset = ir.CreatePHI(ir.getInt32Ty(), 2);
    llvm::Value* words = get(constant(0), Kind::Float, true);
    if (source != allZeros) words = readWords(localAddress(source, offset), words->getType());
    writeLocal(localAddress(first, offset), words, mask);
    llvm::Value* next = ir.CreateAdd(offset, ir.getInt32(1));
    offset->addIncoming(ir.getInt32(0), before);
    offset->addIncoming(next, body);
    ir.CreateCondBr(ir.CreateICmpULT(next, ir.getInt32(length)), body, after);
    enter(after);
    pollWatchdog(length);
}

}  // namespace lanegl::jit
