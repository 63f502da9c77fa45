#pragma once

#include <cstddef>

namespace lanegl {

inline constexpr int cacheLine = 64;

// These ask for cache lines before they are needed. The addresses need not be valid.
inline void prefetch(const void* address) {
    __builtin_prefetch(address);
    asm volatile("");  // GCC drops calls to a function that does nothing else
}

inline void prefetchToRead(const void* first, size_t bytes) {
    for (size_t offset = 0; offset < bytes; offset += cacheLine) prefetch(static_cast<const char*>(first) + offset);
}

// This also asks other cores to give the lines up.
inline void prefetchToWrite(const void* first, size_t bytes) {
    const char* end = static_cast<const char*>(first) + bytes;
    for (const char* line = static_cast<const char*>(first); line < end; line += cacheLine) {
#ifdef __x86_64__
        // No -march level has it, but processors that lack it pass over it.
        asm volatile("prefetchw (%0)" : : "r"(line));
#else
        __builtin_prefetch(line, 1);
#endif
    }
}

}  // namespace lanegl
