#pragma once

#include <cstddef>

namespace lanegl {

// Asks for cache lines that are about to be written, and for other cores to give them up. The addresses need not be
// valid.
inline void prefetchToWrite(const void* first, size_t bytes) {
    const char* end = static_cast<const char*>(first) + bytes;
    for (const char* line = static_cast<const char*>(first); line < end; line += 64) {
#ifdef __x86_64__
        // No -march level has it, but processors that lack it pass over it.
        asm volatile("prefetchw (%0)" : : "r"(line));
#else
        __builtin_prefetch(line, 1);
#endif
    }
}

}  // namespace lanegl
