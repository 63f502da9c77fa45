// The vectors and matrices of the fixed-function pipeline.
#pragma once

#include <array>

namespace lanegl::legacy {

using Vec4 = std::array<float, 4>;
using Mat4 = std::array<Vec4, 4>;  // by column

inline constexpr Mat4 identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

inline Vec4 operator+(const Vec4& a, const Vec4& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]}; }
inline Vec4 operator-(const Vec4& a, const Vec4& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]}; }
inline Vec4 operator*(const Vec4& a, const Vec4& b) { return {a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]}; }
inline Vec4 operator*(const Vec4& a, float b) { return a * Vec4{b, b, b, b}; }
inline Vec4 operator*(const Mat4& m, const Vec4& v) { return m[0] * v[0] + m[1] * v[1] + m[2] * v[2] + m[3] * v[3]; }
inline Mat4 operator*(const Mat4& a, const Mat4& b) { return {a * b[0], a * b[1], a * b[2], a * b[3]}; }

inline float dot(const Vec4& a, const Vec4& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]; }
inline Vec4 rowOf(const Mat4& m, int row) { return {m[0][row], m[1][row], m[2][row], m[3][row]}; }
inline Mat4 transposed(const Mat4& m) { return {rowOf(m, 0), rowOf(m, 1), rowOf(m, 2), rowOf(m, 3)}; }
inline bool isAffine(const Mat4& m) { return rowOf(m, 3) == identity[3]; }

// The same plane, in the coordinates that the matrix takes.
inline Vec4 planeBefore(const Mat4& m, const Vec4& plane) {
    return {dot(plane, m[0]), dot(plane, m[1]), dot(plane, m[2]), dot(plane, m[3])};
}

// A direction has a w of 0, and a point a w of 1.
inline Vec4 directionOf(const Vec4& v) { return {v[0], v[1], v[2], 0}; }
inline Vec4 pointOf(const Vec4& v) { return {v[0] / v[3], v[1] / v[3], v[2] / v[3], 1}; }

// The direction, one long unless it is zero.
Vec4 unitOf(const Vec4& v);
// Each component to 0 to 1.
Vec4 clamped(const Vec4& v);

// OpenGL leaves these undefined for a singular matrix. They are then the identity.
Mat4 inverseOf(const Mat4& m);
Mat4 inverseTransposeOf3x3(const Mat4& m);

Mat4 rotation(float degrees, const Vec4& axis);

}  // namespace lanegl::legacy
