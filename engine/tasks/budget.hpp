// Counts memory, so that a call is refused before the system runs out.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <utility>

namespace lanegl {

class MemoryBudget {
public:
    // A part of ofProcess(), with no limit of its own.
    MemoryBudget() : MemoryBudget(ofProcess().limit) { whole = &ofProcess(); }
    explicit MemoryBudget(size_t limit) : limit(limit) {}

    // What all contexts share: LANEGL_PROCESS_MEMORY_LIMIT, or half of usableMemory(). Read once.
    // Throws std::runtime_error if the variable makes no sense.
    static MemoryBudget& ofProcess();
    // A quarter as much again, for memory that is only kept to save time.
    static MemoryBudget& ofSpares();

    // Called before a refusal, to free what only pending work holds.
    void onShortage(std::function<void()> function) { reclaim = std::move(function); }

    // Throws std::bad_alloc, and takes nothing, if the bytes do not fit.
    void take(size_t bytes);
    bool tryToTake(size_t bytes);
    void giveBack(size_t bytes);
    size_t size() const { return limit; }
    size_t inUse() const { return used; }

private:
    size_t limit;
    MemoryBudget* whole = nullptr;
    std::function<void()> reclaim;
    std::atomic<size_t> used = 0;
};

// Counts against a budget for as long as it lives, on behalf of memory that ordinary containers hold. Amounts are
// estimates that err on the high side.
class Charge {
public:
    explicit Charge(MemoryBudget& budget) : budget(&budget) {}
    // Throws std::bad_alloc.
    explicit Charge(size_t bytes = 0) : Charge(MemoryBudget::ofProcess()) { raiseTo(bytes); }
    Charge(Charge&& other) noexcept : budget(other.budget), bytes(std::exchange(other.bytes, 0)) {}
    Charge& operator=(Charge&& other) noexcept;
    ~Charge() { release(); }

    // These never lower it. The first throws std::bad_alloc.
    void raiseTo(size_t total);
    bool tryToRaiseTo(size_t total);
    void release();

    size_t size() const { return bytes; }

private:
    MemoryBudget* budget;
    size_t bytes = 0;
};

}  // namespace lanegl
