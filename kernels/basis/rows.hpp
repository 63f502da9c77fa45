// What the per-ISA files of this folder offer each other.
#pragma once

#include "kernels/basis/basis.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

void decodeUastcRow(const std::byte* blocks, const BlockRowTarget& to);

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
