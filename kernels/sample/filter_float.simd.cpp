// Linear filters for the floating-point formats.
#include "kernels/sample/filter.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

constexpr bool includes(const TexelFormat& format) { return format.kind == ChannelKind::Float; }

// What tables of a function are made of, such as a volume renderer's colours and opacities.
constexpr bool isFullFloat(const TexelFormat& format) {
    return includes(format) && format.isNameable && format.color[0].bits == 32;
}

}  // namespace

Filter chooseFloatFilter(const TexelFormat& format, bool readsOneRow) {
    return readsOneRow && isFullFloat(format) ? chooseDecodingFilter<isFullFloat, 1>(format)
                                              : chooseDecodingFilter<includes>(format);
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
