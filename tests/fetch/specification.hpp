// Vertex conversion as OpenGL ES 3.0 sections 2.1.3, 2.1.6 and 2.9 state it, one value at a time. It shares no table
// and no arithmetic with the kernels.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <utility>
#include <vector>

#include "kernels/fetch/vertex_format.hpp"

namespace lanegl {
std::ostream& operator<<(std::ostream& out, const VertexFormat& format);
}

namespace lanegl::test {

// All that vertexAttribPointer and vertexAttribIPointer accept, `normalized` included where it is ignored.
std::vector<VertexFormat> everyFormat();

int specifiedBits(GLenum type, int component);
size_t specifiedBytes(const VertexFormat& format);

// The smallest and largest integers that a component stores.
std::pair<int64_t, int64_t> specifiedRange(GLenum type, int component);

// The stored bits of a component, extended by its sign if it has one.
int64_t storedValue(GLenum type, const std::byte* element, int component);

// The bits of the float or integer that a shader must see.
uint32_t specifiedWord(const VertexFormat& format, const std::byte* element, int component);

// Equal bits, except that any NaN may stand for a half float's NaN.
bool matches(const VertexFormat& format, uint32_t actual, uint32_t specified);

}  // namespace lanegl::test
