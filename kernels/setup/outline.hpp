// The rules that give a triangle, a line or a point its shape and its depth, for a vector of primitives at a time.
// Culling, rasterization and interpolation all use these, so they cannot disagree.
#pragma once

#include <array>
#include <utility>

#include "kernels/setup/primitive.hpp"
#include "kernels/simd/lists.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

struct Points {
    Ints x, y;

    Points operator+(const Points& other) const { return {x + other.x, y + other.y}; }
    Points operator-(const Points& other) const { return {x - other.x, y - other.y}; }
};

// Twice the area of the triangle that two sides span, positive if counterclockwise. The sign is exact.
inline Floats cross(const Points& a, const Points& b) {
    return differenceOfProducts(toFloats(a.x), toFloats(b.y), toFloats(a.y), toFloats(b.x));
}

inline Floats dot(const Points& a, const Points& b) {
    return fused(toFloats(a.x), toFloats(b.x), toFloats(a.y) * toFloats(b.y));
}

inline Mask isXMajor(const Points& along) { return xsimd::abs(along.x) >= xsimd::abs(along.y); }

struct Corners {
    std::array<Points, 3> at;
    std::array<Floats, 3> z, inverseW;
    Floats pointSize;
    Mask ofClockwisePolygon = Mask(false);  // for lines and points
    bool isWideAliasedLine = false;

    // The direction in which a line's values change. The pixels that make an aliased line wide are copies of one.
    Points lineAxis() const {
        Points along = at[1] - at[0];
        if (!isWideAliasedLine) return along;
        const Mask xMajor = isXMajor(along);
        return {choose(xMajor, along.x, Ints(0)), choose(xMajor, Ints(0), along.y)};
    }
    Floats doubleArea() const { return cross(at[1] - at[0], at[2] - at[0]); }
};

// read(corner, byteOffset) gives four words of each lane's vertex record.
template <PrimitiveKind kind, class Reader>
Corners readCorners(const SetupState& state, const Reader& read) {
    Corners corners;
#pragma GCC unroll 3
    for (int i = 0; i < int(kind); ++i) {
        Floats4 words = read(i, 0);
        corners.at[i] = {as<Ints>(words[0]), as<Ints>(words[1])};
        corners.z[i] = words[2];
        corners.inverseW[i] = kind == PrimitiveKind::Triangle ? words[3] : xsimd::abs(words[3]);
        if (kind != PrimitiveKind::Triangle && i == 0) corners.ofClockwisePolygon = as<Ints>(words[3]) < 0;
    }
    if constexpr (kind == PrimitiveKind::Point)
        corners.pointSize = std::exchange(corners.inverseW[0], read(0, state.varyingsEnd())[3]);
    if constexpr (kind == PrimitiveKind::Line)
        corners.isWideAliasedLine = state.lineWidth > 1 && state.lineShape == LineShape::Aliased;
    return corners;
}

// A sample s is inside if a * (s.x - through.x) + b * (s.y - through.y) + tieBreak() >= 0.
struct Edge {
    Ints a, b;
    Points through;

    // A sample exactly on an edge counts as a hair to the right and a smaller hair up, so of two shapes that share the
    // edge exactly one covers it.
    Ints tieBreak() const { return (choose(a == 0, b, a) - 1) >> 31; }

    Edge flippedWhere(Mask flip) const { return {choose(flip, -a, a), choose(flip, -b, b), through}; }
};

// The inside is on the left of one who walks along `direction`.
inline Edge edgeAlong(const Points& through, const Points& direction) { return {-direction.y, direction.x, through}; }

constexpr int edgeCount(PrimitiveKind kind) { return kind == PrimitiveKind::Triangle ? 3 : 4; }

// A convex shape. Its samples lie from `low` up to, but not including, `high`.
template <int edges>
struct Outline {
    std::array<Edge, edges> sides;
    Points low, high;
    Mask clockwise = Mask(false);
};

inline Points lowest(const Points& a, const Points& b) { return {xsimd::min(a.x, b.x), xsimd::min(a.y, b.y)}; }
inline Points highest(const Points& a, const Points& b) { return {xsimd::max(a.x, b.x), xsimd::max(a.y, b.y)}; }

