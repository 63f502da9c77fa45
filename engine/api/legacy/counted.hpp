// Containers that a program can make as large as it likes, and which therefore count against the process's budget.
#pragma once

#include <memory>
#include <vector>

#include "platform/budget.hpp"

namespace lanegl::legacy {

template <class T>
struct CountingAllocator {
    using value_type = T;

    CountingAllocator() = default;
    template <class Other>
    CountingAllocator(const CountingAllocator<Other>&) {}

    T* allocate(size_t count) {
        MemoryBudget::ofProcess().take(count * sizeof(T));
        try {
            return std::allocator<T>().allocate(count);
        } catch (...) {
            MemoryBudget::ofProcess().giveBack(count * sizeof(T));
            throw;
        }
    }
    void deallocate(T* elements, size_t count) {
        std::allocator<T>().deallocate(elements, count);
        MemoryBudget::ofProcess().giveBack(count * sizeof(T));
    }

    bool operator==(const CountingAllocator&) const = default;
};

template <class T>
using CountedVector = std::vector<T, CountingAllocator<T>>;

}  // namespace lanegl::legacy
