#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <utility>

namespace lanegl {

// How much the buffers and images of one share group may hold together.
class MemoryBudget {
public:
    // By default, half of usableMemory().
    MemoryBudget();
    explicit MemoryBudget(size_t limit) : limit(limit) {}

    // Called before a refusal, to free what only pending work holds.
    void onShortage(std::function<void()> function) { reclaim = std::move(function); }

    // Throws std::bad_alloc, and takes nothing, if the bytes do not fit.
    void take(size_t bytes);
    void giveBack(size_t bytes) { used -= bytes; }
    size_t inUse() const { return used; }

private:
    bool tryToTake(size_t bytes);

    size_t limit;
    std::function<void()> reclaim;
    std::atomic<size_t> used = 0;
};

// What new memory holds. ToBeWritten is whatever the process left there: whoever asks for it writes every byte of the
// buffer, or every texel of the image, before any object refers to it.
enum class Contents { Zeros, ToBeWritten };

// Bytes on a cache line boundary, with `padding` zeros on either side for whole-vector loads.
class Memory {
public:
    static constexpr size_t padding = 64;

    // Throws std::bad_alloc. Pages cost nothing until they are touched. Without a budget, nothing is counted.
    Memory(size_t bytes, std::shared_ptr<MemoryBudget> budget, Contents contents = Contents::Zeros);
    ~Memory();
    Memory(const Memory&) = delete;
    Memory& operator=(const Memory&) = delete;

    std::byte* data() const { return start; }
    size_t size() const { return bytes; }

private:
    std::shared_ptr<MemoryBudget> budget;
    size_t bytes;
    void* allocation = nullptr;
    std::byte* start = nullptr;
};

}  // namespace lanegl
