#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <cassert>
#include <mutex>

#include "shader/jit/emit.hpp"
#include "shader/jit/object_code.hpp"
#include "shader/jit/translate.hpp"

namespace lanegl::jit {
namespace {

const char* processorName(Isa isa) {
    switch (isa) {
        case Isa::Sse42: return "x86-64-v2";
        case Isa::Avx2: return "x86-64-v3";
        case Isa::Avx512: return "x86-64-v4";
        default: return "generic";
    }
}

void initializeLlvm() {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    // Addresses are already in their cheapest form, and CodeGenPrepare would join the blocks that were kept short.
    const char* arguments[] = {"lanegl", "-disable-lsr", "-disable-cgp"};
    llvm::cl::ParseCommandLineOptions(std::size(arguments), arguments);
}

std::unique_ptr<llvm::TargetMachine> makeTargetMachine(Isa isa) {
    static std::once_flag once;
    std::call_once(once, initializeLlvm);
    llvm::Triple triple(isa == Isa::Neon ? "aarch64-unknown-linux-gnu" : "x86_64-unknown-linux-gnu");
    std::string error;
    const llvm::Target* target = llvm::TargetRegistry::lookupTarget("", triple, error);
    llvm::TargetOptions options;
    options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
#if LLVM_VERSION_MAJOR >= 21
    const llvm::Triple& name = triple;
#else
    const std::string& name = triple.str();
#endif
    return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(
        name, processorName(isa), "", options, llvm::Reloc::PIC_, llvm::CodeModel::Small, llvm::CodeGenOptLevel::Less));
}

}  // namespace

// The routines are already folded and free of repeated and dead code, so the module goes straight to code generation.
ObjectCode compileProgram(const LinkedProgram& program, Isa isa) {
    const auto vertex = translate(program, Stage::Vertex), fragment = translate(program, Stage::Fragment);
    std::vector<Plan> plans;
    plans.push_back(makePlan(*vertex, program.interface.uniformWords));
    plans.push_back(makePlan(*fragment, plans[0].endOfDerivedWords));

    const auto machine = makeTargetMachine(isa);
    llvm::LLVMContext context;
    context.setDiscardValueNames(true);
    llvm::Module module("", context);
    module.setDataLayout(machine->createDataLayout());
    emitDeriveUniforms(module, deriveSymbol, plans, isa);
    emitShader(module, vertexSymbol, plans[0], isa);
    emitShader(module, fragmentSymbol, plans[1], isa);
    assert(!llvm::verifyModule(module, &llvm::errs()));

    llvm::SmallVector<char, 0> elf;
    llvm::raw_svector_ostream stream(elf);
    llvm::legacy::PassManager passes;
    machine->addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::ObjectFile);
    passes.run(module);
    return {.elf = {elf.begin(), elf.end()},
            .derivedWords = std::max(plans[1].endOfDerivedWords - program.interface.uniformWords, recordPadding),
            .scratchBytes = std::max(plans[0].scratchRows, plans[1].scratchRows) * sizeof(Row)};
}

}  // namespace lanegl::jit
