#include "kernels/setup/stages.hpp"

namespace lanegl {

template <>
const SetupKernels& kernelsBuiltFor<SetupKernels, Isa::LANEGL_KERNEL_ISA>() {
    using namespace simd;
    static constexpr SetupKernels table = {scanIndices, widenIndices,   rebaseIndices, project,
                                           cull,        listPrimitives, findRuns};
    return table;
}

}  // namespace lanegl
