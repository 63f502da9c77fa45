// Where a component lies among the words of its element.
#pragma once

#include <cstdint>

#include "kernels/fetch/vertex_format.hpp"

namespace lanegl::fetching::inline LANEGL_KERNEL_ISA {

struct Field {
    int word;
    int shift;
    int bits;
    bool isSigned;

    // Of an integer field; normalization divides by it.
    constexpr int64_t largest() const { return (int64_t(1) << (bits - int(isSigned))) - 1; }
    constexpr int64_t smallest() const { return isSigned ? -largest() - 1 : 0; }
};

constexpr Field fieldOf(const VertexFormat& format, int component) {
    const VertexType& type = *findVertexType(format.type);
    if (format.isBgra && component % 2 == 0) component = 2 - component;
    if (type.isPacked) return {0, 10 * component, component == 3 ? 2 : 10, type.isSigned};
    const int start = component * type.bytes;
    return {start / 4, start % 4 * 8, 8 * type.bytes, type.isSigned && type.name != GL_HALF_FLOAT};
}

// Whether the stored words are the decoded ones.
constexpr bool isStoredAsIs(const VertexFormat& format) {
    return format.type == GL_FLOAT || (format.integer && fieldOf(format, 0).bits == 32);
}

}  // namespace lanegl::fetching::inline LANEGL_KERNEL_ISA
