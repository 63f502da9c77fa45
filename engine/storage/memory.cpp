#include "storage/memory.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

#include "kernels/batch.hpp"
#include "tasks/allowance.hpp"

namespace lanegl {
namespace {

constexpr int hugePageBytes = 2 << 20;

// Rendering touches large allocations all over, so they are worth the larger reach of the TLB.
void preferHugePages(std::byte* start, size_t bytes) {
    const uintptr_t first = roundUp(uintptr_t(start), hugePageBytes);
    const uintptr_t last = (uintptr_t(start) + bytes) / hugePageBytes * hugePageBytes;
    if (first < last) madvise(reinterpret_cast<void*>(first), last - first, MADV_HUGEPAGE);
}

}  // namespace

MemoryBudget::MemoryBudget() : limit(usableMemory() / 2) {}

bool MemoryBudget::tryToTake(size_t bytes) {
    size_t before = used;
    do {
        if (bytes > limit - before) return false;
    } while (!used.compare_exchange_weak(before, before + bytes));
    return true;
}

void MemoryBudget::take(size_t bytes) {
    if (tryToTake(bytes)) return;
    if (reclaim && bytes <= limit) reclaim();
    if (!tryToTake(bytes)) throw std::bad_alloc();
}

Memory::Memory(size_t bytes, std::shared_ptr<MemoryBudget> owner, Contents contents)
    : budget(std::move(owner)), bytes(bytes) {
    if (bytes > PTRDIFF_MAX) throw std::bad_alloc();
    if (budget) budget->take(bytes);
    const size_t padded = bytes + 3 * padding;
    allocation = contents == Contents::Zeros ? std::calloc(padded, 1) : std::malloc(padded);
    if (!allocation) {
        if (budget) budget->giveBack(bytes);
        throw std::bad_alloc();
    }
    start = reinterpret_cast<std::byte*>(roundUp(uintptr_t(allocation), padding)) + padding;
    preferHugePages(start, bytes);
    if (contents == Contents::Zeros) return;
    std::memset(start - padding, 0, padding);
    std::memset(start + bytes, 0, padding);
}

Memory::~Memory() {
    std::free(allocation);
    if (budget) budget->giveBack(bytes);
}

}  // namespace lanegl
