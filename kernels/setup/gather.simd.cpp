#include "kernels/setup/gather.hpp"

#include "kernels/simd/lists.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

void gatherRows(const Row* from, const uint32_t* offsets, int count, int rows, Row* out) {
    for (int lane = 0; lane < count; lane += lanes) {
        const uint32_t first = offsets[lane];
        const Ints consecutive = laneIndices() + int32_t(first);
        const Ints wanted = choose(firstLanes(count - lane), load<Ints>(offsets + lane), consecutive);
        const auto wordsFrom = [&](int row) { return reinterpret_cast<const int32_t*>(from + row); };
        if (xsimd::all(wanted == consecutive))
            for (int row = 0; row < rows; ++row) store(out[row], lane, load<Ints>(wordsFrom(row) + first));
        else
            for (int row = 0; row < rows; ++row) store(out[row], lane, Ints::gather(wordsFrom(row), wanted));
    }
}

}  // namespace
}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA

template <>
const lanegl::GatherKernels& lanegl::kernelsBuiltFor<lanegl::GatherKernels, lanegl::simd::isa>() {
    static constexpr GatherKernels table = {simd::gatherRows};
    return table;
}
