#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <memory>
#include <span>

namespace lanegl::image {

// For memory that is about to be written once, where a fault for each small page costs as much as the writing.
inline void preferHugePages(std::span<uint8_t> bytes) {
    constexpr size_t page = 2 << 20;
    void* start = bytes.data();
    size_t length = bytes.size();
    if (std::align(page, page, start, length)) madvise(start, length / page * page, MADV_HUGEPAGE);
}

}  // namespace lanegl::image
