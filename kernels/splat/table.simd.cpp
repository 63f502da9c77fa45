#include "kernels/splat/stages.hpp"

namespace lanegl {

template <>
const SplatKernels& kernelsBuiltFor<SplatKernels, Isa::LANEGL_KERNEL_ISA>() {
    using namespace simd;
    static constexpr SplatKernels table = {packSplats,     projectSplats, findCellRanges,  selectInCell,
                                           clearSplatTile, blendSplats,   resolveSplatTile};
    return table;
}

}  // namespace lanegl