inline Outline<3> triangleOutline(const Corners& corners) {
    const auto& [p, q, r] = corners.at;
    const Mask clockwise = asMask(corners.doubleArea() < 0);
    return {{edgeAlong(p, q - p).flippedWhere(clockwise), edgeAlong(q, r - q).flippedWhere(clockwise),
             edgeAlong(r, p - r).flippedWhere(clockwise)},
            lowest(p, lowest(q, r)),
            highest(p, highest(q, r)),
            clockwise};
}

inline Outline<4> pointOutline(const Corners& corners) {
    const Ints radius = rounded(corners.pointSize * (0.5f * subpixels));
    Points low = corners.at[0] - Points{radius, radius}, high = corners.at[0] + Points{radius, radius};
    return {{Edge{1, 0, low}, Edge{0, 1, low}, Edge{-1, 0, high}, Edge{0, -1, high}}, low, high};
}

// The rectangle of a multisampled line (OpenGL ES 3.0, section 3.5.4). A smooth line has half a pixel more all round.
inline Outline<4> rectangleOutline(Points from, Points to, float width, bool isSmooth) {
    Points along = to - from, back = from - to;
    const Floats length = greater(xsimd::sqrt(dot(along, along)), 1);
    const auto halfOf = [&](float pixels) {
        const Floats scale = Floats(pixels * (0.5f * subpixels)) / length;
        return Points{rounded(toFloats(along.x) * scale), rounded(toFloats(along.y) * scale)};
    };
    Points ahead = halfOf(isSmooth ? width + 1 : width), left = {-ahead.y, ahead.x};
    if (isSmooth) {
        from = from - halfOf(1);
        to = to + halfOf(1);
    }
    Points reach = {xsimd::abs(left.x) + (1 + isSmooth), xsimd::abs(left.y) + (1 + isSmooth)};
    return {{edgeAlong(from - left, along), edgeAlong(from + left, back), Edge{along.x, along.y, from},
             Edge{-along.x, -along.y, to}},
            lowest(from, to) - reach,
            highest(from, to) + reach};
}

// The diamond-exit rule (section 3.5.1) picks one pixel in each column that an x-major line crosses: the one within
// half a pixel of it. An end inside a pixel's diamond counts as just before that pixel. A wide line is the thin one
// through its lowest pixels, and the pixels above those (OpenGL 3.3, section 3.5.2).
inline Outline<4> diamondExitOutline(const Points& from, const Points& to, int width) {
    Points along = to - from;
    const Mask xMajor = isXMajor(along);
    const auto inMinor = [&](int size) {
        return Points{choose(xMajor, Ints(0), Ints(size)), choose(xMajor, Ints(size), Ints(0))};
    };
    const Mask backwards = choose(xMajor, along.x, along.y) < 0;
    const auto boundaryAt = [&](const Points& end) {
        Points pixel = {(end.x - 1) & -subpixels, (end.y - 1) & -subpixels};
        Points offCenter = end - pixel - Points{subpixels / 2, subpixels / 2};
        const Ints distance = xsimd::abs(offCenter.x) + xsimd::abs(offCenter.y);
        const Mask inDiamond = distance < choose(offCenter.x > 0, Ints(subpixels / 2 + 1), Ints(subpixels / 2));
        const Ints beforePixel = choose(xMajor, pixel.x, pixel.y) + choose(backwards, Ints(subpixels), Ints(0));
        return choose(inDiamond, beforePixel, (choose(xMajor, end.x, end.y) + (subpixels / 2 - 1)) & -subpixels);
    };
    Points lowering = inMinor((width - 1) * (subpixels / 2));
    const Ints start = boundaryAt(from - lowering), stop = boundaryAt(to - lowering);
    const Ints first = choose(backwards, stop, start), last = choose(backwards, start, stop);

    Points major = {choose(xMajor, Ints(1), Ints(0)), choose(xMajor, Ints(0), Ints(1))};
    Points halfMinor = inMinor(width * (subpixels / 2));
    const Mask flip = backwards == xMajor;
    // Half the width, and room for rounding, beyond where the line crosses the middles of its first and last columns.
    const int reach = width * (subpixels / 2) + 8;
    const Ints fromMajor = choose(xMajor, from.x, from.y), fromMinor = choose(xMajor, from.y, from.x);
    const Floats run = greater(toFloats(xsimd::abs(choose(xMajor, along.x, along.y))), 1);
    const Floats slope = toFloats(choose(xMajor, along.y, along.x)) / choose(backwards, -run, run);
    const auto minorAt = [&](Ints position) { return fromMinor + rounded(toFloats(position - fromMajor) * slope); };
    const Ints atFirst = minorAt(first + subpixels / 2), atLast = minorAt(last - subpixels / 2);
    const Ints low = xsimd::min(atFirst, atLast) - reach, high = xsimd::max(atFirst, atLast) + reach;
    return {{edgeAlong(from - halfMinor, along).flippedWhere(flip),
             edgeAlong(from + halfMinor, from - to).flippedWhere(flip), Edge{major.x, major.y, {first, first}},
             Edge{-major.x, -major.y, {last, last}}},
            {choose(xMajor, first, low), choose(xMajor, low, first)},
            {choose(xMajor, last, high), choose(xMajor, high, last)}};
}

