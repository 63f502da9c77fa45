#include "pipeline/geometry/heap.hpp"

#include <algorithm>

#include "kernels/batch.hpp"
#include "platform/virtual_memory.hpp"

namespace lanegl {
namespace {

constexpr size_t leastRoundBytes = 32 << 20, mostRoundBytes = 80 << 20;

// A task of the largest vertices, with every triangle clipped to 17 corners, takes 57 MiB. The ends of stretches that
// it passes over can waste as much again.
constexpr size_t mostForOneTask = 116 << 20;

// About what an ordinary task takes. Each thread adds one share to a round, two for working ahead, and one for the task
// that it has begun when the heap fills.
size_t sharesOf(int threads) { return std::min(size_t(threads) << 20, size_t(768) << 20); }

}  // namespace

Heap::Heap(int threads)
    : bytesForThreads(sharesOf(threads)),
      mostAhead(std::min(2 * bytesForThreads, MemoryBudget::ofCaches().size() / 4)),
      sharedBlocks((mostRoundBytes + 4 * bytesForThreads) / blockBytes) {}

// After each round, tiles are stored and loaded again. This keeps that to a small part of the traffic, unless the
// process is too short of memory.
size_t Heap::roundBytesFor(size_t targetBytes) const {
    return std::min(std::clamp(5 * targetBytes, leastRoundBytes, mostRoundBytes) + bytesForThreads,
                    MemoryBudget::ofCaches().size() / 2);
}

void Heap::mapMemory() {
    const std::scoped_lock lock(mutex);
    holders.resize(sharedBlocks + mostForOneTask / blockBytes);
    memory.emplace(holders.size() * blockBytes, nullptr);
    // The start has small pages, or a context that draws one triangle could hold a huge one.
    preferHugePages(at(0), 2 * hugePageBytes, false);
    preferHugePages(at(hugePageBytes), memory->size() - hugePageBytes, true);
}

size_t Heap::bytesTouched() const {
    const size_t bytes = blocksTouched * blockBytes;
    return bytes > hugePageBytes ? bytes + hugePageBytes : bytes;
}

void Heap::Lease::becomeOldest() {
    if (isOldest()) return;
    const std::scoped_lock lock(heap.mutex);
    heap.bytesAhead -= bytes;
    belongsToOldest = true;
}

void Heap::Lease::count(size_t more) {
    bytes += more;
    if (!isOldest()) heap.bytesAhead += more;
}

void Heap::Lease::countElsewhere(size_t more) {
    const std::scoped_lock lock(heap.mutex);
    count(more);
}

std::optional<uint32_t> Heap::Lease::take(size_t wanted, bool isFirstTask) {
    const size_t blocks = divideRoundingUp(wanted, blockBytes);
    const std::scoped_lock lock(heap.mutex);
    const auto begin = heap.holders.begin();
    const auto end = isFirstTask && isOldest() ? heap.holders.end() : begin + ptrdiff_t(heap.sharedBlocks);
    const auto found = std::search_n(std::min(begin + ptrdiff_t(heap.lowestFree), end), end, blocks, nullptr);
    if (found == end) return std::nullopt;

    std::fill_n(found, blocks, this);
    const size_t first = found - begin;
    heap.lowestFree = std::find(begin + ptrdiff_t(heap.lowestFree), end, nullptr) - begin;
    firstBlock = std::min(firstBlock, first);
    endBlock = std::max(endBlock, first + blocks);
    if (endBlock > heap.blocksTouched) heap.blocksTouched = endBlock;
    count(blocks * blockBytes);
    return uint32_t(first * blockBytes);
}

void Heap::Lease::release() {
    if (bytes == 0) return;
    const std::scoped_lock lock(heap.mutex);
    for (size_t block = firstBlock; block < endBlock; ++block)
        if (heap.holders[block] == this) heap.holders[block] = nullptr;
    heap.lowestFree = std::min(heap.lowestFree, firstBlock);
    if (!isOldest()) heap.bytesAhead -= bytes;
    bytes = endBlock = 0;
    firstBlock = SIZE_MAX;
}

}  // namespace lanegl
