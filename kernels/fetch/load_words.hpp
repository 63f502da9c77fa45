// The first half of a fetch: word j of each element goes to plane j. All the bounds of fetch.hpp are kept here.
// For .simd.cpp files only.
#pragma once

#include "kernels/fetch/fetch.hpp"

namespace lanegl::fetching {

// Built for every size that an element can have.
template <int bytes>
struct WordLoader {
    static void range(const VertexArray& array, size_t firstElement, size_t count, Planes out);
    static void indexed(const VertexArray& array, const uint32_t* indices, size_t count, Planes out);
};

// Whether `reach` bytes can be read from the start of an element.
inline bool holds(const VertexArray& array, size_t element, size_t reach) {
    return element * array.stride + reach <= array.bytes;
}

}  // namespace lanegl::fetching
