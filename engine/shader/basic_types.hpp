// The basic types of GLSL, by the names that shaders and the API give them.
#pragma once

#include <algorithm>
#include <string_view>

#include "kernels/desktop_gl.hpp"

namespace lanegl {

struct BasicType {
    std::string_view name;
    GLenum glType;
    GLenum base;  // GL_FLOAT, GL_INT, GL_UNSIGNED_INT or GL_BOOL; GL_SAMPLER for all samplers; GL_NONE for void
    int columns, rows;
    int since;  // the version of GLSL ES

    int words() const { return columns * rows; }
    bool isMatrix() const { return columns > 1; }
    bool isSampler() const { return base == GL_SAMPLER; }
};

inline constexpr int desktopOnly = 1000;

inline constexpr BasicType basicTypes[] = {
    {"void", GL_NONE, GL_NONE, 1, 1, 100},
    {"float", GL_FLOAT, GL_FLOAT, 1, 1, 100},
    {"vec2", GL_FLOAT_VEC2, GL_FLOAT, 1, 2, 100},
    {"vec3", GL_FLOAT_VEC3, GL_FLOAT, 1, 3, 100},
    {"vec4", GL_FLOAT_VEC4, GL_FLOAT, 1, 4, 100},
    {"int", GL_INT, GL_INT, 1, 1, 100},
    {"ivec2", GL_INT_VEC2, GL_INT, 1, 2, 100},
    {"ivec3", GL_INT_VEC3, GL_INT, 1, 3, 100},
    {"ivec4", GL_INT_VEC4, GL_INT, 1, 4, 100},
    {"uint", GL_UNSIGNED_INT, GL_UNSIGNED_INT, 1, 1, 300},
    {"uvec2", GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT, 1, 2, 300},
    {"uvec3", GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT, 1, 3, 300},
    {"uvec4", GL_UNSIGNED_INT_VEC4, GL_UNSIGNED_INT, 1, 4, 300},
    {"bool", GL_BOOL, GL_BOOL, 1, 1, 100},
    {"bvec2", GL_BOOL_VEC2, GL_BOOL, 1, 2, 100},
    {"bvec3", GL_BOOL_VEC3, GL_BOOL, 1, 3, 100},
    {"bvec4", GL_BOOL_VEC4, GL_BOOL, 1, 4, 100},
    {"mat2", GL_FLOAT_MAT2, GL_FLOAT, 2, 2, 100},
    {"mat3", GL_FLOAT_MAT3, GL_FLOAT, 3, 3, 100},
    {"mat4", GL_FLOAT_MAT4, GL_FLOAT, 4, 4, 100},
    {"mat2x2", GL_FLOAT_MAT2, GL_FLOAT, 2, 2, 300},
    {"mat2x3", GL_FLOAT_MAT2x3, GL_FLOAT, 2, 3, 300},
    {"mat2x4", GL_FLOAT_MAT2x4, GL_FLOAT, 2, 4, 300},
    {"mat3x2", GL_FLOAT_MAT3x2, GL_FLOAT, 3, 2, 300},
    {"mat3x3", GL_FLOAT_MAT3, GL_FLOAT, 3, 3, 300},
    {"mat3x4", GL_FLOAT_MAT3x4, GL_FLOAT, 3, 4, 300},
    {"mat4x2", GL_FLOAT_MAT4x2, GL_FLOAT, 4, 2, 300},
    {"mat4x3", GL_FLOAT_MAT4x3, GL_FLOAT, 4, 3, 300},
    {"mat4x4", GL_FLOAT_MAT4, GL_FLOAT, 4, 4, 300},
    {"sampler2D", GL_SAMPLER_2D, GL_SAMPLER, 1, 1, 100},
    {"samplerCube", GL_SAMPLER_CUBE, GL_SAMPLER, 1, 1, 100},
    {"sampler3D", GL_SAMPLER_3D, GL_SAMPLER, 1, 1, 300},
    {"sampler2DArray", GL_SAMPLER_2D_ARRAY, GL_SAMPLER, 1, 1, 300},
    {"sampler2DShadow", GL_SAMPLER_2D_SHADOW, GL_SAMPLER, 1, 1, 300},
    {"samplerCubeShadow", GL_SAMPLER_CUBE_SHADOW, GL_SAMPLER, 1, 1, 300},
    {"sampler2DArrayShadow", GL_SAMPLER_2D_ARRAY_SHADOW, GL_SAMPLER, 1, 1, 300},
    {"isampler2D", GL_INT_SAMPLER_2D, GL_SAMPLER, 1, 1, 300},
    {"isamplerCube", GL_INT_SAMPLER_CUBE, GL_SAMPLER, 1, 1, 300},
    {"isampler3D", GL_INT_SAMPLER_3D, GL_SAMPLER, 1, 1, 300},
    {"isampler2DArray", GL_INT_SAMPLER_2D_ARRAY, GL_SAMPLER, 1, 1, 300},
    {"usampler2D", GL_UNSIGNED_INT_SAMPLER_2D, GL_SAMPLER, 1, 1, 300},
    {"usamplerCube", GL_UNSIGNED_INT_SAMPLER_CUBE, GL_SAMPLER, 1, 1, 300},
    {"usampler3D", GL_UNSIGNED_INT_SAMPLER_3D, GL_SAMPLER, 1, 1, 300},
    {"usampler2DArray", GL_UNSIGNED_INT_SAMPLER_2D_ARRAY, GL_SAMPLER, 1, 1, 300},
    {"sampler1DShadow", GL_SAMPLER_1D_SHADOW, GL_SAMPLER, 1, 1, desktopOnly},
    {"sampler1DArrayShadow", GL_SAMPLER_1D_ARRAY_SHADOW, GL_SAMPLER, 1, 1, desktopOnly},
    {"sampler2DRectShadow", GL_SAMPLER_2D_RECT_SHADOW, GL_SAMPLER, 1, 1, desktopOnly},
    {"sampler1D", GL_SAMPLER_1D, GL_SAMPLER, 1, 1, desktopOnly},
    {"sampler1DArray", GL_SAMPLER_1D_ARRAY, GL_SAMPLER, 1, 1, desktopOnly},
    {"sampler2DRect", GL_SAMPLER_2D_RECT, GL_SAMPLER, 1, 1, desktopOnly},
    {"samplerBuffer", GL_SAMPLER_BUFFER, GL_SAMPLER, 1, 1, desktopOnly},
    {"sampler2DMS", GL_SAMPLER_2D_MULTISAMPLE, GL_SAMPLER, 1, 1, desktopOnly},
    {"sampler2DMSArray", GL_SAMPLER_2D_MULTISAMPLE_ARRAY, GL_SAMPLER, 1, 1, desktopOnly},
    {"isampler1D", GL_INT_SAMPLER_1D, GL_SAMPLER, 1, 1, desktopOnly},
    {"isampler1DArray", GL_INT_SAMPLER_1D_ARRAY, GL_SAMPLER, 1, 1, desktopOnly},
    {"isampler2DRect", GL_INT_SAMPLER_2D_RECT, GL_SAMPLER, 1, 1, desktopOnly},
    {"isamplerBuffer", GL_INT_SAMPLER_BUFFER, GL_SAMPLER, 1, 1, desktopOnly},
    {"isampler2DMS", GL_INT_SAMPLER_2D_MULTISAMPLE, GL_SAMPLER, 1, 1, desktopOnly},
    {"isampler2DMSArray", GL_INT_SAMPLER_2D_MULTISAMPLE_ARRAY, GL_SAMPLER, 1, 1, desktopOnly},
    {"usampler1D", GL_UNSIGNED_INT_SAMPLER_1D, GL_SAMPLER, 1, 1, desktopOnly},
    {"usampler1DArray", GL_UNSIGNED_INT_SAMPLER_1D_ARRAY, GL_SAMPLER, 1, 1, desktopOnly},
    {"usampler2DRect", GL_UNSIGNED_INT_SAMPLER_2D_RECT, GL_SAMPLER, 1, 1, desktopOnly},
    {"usamplerBuffer", GL_UNSIGNED_INT_SAMPLER_BUFFER, GL_SAMPLER, 1, 1, desktopOnly},
    {"usampler2DMS", GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE, GL_SAMPLER, 1, 1, desktopOnly},
    {"usampler2DMSArray", GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY, GL_SAMPLER, 1, 1, desktopOnly},
};

// The type must be one that a program can have.
inline const BasicType& basicTypeOf(GLenum glType) {
    return *std::ranges::find(basicTypes, glType, &BasicType::glType);
}

}  // namespace lanegl
