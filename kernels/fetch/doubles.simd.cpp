// Attributes of DOUBLE, rounded to floats. An element is loaded two components at a time, which is four words.
#include "kernels/fetch/doubles.hpp"

#include <bit>

#include "kernels/fetch/load_words.hpp"

namespace lanegl::fetching::inline LANEGL_KERNEL_ISA {
namespace {

void roundToFloats(const Row& low, const Row& high, size_t count, uint32_t* out) {
    for (size_t n = 0; n < count; ++n)
        out[n] = std::bit_cast<uint32_t>(float(std::bit_cast<double>(uint64_t(high.lanes[n]) << 32 | low.lanes[n])));
}

// `Elements` is the number of the first, or a list.
template <int size, int firstComponent = 0, class Elements>
void decode(const VertexArray& array, Elements elements, size_t count, Planes out) {
    constexpr int components = std::min(size - firstComponent, 2);
    // Without the bytes of the other components, so that an element is inside for all of them or for none.
    constexpr size_t otherBytes = sizeof(double) * (size - components);
    const VertexArray part = array.bytes < otherBytes ? VertexArray{.stride = array.stride}
                                                      : VertexArray{array.first + sizeof(double) * firstComponent,
                                                                    array.bytes - otherBytes, array.stride};
    using Loader = WordLoader<int(sizeof(double)) * components>;
    for (size_t done = 0; done < count; done += batchLanes) {
        const size_t taken = std::min<size_t>(count - done, batchLanes);
        Row words[2 * components];
        if constexpr (std::is_pointer_v<Elements>)
            Loader::indexed(part, elements + done, taken, {words[0].lanes});
        else
            Loader::range(part, elements + done, taken, {words[0].lanes});
        for (int c = 0; c < components; ++c)
            roundToFloats(words[2 * c], words[2 * c + 1], taken, out.words + (firstComponent + c) * out.stride + done);
    }
    if constexpr (firstComponent + components < size)
        decode<size, firstComponent + components>(array, elements, count, out);
}

template <int size>
constexpr FetchKernel decoder = {decode<size, 0, size_t>, decode<size, 0, const uint32_t*>};

}  // namespace

FetchKernel doubleDecoder(int size) { return std::array{decoder<1>, decoder<2>, decoder<3>, decoder<4>}[size - 1]; }

}  // namespace lanegl::fetching::inline LANEGL_KERNEL_ISA
