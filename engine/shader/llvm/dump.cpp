#include "shader/llvm/dump.hpp"

#include <llvm/ADT/SmallString.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <atomic>
#include <cstdio>
#include <filesystem>
#include <fstream>

#include "shader/ir/print.hpp"

namespace lanegl::jit {
namespace {

void writeFile(const std::string& path, std::string_view text) {
    if (!(std::ofstream(path) << text << std::flush))
        std::fprintf(stderr, "LaneGL: LANEGL_SHADER_DUMP is set, but %s cannot be written\n", path.c_str());
}

}  // namespace

void dump(const std::string& folder, std::span<const Plan> plans, std::span<const char* const> titles,
          const llvm::Module& module, llvm::TargetMachine& machine) {
    static std::atomic<int> programs = 0;
    const std::string stem = folder + "/program_" + std::to_string(++programs);
    std::error_code toldBelow;
    std::filesystem::create_directories(folder, toldBelow);

    std::string routines;
    for (size_t i = 0; i < plans.size(); ++i) routines += std::string("; ") + titles[i] + "\n" + print(plans[i]) + "\n";
    writeFile(stem + ".ir", routines);

    llvm::SmallString<0> text;
    llvm::raw_svector_ostream stream(text);
    module.print(stream, nullptr);
    writeFile(stem + ".ll", text.str());

    text.clear();
    {
        // Generating code changes a module.
        const std::unique_ptr<llvm::Module> copy = llvm::CloneModule(module);
        llvm::legacy::PassManager passes;
        machine.addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::AssemblyFile);
        passes.run(*copy);
    }
    writeFile(stem + ".s", text.str());
}

}  // namespace lanegl::jit
