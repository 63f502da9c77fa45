// Uniforms and generic attribute values are kept as the 32-bit words that shaders read.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include <lanegl/value.hpp>

#include "kernels/gl.hpp"

namespace lanegl {

template <class T>
constexpr GLenum baseTypeOf = std::is_same_v<T, GLfloat> ? GL_FLOAT
                              : std::is_same_v<T, GLint> ? GL_INT
                                                         : GL_UNSIGNED_INT;

// `base` is as in BasicType.
inline Value valueOfWord(GLenum base, uint32_t word) {
    if (base == GL_FLOAT) return std::bit_cast<float>(word);
    if (base == GL_BOOL) return word != 0;
    if (base == GL_UNSIGNED_INT) return word;
    return int32_t(word);
}

// A list, unless there is only one.
inline Value valueOfWords(GLenum base, std::span<const uint32_t> words) {
    std::vector<double> numbers;
    for (const uint32_t word : words) numbers.push_back(valueOfWord(base, word)[0]);
    return {valueOfWord(base, 0).kind(), std::move(numbers), words.size() > 1};
}

}  // namespace lanegl
