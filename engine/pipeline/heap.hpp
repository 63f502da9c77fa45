#pragma once

#include <algorithm>
#include <atomic>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "kernels/batch.hpp"
#include "storage/memory.hpp"

namespace lanegl {

// The memory that carries vertices and primitives from the geometry stage to the tiles. No task starts once it
// is full, so it needs room past that point for one task on each worker; untouched pages cost nothing.
class Heap {
public:
    // Each time it fills, tiles are stored and loaded again. Half of this was up to a tenth slower.
    static constexpr size_t fullAt = 48 << 20;
    // A task of the largest vertices, with every triangle clipped to nine corners, takes 33 MiB. The ends of
    // stretches that it passes over can waste as much again.
    static constexpr size_t mostForOneTask = 68 << 20;
    // Offsets are 32 bits.
    static constexpr int mostWorkers = (UINT32_MAX - fullAt) / mostForOneTask;

    explicit Heap(int workers) : memory(fullAt + workers * mostForOneTask, nullptr) {}

    std::byte* at(uint32_t offset) const { return memory.data() + offset; }
    template <class T>
    T* as(uint32_t offset) const {
        return reinterpret_cast<T*>(at(offset));
    }

    bool isFull() const {
        return used.load(std::memory_order_relaxed) + charged.load(std::memory_order_relaxed) >= fullAt;
    }
    void clear() {
        used = zeroBytes;
        charged = 0;
    }

    // Counts memory that lies elsewhere, but is freed at the same time.
    void charge(size_t bytes) { charged.fetch_add(bytes, std::memory_order_relaxed); }

    uint32_t take(size_t bytes) {
        const size_t offset = used.fetch_add(bytes, std::memory_order_relaxed);
        assert(offset + bytes <= memory.size());
        return uint32_t(offset);
    }

private:
    // The primitive at offset 0, and its vertices, read as zeros.
    static constexpr size_t zeroBytes = 1024;

    Memory memory;
    std::atomic<size_t> used = zeroBytes, charged = 0;
};

// One worker's current stretch of the heap.
class HeapCursor {
public:
    explicit HeapCursor(Heap& heap) : heap(heap) {}

    uint32_t take(size_t bytes) {
        bytes = roundUp(bytes, 64);
        if (bytes > end - next) {
            const size_t stretch = std::max(bytes, leastStretch);
            const uint32_t start = heap.take(stretch);
            if (start != end) next = start;
            end = start + uint32_t(stretch);
        }
        next += uint32_t(bytes);
        return next - uint32_t(bytes);
    }

    // Where the next call will start, unless it needs a new stretch.
    uint32_t upcoming() const { return next; }

    // Frees what the latest call took.
    void giveBack(uint32_t offset) { next = offset; }
    void forget() { next = end = uncharged = 0; }

    // In lumps, since an atomic write waits for every store before it.
    void charge(size_t bytes) {
        uncharged += bytes;
        if (uncharged >= leastStretch) heap.charge(std::exchange(uncharged, 0));
    }

private:
    static constexpr size_t leastStretch = 512 << 10;

    Heap& heap;
    uint32_t next = 0, end = 0;
    size_t uncharged = 0;
};

}  // namespace lanegl
