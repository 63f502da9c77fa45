#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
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
#include <ranges>

#include "platform/float_mode.hpp"
#include "platform/private_files.hpp"
#include "platform/stacks.hpp"
#include "platform/virtual_memory.hpp"
#include "shader/ir/derivative_prepass.hpp"
#include "shader/ir/helper_lanes.hpp"
#include "shader/ir/packing.hpp"
#include "shader/ir/solid_stretches.hpp"
#include "shader/llvm/dump.hpp"
#include "shader/llvm/emit.hpp"
#include "shader/llvm/large_modules.hpp"
#include "shader/llvm/object_code.hpp"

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
    // The machine scheduler takes time, and finds no better order than that of the routine.
    const char* arguments[] = {"lanegl", "-disable-lsr", "-disable-cgp", "-enable-misched=false"};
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

// Asks LLVM to report the frames that are too large for a thread's stack, and makes room for them.
void watchFrames(llvm::Module& module, ObjectCode& object) {
    constexpr size_t largestOnThread = 32 << 10, forCalleesAndSignals = 128 << 10;
    for (llvm::Function& function : module) function.addFnAttr("warn-stack-size", std::to_string(largestOnThread));
    struct Handler : llvm::DiagnosticHandler {
        explicit Handler(ObjectCode& object) : object(object) {}
        bool handleDiagnostics(const llvm::DiagnosticInfo& diagnostic) override {
            const auto* frame = llvm::dyn_cast<llvm::DiagnosticInfoStackSize>(&diagnostic);
            if (!frame) return false;
            const size_t bytes = llvm::alignTo(frame->getStackSize() + forCalleesAndSignals, sizeof(Row));
            if (frame->getFunction().getName() == deriveSymbol)
                object.derivesOnLargeStack = true;
            else
                object.stackBytes = std::max(object.stackBytes, bytes);
            return true;
        }
        ObjectCode& object;
    };
    module.getContext().setDiagnosticHandler(std::make_unique<Handler>(object));
}

// The routines are already folded and free of repeated and dead code, so the module goes straight to code generation.
ObjectCode generate(const ProgramInterface& interface, const TranslatedProgram& program, Isa isa,
                    const std::string& dumpFolder) {
    std::vector<Plan> plans;
    plans.push_back(makePlan(*program.vertex, interface.uniformWords));
    plans.push_back(makePlan(*program.fragment, plans[0].endOfDerivedWords));
    findHelperUses(plans[1]);
    for (Plan& plan : plans) findPackings(plan);
    const std::optional<Prepass> prepass = findPrepass(plans[1], interface);
    findSolidStretches(plans[1]);
    std::vector<const char*> titles = {"vertex shader", "fragment shader"};
    if (prepass) {
        plans.push_back(prepass->plan);
        titles.push_back("derivative pre-pass");
    }
    if (program.geometry) {
        findPackings(plans.emplace_back(makePlan(*program.geometry, plans.back().endOfDerivedWords)));
        titles.push_back("geometry shader");
    }

    // LLVM does not survive a failed allocation.
    constexpr size_t leastBytes = 64 << 20, bytesPerInstruction = 2048;
    requireAddressSpace(leastBytes + bytesPerInstruction * program.size());

    const auto machine = makeTargetMachine(isa);
    llvm::LLVMContext context;
    context.setDiscardValueNames(true);
    llvm::Module module("", context);
    module.setDataLayout(machine->createDataLayout());
    emitDeriveUniforms(module, deriveSymbol, plans, isa);
    emitShader(module, vertexSymbol, plans[0], isa);
    emitShader(module, fragmentSymbol, plans[1], isa);
    if (prepass && !prepass->routine->outputs.empty()) emitShader(module, prepassSymbol, plans[2], isa);
    if (program.geometry) emitShader(module, geometrySymbol, plans.back(), isa);
    assert(!llvm::verifyModule(module, &llvm::errs()));

    ObjectCode object{
        .derivedWords = std::max(plans.back().endOfDerivedWords - interface.uniformWords, recordPadding),
        .scratchBytes = std::ranges::max(plans | std::views::transform(&Plan::scratchRows)) * sizeof(Row),
        .prepassLayout = prepass ? prepass->layout : PrepassLayout{},
        .vertexLoopsDiverge = plans[0].hasDivergentLoops,
        .vertexSamplesTextures =
            !program.vertex->lookups.empty() || (program.geometry && !program.geometry->lookups.empty()),
        .readsFragCoordZw = plans[1].readsInput(fragCoordRow + 2) || plans[1].readsInput(fragCoordRow + 3)};
    watchFrames(module, object);
    if (isTooLargeToOptimize(module, isa)) {
        machine->setOptLevel(llvm::CodeGenOptLevel::None);
        hideConstants(module);
    }
    if (!dumpFolder.empty()) dump(dumpFolder, plans, titles, module, *machine);
    llvm::SmallVector<char, 0> elf;
    llvm::raw_svector_ostream stream(elf);
    llvm::legacy::PassManager passes;
    machine->addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::ObjectFile);
    passes.run(module);
    object.elf.assign(elf.begin(), elf.end());
    return object;
}

}  // namespace

ObjectCode compileProgram(const ProgramInterface& interface, const TranslatedProgram& program, Isa isa,
                          const std::string& dumpFolder) {
    const FloatMode mode;  // for constant folding
    ObjectCode object;
    runOnLargeStack([&] { object = generate(interface, program, isa, dumpFolder); });
    return object;
}

std::string chosenDumpFolder() { return pathInEnvironment("LANEGL_SHADER_DUMP"); }

}  // namespace lanegl::jit
