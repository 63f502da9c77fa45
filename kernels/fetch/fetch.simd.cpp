// The second half of a fetch: words become components (OpenGL ES 3.0, sections 2.1.6 and 2.9). Every result is the
// correctly rounded one, with or without fused multiply-add.
#include "kernels/fetch/fetch.hpp"

#include <bit>

#include "kernels/fetch/component.hpp"
#include "kernels/fetch/doubles.hpp"
#include "kernels/fetch/element_words.hpp"
#include "kernels/fetch/interleave.hpp"
#include "kernels/fetch/load_words.hpp"
#include "kernels/simd/half.hpp"
#include "kernels/simd/streaming.hpp"

namespace lanegl::fetching::inline LANEGL_KERNEL_ISA {
namespace {

template <Field field>
[[gnu::always_inline]] inline Ints extract(Uints word) {
    constexpr int bitsAbove = 32 - field.shift - field.bits;
    if constexpr (field.isSigned) return as<Ints>(word << bitsAbove) >> (32 - field.bits);
    if constexpr (bitsAbove == 0) return as<Ints>(word >> field.shift);
    return as<Ints>((word >> field.shift) & uint32_t(field.largest()));
}

// Multiplying by a rounded reciprocal misses up to half of all values, and division is slow. So the reciprocal is split
// into a power of two, whose product is exact, and a small remainder.
template <Field field>
[[gnu::always_inline]] inline Floats normalizeNarrow(Ints value) {
    constexpr double power = 1.0 / (field.largest() + 1), remainder = 1.0 / field.largest() - power;
    const Floats exact = toFloats(field.isSigned ? xsimd::max(value, Ints(-field.largest())) : value);
    if constexpr (field.largest() == 1) return exact;
    return fused(exact, float(power), exact * float(remainder));
}

// Dividing by 2^b - 1 differs from dividing by 2^b only in that ties round away from zero. The value is split into two
// exact floats, and the lower is nudged by less than one half before they are added.
template <Field field>
[[gnu::always_inline]] inline Floats normalizeWide(Uints word) {
    const Floats high = toFloats(field.isSigned ? as<Ints>(word) >> 8 : as<Ints>(word >> 8));
    const Floats low = fused(high, 0x1p-25f, toFloats(as<Ints>(word) & 0xff));
    return fused(high, 256.0f, low) * float(1.0 / (field.largest() + 1));
}

template <GLenum type, bool normalized, Field field>
[[gnu::always_inline]] inline Floats toComponent(Uints word) {
    if constexpr (type == GL_HALF_FLOAT)
        return halvesToFloats(as<Uints>(extract<field>(word)));
    else if constexpr (type == GL_FIXED)
        return toFloats(as<Ints>(word)) * 0x1p-16f;
    else if constexpr (normalized && field.bits == 32)
        return normalizeWide<field>(word);
    else if constexpr (normalized)
        return normalizeNarrow<field>(extract<field>(word));
    else if constexpr (type == GL_UNSIGNED_INT)
        return xsimd::batch_cast<float>(word);
    else
        return toFloats(extract<field>(word));
}

// A range is read and converted in one loop, unless it ends near the array's edge. That, and indexed elements, share
// their reading among all formats of the same size, and are converted afterwards, which keeps the code small.
template <VertexFormat format>
class Decoder {
    static constexpr int bytes = elementBytes(format);
    static constexpr int words = wordsIn(bytes);

    [[gnu::always_inline]] static void convert(const Words<words>& stored, Planes out, size_t element) {
        unrolled<format.size>([&]<int c>() __attribute__((always_inline)) {
            constexpr Field field = fieldOf(format, c);
            uint32_t* to = out.words + c * out.stride + element;
            if constexpr (format.integer || isStoredAsIs(format))
                store(to, extract<field>(stored[field.word]));
            else
                store(to, toComponent<format.type, format.normalized, field>(stored[field.word]));
        });
    }

