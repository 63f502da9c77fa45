#include "storage/memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <new>

#include "kernels/batch.hpp"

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

MemoryBudget::MemoryBudget() : limit(size_t(sysconf(_SC_PHYS_PAGES)) * size_t(sysconf(_SC_PAGESIZE)) / 2) {}

void MemoryBudget::take(size_t bytes) {
    size_t before = used;
    do {
        if (bytes > limit - before) throw std::bad_alloc();
    } while (!used.compare_exchange_weak(before, before + bytes));
}

Memory::Memory(size_t bytes, std::shared_ptr<MemoryBudget> owner) : budget(std::move(owner)), bytes(bytes) {
    if (bytes > PTRDIFF_MAX) throw std::bad_alloc();
    if (budget) budget->take(bytes);
    allocation = std::calloc(bytes + 3 * padding, 1);
    if (!allocation) {
        if (budget) budget->giveBack(bytes);
        throw std::bad_alloc();
    }
    start = reinterpret_cast<std::byte*>(roundUp(uintptr_t(allocation), padding)) + padding;
    preferHugePages(start, bytes);
}

Memory::~Memory() {
    std::free(allocation);
    if (budget) budget->giveBack(bytes);
}

}  // namespace lanegl
