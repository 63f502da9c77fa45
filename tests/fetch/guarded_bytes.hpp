#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <new>
#include <random>
#include <span>

#include "kernels/batch.hpp"

namespace lanegl::test {

// Random bytes between two pages that fault when touched.
class GuardedBytes {
public:
    explicit GuardedBytes(size_t atLeast) : size(roundUp(atLeast, int(page))) {
        void* mapping = mmap(nullptr, size + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (mapping == MAP_FAILED) throw std::bad_alloc();
        start = static_cast<std::byte*>(mapping) + page;
        mprotect(start, size, PROT_READ | PROT_WRITE);
        std::mt19937 random(1);
        for (std::byte& byte : first(size)) byte = std::byte(random());
    }
    ~GuardedBytes() { munmap(start - page, size + 2 * page); }
    GuardedBytes(const GuardedBytes&) = delete;
    GuardedBytes& operator=(const GuardedBytes&) = delete;

    std::span<std::byte> first(size_t bytes) const { return {start, bytes}; }
    std::span<std::byte> last(size_t bytes) const { return {start + size - bytes, bytes}; }

    template <class Value>
    std::span<Value> lastOf(size_t count) const {
        return {reinterpret_cast<Value*>(last(count * sizeof(Value)).data()), count};
    }

private:
    size_t page = sysconf(_SC_PAGESIZE);
    size_t size;
    std::byte* start;
};

}  // namespace lanegl::test
