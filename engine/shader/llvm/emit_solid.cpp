// The test before a solid stretch, and the copies after it.
#include "shader/llvm/shader_emitter.hpp"

namespace lanegl::jit {

llvm::Value* ShaderEmitter::wordOfRow(Place place, llvm::Value* index) {
    return wordAt(at(areas[place.area], place.row * sizeof(Row)), index);
}

// The body gets the first lane of each vector of a full batch, and says whether to go on. Returns whether it always
// did.
llvm::Value* ShaderEmitter::forEachVector(const std::function<llvm::Value*(llvm::Value* first)>& body) {
    llvm::BasicBlock *before = ir.GetInsertBlock(), *loop = newBlock(), *after = newBlock();
    ir.CreateBr(loop);
    enter(loop);
    llvm::PHINode* first = ir.CreatePHI(ir.getInt32Ty(), 2);
    llvm::Value *goesOn = body(first), *next = ir.CreateAdd(first, ir.getInt32(width));
    first->addIncoming(ir.getInt32(0), before);
    first->addIncoming(next, ir.GetInsertBlock());
    ir.CreateCondBr(ir.CreateAnd(goesOn, ir.CreateICmpULT(next, ir.getInt32(batchLanes))), loop, after);
    enter(after);
    return goesOn;
}

void ShaderEmitter::beginSolidStretch(const SolidStretch& next) {
    // The two ends of each row settle it for nearly every batch that is not solid.
    llvm::Value* endsDiffer = ir.CreateXor(count, ir.getInt32(batchLanes));
    std::vector<llvm::Value*> firstWords;
    for (const Place row : next.reads) {
        const auto wordIn = [&](int index) {
            return ir.CreateLoad(ir.getInt32Ty(), wordOfRow(row, ir.getInt32(index)));
        };
        endsDiffer = ir.CreateOr(endsDiffer, ir.CreateXor(firstWords.emplace_back(wordIn(0)), wordIn(batchLanes - 1)));
    }
    llvm::BasicBlock *before = ir.GetInsertBlock(), *look = newBlock(), *after = newBlock();
    ir.CreateCondBr(ir.CreateIsNull(endsDiffer), look, after);

    enter(look);
    for (llvm::Value*& word : firstWords) word = ir.CreateVectorSplat(width, word);
    llvm::Type* words = lowering.type(Kind::Int, true);
    llvm::Value* areAlike = forEachVector([&](llvm::Value* first) {
        llvm::Value* differences = llvm::Constant::getNullValue(words);
        for (size_t i = 0; i < next.reads.size(); ++i) {
            llvm::Value* vector = ir.CreateAlignedLoad(words, wordOfRow(next.reads[i], first), vectorAlignment());
            differences = ir.CreateOr(differences, ir.CreateXor(vector, firstWords[i]));
        }
        return ir.CreateNot(
            lowering.holdsInAnyLane(lowering.convert(ir.CreateIsNotNull(differences), Kind::Bool, true)));
    });
    llvm::BasicBlock* looked = ir.GetInsertBlock();
    ir.CreateBr(after);

    enter(after);
    llvm::PHINode* outcome = ir.CreatePHI(ir.getInt1Ty(), 2);
    outcome->addIncoming(ir.getFalse(), before);
    outcome->addIncoming(areAlike, looked);
    stretch = &next;
    isSolid = outcome;
    lanesOfPhase = ir.CreateSelect(isSolid, ir.getInt32(width), count);
}

void ShaderEmitter::endSolidStretch() {
    llvm::BasicBlock *copy = newBlock(), *after = newBlock();
    ir.CreateCondBr(isSolid, copy, after);
    enter(copy);
    std::vector<llvm::Value*> vectors;
    vectors.reserve(stretch->writes.size());
    for (const Place row : stretch->writes)
        vectors.push_back(
            ir.CreateAlignedLoad(lowering.type(Kind::Int, true), wordOfRow(row, ir.getInt32(0)), vectorAlignment()));
    forEachVector([&](llvm::Value* first) {
        for (size_t i = 0; i < vectors.size(); ++i)
            ir.CreateAlignedStore(vectors[i], wordOfRow(stretch->writes[i], first), vectorAlignment());
        return ir.getTrue();
    });
    ir.CreateBr(after);
    enter(after);
    stretch = nullptr;
    lanesOfPhase = count;
}

}  // namespace lanegl::jit
