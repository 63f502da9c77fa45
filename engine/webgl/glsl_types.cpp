#include "webgl/glsl_types.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

namespace lanegl {
namespace {

constexpr GlslType sampler(GLenum name, const char* label) { return {name, label, GL_INT, 1, 1, true}; }

constexpr GlslType glslTypes[] = {
    {GL_FLOAT, "float", GL_FLOAT},
    {GL_FLOAT_VEC2, "vec2", GL_FLOAT, 2},
    {GL_FLOAT_VEC3, "vec3", GL_FLOAT, 3},
    {GL_FLOAT_VEC4, "vec4", GL_FLOAT, 4},
    {GL_INT, "int", GL_INT},
    {GL_INT_VEC2, "ivec2", GL_INT, 2},
    {GL_INT_VEC3, "ivec3", GL_INT, 3},
    {GL_INT_VEC4, "ivec4", GL_INT, 4},
    {GL_UNSIGNED_INT, "uint", GL_UNSIGNED_INT},
    {GL_UNSIGNED_INT_VEC2, "uvec2", GL_UNSIGNED_INT, 2},
    {GL_UNSIGNED_INT_VEC3, "uvec3", GL_UNSIGNED_INT, 3},
    {GL_UNSIGNED_INT_VEC4, "uvec4", GL_UNSIGNED_INT, 4},
    {GL_BOOL, "bool", GL_BOOL},
    {GL_BOOL_VEC2, "bvec2", GL_BOOL, 2},
    {GL_BOOL_VEC3, "bvec3", GL_BOOL, 3},
    {GL_BOOL_VEC4, "bvec4", GL_BOOL, 4},
    {GL_FLOAT_MAT2, "mat2", GL_FLOAT, 2, 2},
    {GL_FLOAT_MAT2x3, "mat2x3", GL_FLOAT, 3, 2},
    {GL_FLOAT_MAT2x4, "mat2x4", GL_FLOAT, 4, 2},
    {GL_FLOAT_MAT3x2, "mat3x2", GL_FLOAT, 2, 3},
    {GL_FLOAT_MAT3, "mat3", GL_FLOAT, 3, 3},
    {GL_FLOAT_MAT3x4, "mat3x4", GL_FLOAT, 4, 3},
    {GL_FLOAT_MAT4x2, "mat4x2", GL_FLOAT, 2, 4},
    {GL_FLOAT_MAT4x3, "mat4x3", GL_FLOAT, 3, 4},
    {GL_FLOAT_MAT4, "mat4", GL_FLOAT, 4, 4},
    sampler(GL_SAMPLER_2D, "sampler2D"),
    sampler(GL_SAMPLER_3D, "sampler3D"),
    sampler(GL_SAMPLER_CUBE, "samplerCube"),
    sampler(GL_SAMPLER_2D_ARRAY, "sampler2DArray"),
    sampler(GL_SAMPLER_2D_SHADOW, "sampler2DShadow"),
    sampler(GL_SAMPLER_CUBE_SHADOW, "samplerCubeShadow"),
    sampler(GL_SAMPLER_2D_ARRAY_SHADOW, "sampler2DArrayShadow"),
    sampler(GL_INT_SAMPLER_2D, "isampler2D"),
    sampler(GL_INT_SAMPLER_3D, "isampler3D"),
    sampler(GL_INT_SAMPLER_CUBE, "isamplerCube"),
    sampler(GL_INT_SAMPLER_2D_ARRAY, "isampler2DArray"),
    sampler(GL_UNSIGNED_INT_SAMPLER_2D, "usampler2D"),
    sampler(GL_UNSIGNED_INT_SAMPLER_3D, "usampler3D"),
    sampler(GL_UNSIGNED_INT_SAMPLER_CUBE, "usamplerCube"),
    sampler(GL_UNSIGNED_INT_SAMPLER_2D_ARRAY, "usampler2DArray"),
};

Value scalarOf(GLenum base, uint32_t word) {
    if (base == GL_FLOAT) return std::bit_cast<float>(word);
    if (base == GL_INT) return int32_t(word);
    if (base == GL_BOOL) return word != 0;
    return word;
}

}  // namespace

const GlslType& glslType(GLenum name) {
    const GlslType* type = std::ranges::find(glslTypes, name, &GlslType::name);
    assert(type != std::end(glslTypes));
    return *type;
}

Value valueOfWords(GLenum base, std::span<const uint32_t> words) {
    std::vector<double> numbers;
    for (const uint32_t word : words) numbers.push_back(scalarOf(base, word)[0]);
    return {scalarOf(base, 0).kind(), std::move(numbers), words.size() > 1};
}

}  // namespace lanegl
