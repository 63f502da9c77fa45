// The types that a vertex attribute may be stored in. Validation, kernel choice and test loops all read this table.
#pragma once

#include <string_view>

#include "kernels/gl.hpp"

namespace lanegl {

struct VertexType {
    GLenum name = GL_NONE;
    std::string_view label;  // the name without GL_
    int bytes = 4;           // of one component, or of the whole word when packed
    bool isSigned = false;
    bool isInteger = false;  // vertexAttribIPointer takes it
    bool isPacked = false;   // four components share one word, so the size must be 4
    bool inWebgl = true;
    int version = 1;  // the first that has it: 1 is WebGL 1 and OpenGL ES 2.0, 2 is WebGL 2 and OpenGL ES 3.0

    // The bytes of one element, which is also the step that a stride of 0 stands for.
    constexpr int elementBytes(int size) const { return isPacked ? bytes : bytes * size; }

    // Whether `normalized` has any effect.
    constexpr bool canNormalize() const { return isInteger || isPacked; }
};

inline constexpr VertexType vertexTypes[] = {
    {.name = GL_BYTE, .label = "BYTE", .bytes = 1, .isSigned = true, .isInteger = true},
    {.name = GL_UNSIGNED_BYTE, .label = "UNSIGNED_BYTE", .bytes = 1, .isInteger = true},
    {.name = GL_SHORT, .label = "SHORT", .bytes = 2, .isSigned = true, .isInteger = true},
    {.name = GL_UNSIGNED_SHORT, .label = "UNSIGNED_SHORT", .bytes = 2, .isInteger = true},
    {.name = GL_INT, .label = "INT", .isSigned = true, .isInteger = true, .version = 2},
    {.name = GL_UNSIGNED_INT, .label = "UNSIGNED_INT", .isInteger = true, .version = 2},
    {.name = GL_HALF_FLOAT, .label = "HALF_FLOAT", .bytes = 2, .isSigned = true, .version = 2},
    {.name = GL_FLOAT, .label = "FLOAT", .isSigned = true},
    {.name = GL_FIXED, .label = "FIXED", .isSigned = true, .inWebgl = false},
    {.name = GL_INT_2_10_10_10_REV, .label = "INT_2_10_10_10_REV", .isSigned = true, .isPacked = true, .version = 2},
    {.name = GL_UNSIGNED_INT_2_10_10_10_REV, .label = "UNSIGNED_INT_2_10_10_10_REV", .isPacked = true, .version = 2},
};

// Desktop OpenGL's alone. It is decoded apart from the others, and nothing encodes it.
inline constexpr VertexType doubleType = {.name = 0x140A, .label = "DOUBLE", .bytes = 8, .isSigned = true};

// Null if it is not in the table.
constexpr const VertexType* findVertexType(GLenum name) {
    for (const VertexType& type : vertexTypes)
        if (type.name == name) return &type;
    return nullptr;
}

}  // namespace lanegl
