// The members of RasterKernels, for the ISA being compiled.
#pragma once

#include <type_traits>

#include "kernels/raster/raster.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

std::remove_pointer_t<decltype(RasterKernels::survey)> survey;
std::remove_pointer_t<decltype(RasterKernels::rasterize)> rasterize;
std::remove_pointer_t<decltype(RasterKernels::collectVisible)> collectVisible;
std::remove_pointer_t<decltype(RasterKernels::interpolate)> interpolate;
std::remove_pointer_t<decltype(RasterKernels::runLateTests)> runLateTests;
std::remove_pointer_t<decltype(RasterKernels::smoothLines)> smoothLines;

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
