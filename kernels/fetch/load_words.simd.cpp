#include "kernels/fetch/load_words.hpp"

#include <limits>
#include <type_traits>

#include "kernels/fetch/element_words.hpp"

namespace lanegl::fetching {
namespace {

// Loads whole vectors of consecutive elements, and checks nothing.
struct RangeLoop {
    void (*run)(const std::byte* first, size_t stride, size_t count, Planes out);
    size_t reach;  // bytes read from the start of the last element
};

template <int stride, int words>
void loadAtFixedStride(const std::byte* first, size_t /*stride*/, size_t count, Planes out) {
    for (size_t n = 0; n < count; n += lanes) storePlanes(out, n, Reader<stride, words>::read(first + n * stride));
}

template <int words>
void loadAtAnyStride(const std::byte* first, size_t stride, size_t count, Planes out) {
    for (size_t n = 0; n < count; n += lanes, first += lanes * stride)
        storePlanes(out, n, Scattered<words>::read([&](int lane) { return first + lane * stride; }));
}

// No reader gains from knowing a stride this long.
constexpr int longStride = 44;

template <int bytes, int stride>
constexpr RangeLoop loopFor() {
    constexpr int words = wordsIn(bytes);
    constexpr bool elementsOverlap = stride != 0 && stride < bytes;
    if constexpr (stride == longStride || elementsOverlap ||
                  std::is_same_v<Reader<stride, words>, Spaced<stride, words>>)
        return {loadAtAnyStride<words>, Scattered<words>::reach};
    else
        return {loadAtFixedStride<stride, words>, Reader<stride, words>::reach};
}

template <int bytes>
constexpr auto loopsByStride = []<int... stride>(std::integer_sequence<int, stride...>) {
    return std::array{loopFor<bytes, stride>()...};
}(std::make_integer_sequence<int, longStride + 1>());

// How many elements can have `reach` bytes read from their start.
size_t elementsHolding(const VertexArray& array, size_t reach) {
    if (array.bytes < reach) return 0;
    return array.stride == 0 ? std::numeric_limits<size_t>::max() : (array.bytes - reach) / array.stride + 1;
}

// For the array's edge, where a wide load would leave it. Lanes from `count` to the end of the vector become zero.
template <int bytes, class Function>
[[gnu::noinline]] void loadOneByOne(const VertexArray array, Function elementAt, size_t count, Planes out) {
    constexpr int words = wordsIn(bytes);
    for (size_t n = 0; n < count; n += lanes)
        for (int j = 0; j < words; ++j) store(out.words + j * out.stride + n, Uints(0));
    for (size_t n = 0; n < count; ++n) {
        const size_t element = elementAt(n);
        if (!holds(array, element, bytes)) continue;
        const std::byte* from = array.first + element * array.stride;
        for (int j = 0; j < words; ++j)
            std::memcpy(out.words + j * out.stride + n, from + 4 * j, std::min(4, bytes - 4 * j));
    }
}

template <int bytes>
[[gnu::noinline]] void loadRangeAtEdge(const VertexArray& array, const RangeLoop& loop, size_t firstElement,
                                       size_t count, Planes out) {
    const size_t end = elementsHolding(array, loop.reach);
    const size_t bulk = end > firstElement ? std::min(end - firstElement, count) / lanes * lanes : 0;
    if (bulk) loop.run(array.first + firstElement * array.stride, array.stride, bulk, out);
    const auto elementAt = [rest = firstElement + bulk](size_t n) { return rest + n; };
    loadOneByOne<bytes>(array, elementAt, count - bulk, {out.words + bulk, out.stride});
}

}  // namespace

template <int bytes>
void WordLoader<bytes>::range(const VertexArray& array, size_t firstElement, size_t count, Planes out) {
    const RangeLoop& loop = loopsByStride<bytes>[std::min<size_t>(array.stride, longStride)];
    if (count != 0 && holds(array, firstElement + roundUp(count, lanes) - 1, loop.reach))
        loop.run(array.first + firstElement * array.stride, array.stride, count, out);
    else
        loadRangeAtEdge<bytes>(array, loop, firstElement, count, out);
}

template <int bytes>
void WordLoader<bytes>::indexed(const VertexArray& array, const uint32_t* indices, size_t count, Planes out) {
    using Elements = Scattered<wordsIn(bytes)>;
    const std::byte* first = array.first;
    const size_t stride = array.stride;
    const Uints limit = uint32_t(std::min<size_t>(elementsHolding(array, Elements::reach), UINT32_MAX));
    for (size_t n = 0; n < count; n += lanes) {
        const uint32_t* group = indices + n;
        if (n + lanes <= count && xsimd::all(load<Uints>(group) < limit)) [[likely]] {
            storePlanes(out, n, Elements::read([=](int lane) { return first + group[lane] * stride; }));
        } else {
            const auto elementAt = [group](size_t lane) { return group[lane]; };
            loadOneByOne<bytes>(array, elementAt, std::min<size_t>(count - n, lanes), {out.words + n, out.stride});
        }
    }
}

template struct WordLoader<1>;
template struct WordLoader<2>;
template struct WordLoader<3>;
template struct WordLoader<4>;
template struct WordLoader<6>;
template struct WordLoader<8>;
template struct WordLoader<12>;
template struct WordLoader<16>;

}  // namespace lanegl::fetching
