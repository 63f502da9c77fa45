#include "kernels/raster/stages.hpp"

namespace lanegl {

template <>
const RasterKernels& kernelsBuiltFor<RasterKernels, Isa::LANEGL_KERNEL_ISA>() {
    using namespace simd;
    static constexpr RasterKernels table = {survey, rasterize, collectVisible, interpolate, runLateTests, smoothLines};
    return table;
}

}  // namespace lanegl
