// The geometry of cube maps: which face a direction meets, and what lies beyond a face's edges.
#pragma once

#include "kernels/simd/integers.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

using Floats3 = std::array<Floats, 3>;

// A vector along a face's s, t and outward axes.
template <class Number>
struct FaceVector {
    Number s, t, major;
};

// The face that each lane's direction meets (OpenGL ES 3.0, table 3.21).
class CubeFace {
public:
    [[gnu::always_inline]] explicit CubeFace(const Floats3& direction) {
        const Floats x = xsimd::abs(direction[0]), y = xsimd::abs(direction[1]), z = xsimd::abs(direction[2]);
        isZ = z >= greater(x, y);
        isY = (y >= x) & ~isZ;
        sign = choose(majorOf(direction) < 0.0f, Floats(-0.0f), Floats(0.0f));
    }

    [[gnu::always_inline]] Ints index() const {
        return choose(isZ, Ints(4), choose(isY, Ints(2), Ints(0))) + as<Ints>(as<Uints>(sign) >> 31);
    }

    [[gnu::always_inline]] FaceVector<Floats> toFace(const Floats3& vector) const {
        const auto& [x, y, z] = vector;
        return {choose(isY, x, choose(isZ, x, -z) ^ sign), choose(isY, z ^ sign, -y), majorOf(vector) ^ sign};
    }

    // The direction's s and t on the face.
    [[gnu::always_inline]] std::array<Floats, 2> placeOf(const Floats3& direction) const {
        FaceVector<Floats> local = toFace(direction);
        const Floats scale = 0.5f / local.major;
        constexpr float belowOne = 0x1.fffffep-1f;
        return {clamped(fused(local.s, scale, 0.5f), 0, belowOne), clamped(fused(local.t, scale, 0.5f), 0, belowOne)};
    }

private:
    [[gnu::always_inline]] Floats majorOf(const Floats3& vector) const {
        return choose(isZ, vector[2], choose(isY, vector[1], vector[0]));
    }

    Floats::batch_bool_type isZ, isY;
    Floats sign;
};

// How the texels just beyond an edge lie on the neighbouring face. Walking along the edge in the direction that its
// own coordinate grows starts at a corner of the neighbour, and steps by one texel in x or in y.
enum EdgeField {
    edgeFaceMask = 7,
    edgeStartsRightBit = 3,
    edgeStartsTopBit = 4,
    edgeStepXShift = 8,   // a signed byte
    edgeStepYShift = 16,  // a signed half word
};

namespace cube {

struct Axis {
    int index, sign;

    bool operator==(const Axis&) const = default;
    constexpr int dot(Axis other) const { return index == other.index ? sign * other.sign : 0; }
};

inline constexpr FaceVector<Axis> faces[6] = {
    {{2, -1}, {1, -1}, {0, 1}}, {{2, 1}, {1, -1}, {0, -1}}, {{0, 1}, {2, 1}, {1, 1}},
    {{0, 1}, {2, -1}, {1, -1}}, {{0, 1}, {1, -1}, {2, 1}},  {{0, -1}, {1, -1}, {2, -1}},
};

// Entry 2 * face is for the edge at the low end of `out`, and the next for the one at the high end.
consteval std::array<int32_t, 16> edgesAcross(Axis FaceVector<Axis>::* out, Axis FaceVector<Axis>::* along) {
    std::array<int32_t, 16> edges{};
    for (int edge = 0; edge < 12; ++edge) {
        const FaceVector<Axis>& face = faces[edge / 2];
        const Axis beyond = {(face.*out).index, edge % 2 ? (face.*out).sign : -(face.*out).sign};
        const int neighbour = 2 * beyond.index + (beyond.sign < 0);
        const auto step = [&](Axis axis) { return axis.dot(face.*along); };
        const auto startsHigh = [&](Axis axis) { return axis == face.major || step(axis) < 0; };
        const Axis s = faces[neighbour].s, t = faces[neighbour].t;
        edges[edge] = neighbour | startsHigh(s) << edgeStartsRightBit | startsHigh(t) << edgeStartsTopBit |
                      (step(s) & 0xff) << edgeStepXShift | step(t) << edgeStepYShift;
    }
    return edges;
}

inline constexpr auto edgesAcrossS = edgesAcross(&FaceVector<Axis>::s, &FaceVector<Axis>::t);
inline constexpr auto edgesAcrossT = edgesAcross(&FaceVector<Axis>::t, &FaceVector<Axis>::s);

}  // namespace cube
}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
