// The members of FetchKernels that write records. For .simd.cpp files only.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lanegl::fetching {

void interleave(const uint32_t* const* planes, int components, size_t count, void* out, bool bypassCache);

}  // namespace lanegl::fetching