// A copy, which no store can change.
struct LineStyle {
    explicit LineStyle(const SetupState& state) : shape(state.lineShape), width(state.lineWidth) {}

    LineShape shape;
    float width;
};

template <PrimitiveKind kind>
Outline<edgeCount(kind)> outlineOf(const Corners& corners, LineStyle style) {
    if constexpr (kind == PrimitiveKind::Triangle) {
        return triangleOutline(corners);
    } else {
        const Points &from = corners.at[0], &to = corners.at[1];
        Outline<4> outline = kind == PrimitiveKind::Point ? pointOutline(corners)
                             : style.shape == LineShape::Aliased
                                 ? diamondExitOutline(from, to, int(style.width))
                                 : rectangleOutline(from, to, style.width, style.shape == LineShape::Smooth);
        outline.clockwise = corners.ofClockwisePolygon;
        return outline;
    }
}

// The pixels, ends included, that have a sample within an outline's bounds and lie in a rectangle.
struct PixelBounds {
    Points first, last;
    Mask any;
};

template <int edges>
PixelBounds pixelBounds(const Outline<edges>& outline, int samples, const Rect& within) {
    // Samples lie on a grid: one line a pixel, or four.
    const int gridBits = samples == 1 ? 0 : 2, stepBits = subpixelBits - gridBits, halfStep = 1 << (stepBits - 1);
    const auto lineFrom = [&](Ints position) { return (position + (halfStep - 1)) >> stepBits; };
    Points first = highest({lineFrom(outline.low.x), lineFrom(outline.low.y)},
                           {within.left << gridBits, within.bottom << gridBits});
    Points end = lowest({lineFrom(outline.high.x), lineFrom(outline.high.y)},
                        {within.right << gridBits, within.top << gridBits});
    return {{first.x >> gridBits, first.y >> gridBits},
            {(end.x - 1) >> gridBits, (end.y - 1) >> gridBits},
            (first.x < end.x) & (first.y < end.y)};
}

// Whether at most 2x2 pixels can be covered, by a shape small enough for plain 32-bit edge functions.
template <int edges>
Mask isMicroPrimitive(const Outline<edges>& outline, const PixelBounds& bounds) {
    Points pixels = bounds.last - bounds.first, extent = outline.high - outline.low;
    return (xsimd::max(pixels.x, pixels.y) < 2) & (xsimd::max(extent.x, extent.y) < tileSize * subpixels);
}

