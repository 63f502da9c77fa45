// How one attribute is stored, and the list of every way that it can be.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "kernels/fetch/vertex_type.hpp"

namespace lanegl {

struct VertexFormat {
    GLenum type = GL_FLOAT;
    int size = 4;
    bool normalized = false;
    bool integer = false;  // extended to 32 bits, not converted to float
    bool isBgra = false;   // the first and third components change places

    bool operator==(const VertexFormat&) const = default;
};

constexpr int elementBytes(const VertexFormat& format) {
    return findVertexType(format.type)->elementBytes(format.size);
}

// A format's place in a table that has three readings (plain, normalized, integer) of each size of each type.
inline constexpr size_t vertexFormatSlots = std::size(vertexTypes) * 4 * 3;

constexpr size_t slotOf(const VertexFormat& format) {
    const int reading = format.integer ? 2 : int(format.normalized);
    return size_t((findVertexType(format.type) - vertexTypes) * 4 + format.size - 1) * 3 + reading;
}

// The format in a slot, without the choices that its type does not offer. So slotOf(formatInSlot(s)) is s only once for
// each distinct format.
constexpr VertexFormat formatInSlot(size_t slot) {
    const VertexType& type = vertexTypes[slot / 12];
    return {.type = type.name,
            .size = type.isPacked ? 4 : int(slot / 3 % 4) + 1,
            .normalized = slot % 3 == 1 && type.canNormalize(),
            .integer = slot % 3 == 2 && type.isInteger};
}

// The table whose member slotOf(format) is entryFor.operator()<format>().
template <class Function>
constexpr auto tabulateFormats(Function entryFor) {
    return [&]<size_t... slot>(std::index_sequence<slot...>) {
        return std::array { entryFor.template operator()<formatInSlot(slot)>()... };
    }(std::make_index_sequence<vertexFormatSlots>());
}

}  // namespace lanegl
