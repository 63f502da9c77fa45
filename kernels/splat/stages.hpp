// The members of SplatKernels for the ISA being compiled, and what they share.
#pragma once

#include <type_traits>

#include "kernels/simd/vector.hpp"
#include "kernels/splat/splat.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

std::remove_pointer_t<decltype(SplatKernels::pack)> packSplats;
std::remove_pointer_t<decltype(SplatKernels::project)> projectSplats;
std::remove_pointer_t<decltype(SplatKernels::findRanges)> findCellRanges;
std::remove_pointer_t<decltype(SplatKernels::select)> selectInCell;
std::remove_pointer_t<decltype(SplatKernels::clear)> clearSplatTile;
std::remove_pointer_t<decltype(SplatKernels::blend)> blendSplats;
std::remove_pointer_t<decltype(SplatKernels::resolve)> resolveSplatTile;

inline constexpr float faintestAlpha = 1.0f / 255;

// 2^-x to five digits, for x from -126 to 126.
[[gnu::always_inline]] inline Floats halfToThe(Floats x) {
    const Floats shift(0x1.8p23f);  // rounds a sum to a whole number, in its low bits
    const Floats whole = shift - x;
    const Floats fraction = x + (whole - shift);
    Floats power(0.009600409f);
    for (const float coefficient : {-0.05591698f, 0.2402372f, -0.693122f, 1.0f})
        power = fused(power, fraction, coefficient);
    return as<Floats>(as<Ints>(power) + (as<Ints>(whole) << 23));
}

inline Uints cellRangeOf(Floats left, Floats top, Floats right, Floats bottom, const CellGrid& grid) {
    const auto cell = [&](Floats pixel, int first, int length) {
        return as<Uints>(truncated(clamped(pixel - float(first), 0, float(length - 1)) * (1 / float(grid.side))));
    };
    const Uints first = cell(left, grid.left, grid.width) | cell(top, grid.top, grid.height) << 8;
    const Uints last = cell(right, grid.left, grid.width) | cell(bottom, grid.top, grid.height) << 8;
    return first | (last ^ 0x7f7f) << 16;
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
