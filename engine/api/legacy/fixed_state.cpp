#include "legacy/fixed_state.hpp"

#include <cmath>

namespace lanegl::legacy {

uint8_t termsNamed(GLenum name) {
    switch (name) {
        case GL_AMBIENT: return 1 << ambient;
        case GL_DIFFUSE: return 1 << diffuse;
        case GL_AMBIENT_AND_DIFFUSE: return 1 << ambient | 1 << diffuse;
        case GL_SPECULAR: return 1 << specular;
        case GL_EMISSION: return 1 << emission;
        default: return 0;
    }
}

void Lighting::track(const Vec4& color) {
    for (const Side side : {front, back})
        for (int term = 0, terms = trackedTerms(side); term < termCount; ++term)
            if (hasBit(terms, term)) materials[side].colors[term] = color;
}

// OpenGL 2.1, section 2.11.3.
Mat4 FixedState::normalMatrix() const {
    const Mat4 matrix = inverseTransposeOf3x3(modelview.top());
    if (!transform.rescalesNormals) return matrix;
    const float factor = 1 / std::sqrt(dot(matrix[2], matrix[2]));
    return {matrix[0] * factor, matrix[1] * factor, matrix[2] * factor, matrix[3]};
}

Mat4 FixedState::generationMatrix(int unit) const {
    Mat4 planes{};
    for (int i = 0; i < 4; ++i)
        if (const TexGen& gen = units[unit].generation[i]; gen.isOn)
            planes[i] = gen.mode == GL_EYE_LINEAR ? planeBefore(modelview.top(), gen.eyePlane) : gen.objectPlane;
    return textureMatrices[unit].top() * transposed(planes);
}

Mat4 FixedState::passageMatrix(int unit) const {
    Mat4 matrix = textureMatrices[unit].top();
    for (int i = 0; i < 4; ++i)
        if (units[unit].generation[i].isOn) matrix[i] = {};
    return matrix;
}

}  // namespace lanegl::legacy
