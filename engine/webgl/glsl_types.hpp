// The basic types of GLSL ES, as the API names them.
#pragma once

#include <cstdint>
#include <span>

#include <lanegl/value.hpp>

#include "kernels/gl.hpp"

namespace lanegl {

struct GlslType {
    GLenum name;
    const char* label;
    GLenum base;  // GL_FLOAT, GL_INT, GL_UNSIGNED_INT or GL_BOOL
    int rows = 1, columns = 1;
    bool isSampler = false;

    constexpr int words() const { return rows * columns; }
};

// The type must be one that a program can have.
const GlslType& glslType(GLenum name);

template <class T>
constexpr GLenum baseTypeOf = std::is_same_v<T, GLfloat> ? GL_FLOAT
                              : std::is_same_v<T, GLint> ? GL_INT
                                                         : GL_UNSIGNED_INT;

// The numbers that words of a base type hold: a list, unless there is only one.
Value valueOfWords(GLenum base, std::span<const uint32_t> words);

}  // namespace lanegl