    static void convertInPlace(size_t count, Planes planes) {
        if constexpr (isStoredAsIs(format)) return;
        for (size_t n = 0; n < count; n += lanes) convert(loadPlanes<words>(planes, n), planes, n);
    }

    [[gnu::noinline]] static void rangeInTwoSteps(const VertexArray& array, size_t first, size_t count, Planes out) {
        WordLoader<bytes>::range(array, first, count, out);
        convertInPlace(count, out);
    }

    // With a `fixedStride` of 0, for any.
    template <size_t fixedStride>
    static void rangeInOneStep(const VertexArray& array, size_t first, size_t count, Planes out) {
        const size_t stride = fixedStride ? fixedStride : array.stride;
        using Elements =
            std::conditional_t<fixedStride != 0, Reader<std::max<int>(fixedStride, bytes), words>, Scattered<words>>;
        // The last element is one stride short of the rounded end.
        if (stride == 0 || (first + roundUp(count, lanes)) * stride + Elements::reach > array.bytes + stride)
            return rangeInTwoSteps(array, first, count, out);
        const std::byte* from = array.first + first * stride;
        const bool prefetching = isWorthPrefetching(array);
        for (size_t n = 0; n < count; n += lanes, from += lanes * stride) {
            if (prefetching) prefetchAhead(from, stride);
            if constexpr (std::is_same_v<Elements, Scattered<words>>)
                convert(Elements::read([=](int lane) { return from + lane * stride; }), out, n);
            else
                convert(Elements::read(from), out, n);
        }
    }

    template <int stride>
    static constexpr auto rangeAtStride() {
        return rangeInOneStep<(stride >= bytes && hasOwnReader<std::max(stride, bytes), words> ? stride : 0)>;
    }

public:
    static void range(const VertexArray& array, size_t first, size_t count, Planes out) {
        static constexpr auto byStrideInWords = []<int... step>(std::integer_sequence<int, step...>) {
            return std::array{rangeAtStride<4 * step>()...};
        }(std::make_integer_sequence<int, longestPickedStride / 4 + 1>());
        if (array.stride == bytes) return rangeInOneStep<bytes>(array, first, count, out);
        const size_t step = std::rotr(array.stride, 2);  // huge unless the stride is a multiple of 4
        byStrideInWords[step < byStrideInWords.size() ? step : 0](array, first, count, out);
    }

    static void indexed(const VertexArray& array, const uint32_t* indices, size_t count, Planes out) {
        WordLoader<bytes>::indexed(array, indices, count, out);
        convertInPlace(count, out);
    }
};

constexpr auto decoders = tabulateFormats([]<VertexFormat format>() -> FetchKernel {
    using Chosen = Decoder<isStoredAsIs(format) ? VertexFormat{GL_FLOAT, format.size} : format>;
    return {Chosen::range, Chosen::indexed};
});

template <GLenum type>
using BgraDecoder = Decoder<VertexFormat{.type = type, .normalized = true, .isBgra = true}>;

template <GLenum type>
constexpr FetchKernel bgraDecoder = {BgraDecoder<type>::range, BgraDecoder<type>::indexed};

FetchKernel select(const VertexFormat& format) {
    if (format.type == doubleType.name) return doubleDecoder(format.size);
    if (!format.isBgra) return decoders[slotOf(format)];
    return format.type == GL_UNSIGNED_BYTE        ? bgraDecoder<GL_UNSIGNED_BYTE>
           : format.type == GL_INT_2_10_10_10_REV ? bgraDecoder<GL_INT_2_10_10_10_REV>
                                                  : bgraDecoder<GL_UNSIGNED_INT_2_10_10_10_REV>;
}

constexpr FetchKernels table = {
    .select = select,
    .interleave = interleave,
    .finishStreaming = finishStreaming,
};

}  // namespace
}  // namespace lanegl::fetching::inline LANEGL_KERNEL_ISA

template <>
const lanegl::FetchKernels& lanegl::kernelsBuiltFor<lanegl::FetchKernels, lanegl::simd::isa>() {
    return fetching::table;
}