// Calls use(pixel, coversItsCenter) for the four pixels of a micro-primitive: even column and even row first, odd and
// odd last.
template <PrimitiveKind kind, class Use>
void forEachOfFourPixels(const Outline<edgeCount(kind)>& outline, const PixelBounds& bounds, Use use) {
#pragma GCC unroll 4
    for (int which = 0; which < 4; ++which) {
        const auto withParity = [](Ints first, int odd) { return odd ? first | 1 : (first + 1) & ~1; };
        Points pixel = {withParity(bounds.first.x, which & 1), withParity(bounds.first.y, which & 2)};
        Points center = {(pixel.x << subpixelBits) + pixelCenter.x, (pixel.y << subpixelBits) + pixelCenter.y};
        Ints outside = (bounds.last.x - pixel.x) | (bounds.last.y - pixel.y);  // in the sign bits
        if constexpr (kind != PrimitiveKind::Point)
            for (const Edge& edge : outline.sides)
                outside |=
                    (edge.a * (center.x - edge.through.x) + edge.tieBreak()) + edge.b * (center.y - edge.through.y);
        use(pixel, bounds.any & isNotNegative(outside));
    }
}

// Depth across a tile. The first vertex's depth is added last, so that it is rounded only once.
struct DepthPlane {
    Floats base, atOrigin, perX, perY;
    float lowest, highest;

    // x and y count pixels from the center of the tile's first one.
    Floats at(Floats x, Floats y) const {
        return clamped(base + fused(perX, x, fused(perY, y, atOrigin)), lowest, highest);
    }
};

inline DepthPlane levelPlane(const SetupState& state, Floats depth) {
    return {depth, 0, 0, 0, state.lowestDepth, state.highestDepth};
}

// Section 3.6.2, with the resolution doubled for a float buffer as it is for the others.
inline Floats polygonOffset(const SetupState& state, const Corners& corners, const DepthPlane& plane) {
    const Floats deepest = greater(corners.z[0], greater(corners.z[1], corners.z[2]));
    const Floats resolution = state.depthResolution > 0 ? Floats(state.depthResolution)
                                                        : as<Floats>(as<Ints>(deepest) & 0x7f800000) * 0x1p-22f;
    const Floats slope = greater(xsimd::abs(plane.perX), xsimd::abs(plane.perY));
    const Floats offset = fused(slope, state.offsetFactor, resolution * state.offsetUnits);
    if (state.offsetClamp > 0) return lesser(offset, state.offsetClamp);
    return state.offsetClamp < 0 ? greater(offset, state.offsetClamp) : offset;
}

template <PrimitiveKind kind>
DepthPlane depthPlaneOf(const SetupState& state, const Corners& corners, int tileX, int tileY) {
    DepthPlane plane = levelPlane(state, corners.z[0]);
    if constexpr (kind == PrimitiveKind::Point) return plane;

    Points side = corners.at[1] - corners.at[0];
    const Floats rise = corners.z[1] - corners.z[0];
    if constexpr (kind == PrimitiveKind::Line) {
        Points axis = corners.lineAxis();
        const Floats scale = rise * subpixels / dot(axis, axis);
        plane.perX = toFloats(axis.x) * scale;
        plane.perY = toFloats(axis.y) * scale;
    } else {
        Points other = corners.at[2] - corners.at[0];
        const Floats otherRise = corners.z[2] - corners.z[0], scale = Floats(subpixels) / corners.doubleArea();
        plane.perX = differenceOfProducts(rise, toFloats(other.y), otherRise, toFloats(side.y)) * scale;
        plane.perY = differenceOfProducts(otherRise, toFloats(side.x), rise, toFloats(other.x)) * scale;
        if (state.polygonOffset) plane.base += polygonOffset(state, corners, plane);
    }
    Points origin = Points{tileX * subpixels + pixelCenter.x, tileY * subpixels + pixelCenter.y} - corners.at[0];
    plane.atOrigin = fused(plane.perX, toFloats(origin.x), plane.perY * toFloats(origin.y)) * (1.0f / subpixels);
    return plane;
}

// Calls function.operator()<kind>().
template <class Function>
decltype(auto) withKind(PrimitiveKind kind, Function function) {
    if (kind == PrimitiveKind::Triangle) return function.template operator()<PrimitiveKind::Triangle>();
    if (kind == PrimitiveKind::Line) return function.template operator()<PrimitiveKind::Line>();
    return function.template operator()<PrimitiveKind::Point>();
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
