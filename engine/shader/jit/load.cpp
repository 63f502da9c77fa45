#include <fcntl.h>
#include <llvm/ExecutionEngine/RuntimeDyld.h>
#include <llvm/Object/SymbolSize.h>
#include <llvm/Support/Memory.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "shader/jit/object_code.hpp"
#include "shader/jit/watchdog.hpp"

namespace lanegl::jit {
namespace {

using llvm::sys::Memory;

// Puts all sections in one mapping, where they can reach each other by short offsets. None is written after loading.
class Mapping : public llvm::RuntimeDyld::MemoryManager {
public:
    std::shared_ptr<llvm::sys::OwningMemoryBlock> block;

    bool needsToReserveAllocationSpace() override { return true; }
    void reserveAllocationSpace(uintptr_t code, llvm::Align codeAlignment, uintptr_t constants,
                                llvm::Align constantAlignment, uintptr_t data, llvm::Align dataAlignment) override {
        const size_t slack = 2 * (codeAlignment.value() + constantAlignment.value() + dataAlignment.value());
        std::error_code error;
        block = std::make_shared<llvm::sys::OwningMemoryBlock>(Memory::allocateMappedMemory(
            code + constants + data + slack, nullptr, Memory::MF_READ | Memory::MF_WRITE, error));
    }
    uint8_t* allocateCodeSection(uintptr_t bytes, unsigned alignment, unsigned, llvm::StringRef) override {
        used = llvm::alignTo(used, std::max(alignment, 1U)) + bytes;
        return used > block->allocatedSize() ? nullptr : static_cast<uint8_t*>(block->base()) + used - bytes;
    }
    uint8_t* allocateDataSection(uintptr_t bytes, unsigned alignment, unsigned id, llvm::StringRef name,
                                 bool) override {
        return allocateCodeSection(bytes, alignment, id, name);
    }
    void registerEHFrames(uint8_t*, uint64_t, size_t) override {}
    void deregisterEHFrames() override {}
    // True means failure. This also clears the instruction cache.
    bool finalizeMemory(std::string*) override {
        return bool(Memory::protectMappedMemory(block->getMemoryBlock(), Memory::MF_READ | Memory::MF_EXEC));
    }

private:
    size_t used = 0;
};

class Imports : public llvm::LegacyJITSymbolResolver {
    llvm::JITSymbol findSymbolInLogicalDylib(const std::string&) override { return nullptr; }
    llvm::JITSymbol findSymbol(const std::string& name) override {
        if (name != watchdogSymbol) return nullptr;
        return {reinterpret_cast<uintptr_t>(&isOverdue), llvm::JITSymbolFlags::Exported};
    }
};

void addToPerfMap(const llvm::object::ObjectFile& file, const llvm::RuntimeDyld& linker) {
    static std::atomic<int> programs = 0;
    const int number = ++programs;
    const std::string path = "/tmp/perf-" + std::to_string(getpid()) + ".map";
    const int map = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0600);
    if (map < 0) return;
    for (const auto& [symbol, bytes] : llvm::object::computeSymbolSizes(file)) {
        const std::string name = llvm::cantFail(symbol.getName()).str();
        if (!bytes || !name.starts_with("lanegl_")) continue;
        dprintf(map, "%lx %lx %s_%d\n", linker.getSymbol(name).getAddress(), bytes, name.c_str(), number);
    }
    close(map);
}

}  // namespace

LoadedCode load(const ObjectCode& object) {
    const auto file = llvm::cantFail(llvm::object::ObjectFile::createObjectFile({object.elf, "shader"}));
    Mapping mapping;
    Imports imports;
    llvm::RuntimeDyld linker(mapping, imports);
    linker.loadObject(*file);
    linker.resolveRelocations();
    if (linker.hasError()) llvm::report_fatal_error(linker.getErrorString());
    if (mapping.finalizeMemory(nullptr)) llvm::report_fatal_error("LaneGL: the system refuses to run compiled shaders");
    if (const char* wanted = std::getenv("LANEGL_PERF_MAP"); wanted && std::string_view(wanted) == "1")
        addToPerfMap(*file, linker);

    const auto address = [&](const char* name) { return linker.getSymbol(name).getAddress(); };
    return {{.deriveUniforms = reinterpret_cast<decltype(MachineCode::deriveUniforms)>(address(deriveSymbol)),
             .vertex = reinterpret_cast<ShaderFunction>(address(vertexSymbol)),
             .fragment = reinterpret_cast<ShaderFunction>(address(fragmentSymbol)),
             .derivedWords = object.derivedWords,
             .scratchBytes = object.scratchBytes},
            mapping.block};
}

}  // namespace lanegl::jit
