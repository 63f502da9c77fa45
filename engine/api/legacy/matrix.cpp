#include "legacy/matrix.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "gl/draw/fixed_function.hpp"

namespace lanegl::legacy {
namespace {

Vec4 cross(const Vec4& a, const Vec4& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0], 0};
}

}  // namespace

Vec4 unitOf(const Vec4& v) {
    const Vec4 direction = directionOf(v);
    const float length = std::sqrt(dot(direction, direction));
    return length > 0 ? direction * (1 / length) : direction;
}

Vec4 clamped(const Vec4& v) {
    using core::clampToUnit;
    return {clampToUnit(v[0]), clampToUnit(v[1]), clampToUnit(v[2]), clampToUnit(v[3])};
}

// Gauss and Jordan's elimination on columns, each of which has the identity's below it.
Mat4 inverseOf(const Mat4& m) {
    std::array<std::array<double, 8>, 4> columns{};
    for (int i = 0; i < 4; ++i) {
        std::ranges::copy(m[i], columns[i].begin());
        columns[i][4 + i] = 1;
    }
    for (int row = 0; row < 4; ++row) {
        const auto weight = [row](const auto& column) { return std::abs(column[row]); };
        std::swap(columns[row], *std::ranges::max_element(columns.begin() + row, columns.end(), {}, weight));
        const double pivot = columns[row][row];
        if (pivot == 0) return identity;
        for (double& element : columns[row]) element /= pivot;
        for (int other = 0; other < 4; ++other) {
            const double share = other == row ? 0 : columns[other][row];
            for (int i = 0; i < 8; ++i) columns[other][i] -= share * columns[row][i];
        }
    }
    Mat4 inverse;
    for (int i = 0; i < 4; ++i) std::copy_n(&columns[i][4], 4, inverse[i].begin());
    return inverse;
}

Mat4 inverseTransposeOf3x3(const Mat4& m) {
    const Vec4 first = cross(m[1], m[2]);
    const float scale = 1 / dot(m[0], first);
    if (!std::isfinite(scale)) return identity;
    return {first * scale, cross(m[2], m[0]) * scale, cross(m[0], m[1]) * scale, identity[3]};
}

// Rodrigues's formula.
Mat4 rotation(float degrees, const Vec4& axis) {
    const Vec4 unit = unitOf(axis);
    if (unit == Vec4{}) return identity;
    const double radians = degrees * (std::numbers::pi / 180);
    const auto sine = float(std::sin(radians)), cosine = float(std::cos(radians));
    Mat4 result = identity;
    for (int i = 0; i < 3; ++i) {
        const Vec4 along = unit * unit[i];
        result[i] = along + (identity[i] - along) * cosine + cross(unit, identity[i]) * sine;
    }
    return result;
}

}  // namespace lanegl::legacy
