#include <llvm/ExecutionEngine/RuntimeDyld.h>
#include <llvm/Object/SymbolSize.h>
#include <llvm/Support/Memory.h>
#include <llvm/Support/Process.h>

#include <atomic>
#include <cstdlib>

#include "platform/perf_map.hpp"
#include "platform/virtual_memory.hpp"
#include "shader/llvm/lane_packer.hpp"
#include "shader/llvm/object_code.hpp"
#include "shader/llvm/watchdog.hpp"

namespace lanegl::jit {
namespace {

using llvm::sys::Memory;

std::atomic<bool> isKnownToBeAllowed = false;

// Puts all sections in one mapping, where they can reach each other by short offsets. None is written after loading.
class Mapping : public llvm::RuntimeDyld::MemoryManager {
public:
    explicit Mapping(size_t bytes) {
        std::error_code error;
        block = std::make_shared<llvm::sys::OwningMemoryBlock>(
            Memory::allocateMappedMemory(bytes, nullptr, Memory::MF_READ | Memory::MF_WRITE, error));
        if (error) throw std::bad_alloc();
    }

    std::shared_ptr<llvm::sys::OwningMemoryBlock> block;

    // This also clears the instruction cache.
    std::error_code makeExecutable() {
        const std::error_code error =
            Memory::protectMappedMemory(block->getMemoryBlock(), Memory::MF_READ | Memory::MF_EXEC);
        isKnownToBeAllowed = !error;
        return error;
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
    bool finalizeMemory(std::string*) override { return false; }

private:
    size_t used = 0;
};

class Imports : public llvm::LegacyJITSymbolResolver {
    llvm::JITSymbol findSymbolInLogicalDylib(const std::string&) override { return nullptr; }
    llvm::JITSymbol findSymbol(const std::string& name) override {
        const auto symbol = [](auto* function) {
            return llvm::JITSymbol(reinterpret_cast<uintptr_t>(function), llvm::JITSymbolFlags::Exported);
        };
        if (name == watchdogSymbol) return symbol(&isOverdue);
        if (name == packSymbol) return symbol(&packLanes);
        if (name == unpackSymbol) return symbol(&unpackLanes);
        return nullptr;
    }
};

void nameForPerf(const llvm::object::ObjectFile& file, const llvm::RuntimeDyld& linker) {
    static std::atomic<int> programs = 0;
    const int number = ++programs;
    for (const auto& [symbol, bytes] : llvm::object::computeSymbolSizes(file)) {
        const std::string name = llvm::cantFail(symbol.getName()).str();
        if (!bytes || !name.starts_with("lanegl_")) continue;
        addToPerfMap(linker.getSymbol(name).getAddress(), bytes, name + "_" + std::to_string(number));
    }
}

}  // namespace

// The linker adds less for a relocation than the file spends on it.
size_t ObjectCode::bytesOnceLoaded() const {
    return llvm::alignTo(2 * elf.size(), llvm::sys::Process::getPageSizeEstimate());
}

bool isExecutableMemoryForbidden() {
    if (isKnownToBeAllowed) return false;
    const std::error_code error = Mapping(1).makeExecutable();
    return error && error != std::errc::not_enough_memory;
}

LoadedCode load(const ObjectCode& object) {
    requireAddressSpace((8 << 20) + 8 * object.elf.size());  // LLVM does not survive a failed allocation
    const auto file = llvm::cantFail(llvm::object::ObjectFile::createObjectFile({object.elf, "shader"}));
    Mapping mapping(object.bytesOnceLoaded());
    Imports imports;
    llvm::RuntimeDyld linker(mapping, imports);
    linker.loadObject(*file);
    linker.resolveRelocations();
    if (linker.hasError()) llvm::report_fatal_error(linker.getErrorString());
    if (mapping.makeExecutable()) throw std::bad_alloc();
    if (const char* wanted = std::getenv("LANEGL_PERF_MAP"); wanted && std::string_view(wanted) == "1")
        nameForPerf(*file, linker);

    const auto address = [&](const char* name) { return linker.getSymbol(name).getAddress(); };
    const auto shader = [&](const char* name) {
        return ShaderFunction{reinterpret_cast<decltype(ShaderFunction::entry)>(address(name)), object.stackBytes,
                              object.scratchBytes};
    };
    return {{.deriveUniforms = {reinterpret_cast<decltype(DeriveFunction::entry)>(address(deriveSymbol)),
                                object.derivesOnLargeStack},
             .vertex = shader(vertexSymbol),
             .fragment = shader(fragmentSymbol),
             .derivedWords = object.derivedWords,
             .scratchBytes = object.scratchBytes + object.stackBytes,
             .prepass = shader(prepassSymbol),
             .prepassLayout = object.prepassLayout,
             .vertexLoopsDiverge = object.vertexLoopsDiverge,
             .vertexSamplesTextures = object.vertexSamplesTextures,
             .readsFragCoordZw = object.readsFragCoordZw,
             .geometry = shader(geometrySymbol)},
            mapping.block};
}

}  // namespace lanegl::jit
