// What the fetch kernels are measured against: the loops that anyone would write.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <type_traits>

#include "kernels/fetch/component.hpp"
#include "kernels/fetch/fetch.hpp"

namespace lanegl::bench {

inline float halfToFloat(uint32_t half) {
    const uint32_t magnitude = half & 0x7fff, sign = (half & 0x8000) << 16;
    if (magnitude < 0x400) return std::bit_cast<float>(std::bit_cast<uint32_t>(float(magnitude) * 0x1p-24f) | sign);
    return std::bit_cast<float>(((magnitude << 13) + ((magnitude >= 0x7c00 ? 224 : 112) << 23)) | sign);
}

template <fetching::Field field>
auto storedInteger(const std::byte* element) {
    using Whole =
        std::conditional_t<field.bits == 8, uint8_t, std::conditional_t<field.bits == 16, uint16_t, uint32_t>>;
    using Stored = std::conditional_t<field.isSigned, std::make_signed_t<Whole>, Whole>;
    constexpr bool isPacked = field.bits % 8 != 0;
    Whole bits;
    std::memcpy(&bits, element + (isPacked ? 0 : 4 * field.word + field.shift / 8), sizeof bits);
    if constexpr (isPacked)
        return int(Stored(bits << (32 - field.shift - field.bits)) >> (32 - field.bits));
    else
        return Stored(bits);
}

template <VertexFormat format, int component>
uint32_t scalarComponent(const std::byte* element) {
    constexpr fetching::Field field = fetching::fieldOf(format, component);
    using Real = std::conditional_t<field.bits == 32, double, float>;
    const auto stored = storedInteger<field>(element);
    if (format.integer || format.type == GL_FLOAT) return uint32_t(+stored);
    float value = format.normalized ? float(Real(stored) / Real(field.largest())) : float(stored);
    if (format.normalized && field.isSigned) value = std::max(value, -1.0f);
    if (format.type == GL_HALF_FLOAT) value = halfToFloat(uint16_t(stored));
    if (format.type == GL_FIXED) value /= 65536;
    return std::bit_cast<uint32_t>(value);
}

// Neither loop checks any bound.
template <void (*take)(const std::byte* element, Planes out, size_t n)>
constexpr FetchKernel loopsAround() {
    return {[](const VertexArray& array, size_t first, size_t count, Planes out) {
                const VertexArray from = array;
                for (size_t n = 0; n < count; ++n) take(from.first + (first + n) * from.stride, out, n);
            },
            [](const VertexArray& array, const uint32_t* indices, size_t count, Planes out) {
                const VertexArray from = array;
                for (size_t n = 0; n < count; ++n) take(from.first + indices[n] * from.stride, out, n);
            }};
}

template <VertexFormat format>
void decodeElement(const std::byte* element, Planes out, size_t n) {
    [&]<int... c>(std::integer_sequence<int, c...>) {
        ((out.words[c * out.stride + n] = scalarComponent<format, c>(element)), ...);
    }(std::make_integer_sequence<int, format.size>());
}

template <int bytes>
void copyElement(const std::byte* element, Planes out, size_t n) {
    std::memcpy(reinterpret_cast<std::byte*>(out.words) + n * bytes, element, bytes);
}

inline void copySpan(const VertexArray& array, size_t first, size_t count, Planes out) {
    std::memcpy(out.words, array.first + first * array.stride, count * array.stride);
}

inline constexpr auto scalarLoops =
    tabulateFormats([]<VertexFormat format> { return loopsAround<decodeElement<format>>(); });

// These only move the bytes: a range's whole span, or each indexed element.
inline constexpr auto copyLoops = tabulateFormats([]<VertexFormat format> {
    return FetchKernel{copySpan, loopsAround<copyElement<elementBytes(format)>>().indexed};
});

}  // namespace lanegl::bench
