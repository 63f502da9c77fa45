// For .simd.cpp files only.
#pragma once

#include "kernels/fetch/fetch.hpp"

namespace lanegl::fetching::inline LANEGL_KERNEL_ISA {

FetchKernel doubleDecoder(int size);

}  // namespace lanegl::fetching::inline LANEGL_KERNEL_ISA
