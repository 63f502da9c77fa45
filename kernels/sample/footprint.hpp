// From coordinates to the addresses and weights of texels in one plane (OpenGL ES 3.0, section 3.8.10.2).
#pragma once

#include "kernels/sample/stages.hpp"

namespace lanegl::simd {

// The level of each lane, or the base level for all of them, which needs no permutes.
struct EachLevel {
    Ints index;
    [[gnu::always_inline]] Ints operator()(const SamplerPlan::LevelTable& table) const { return lookUp(table, index); }
};

struct BaseLevel {
    Ints index = 0;
    [[gnu::always_inline]] Ints operator()(const SamplerPlan::LevelTable& table) const { return table[0]; }
};

// One coordinate of a lookup.
class Coordinate {
public:
    // Brings the coordinate within one period of its wrap mode, which also makes NaN and infinities harmless.
    [[gnu::always_inline]] Coordinate(Floats value, GLenum wrap, int offset) : wrap(wrap), offset(offset) {
        if (wrap == GL_REPEAT) {
            value = greater(value - xsimd::floor(value), 0.0f);
        } else if (wrap == GL_MIRRORED_REPEAT) {
            value = greater(fused(xsimd::floor(value * 0.5f), -2.0f, value), 0.0f);
        } else {
            // An offset can bring a point back from beyond the edge.
            value = offset ? clamped(value, -16, 16) : clamped(value, 0, 1);
        }
        scaled = value * float(wholeWeight);
    }

    // These two give fixed-point texels, not yet wrapped. The first has no fraction.
    [[gnu::always_inline]] Ints nearest(Ints size) const {
        return fixed(xsimd::floor(scaled * toFloats(size))) & -wholeWeight;
    }
    [[gnu::always_inline]] Ints linear(Ints size) const {
        return fixed(fused(scaled, toFloats(size), -0.5f * wholeWeight));
    }

    [[gnu::always_inline]] Ints wrapped(Ints texel, Ints size) const {
        if (wrap == GL_CLAMP_TO_EDGE) return xsimd::max(xsimd::min(texel, size - 1), Ints(0));
        const Ints period = wrap == GL_REPEAT ? size : size + size;
        if (offset) {
            texel -= period * truncated(xsimd::floor(toFloats(texel) / toFloats(period)));
        } else {
            // It is at most one texel out, and as an unsigned number the wrong choice is the larger.
            const Uints raised = xsimd::min(as<Uints>(texel), as<Uints>(texel + period));
            texel = as<Ints>(xsimd::min(raised, raised - as<Uints>(period)));
        }
        return wrap == GL_REPEAT ? texel : xsimd::min(texel, period - 1 - texel);
    }

private:
    [[gnu::always_inline]] Ints fixed(Floats position) const {
        return offset ? rounded(clamped(position, -0x1p30f, 0x1p30f)) + offset * wholeWeight : rounded(position);
    }

    Floats scaled;
    GLenum wrap;
    int offset;
};

// The position along one axis, under whichever of the two filters each lane's level of detail calls for.
class Filtering {
public:
    [[gnu::always_inline]] Filtering(const SamplerPlan& plan, const Points& points, int lane)
        : isMixed(plan.minifiesLinearly != plan.magnifiesLinearly), isLinear(true) {
        if (!isMixed) return;
        const Mask isMinified = asMask(load<Floats>(*points.lod, lane) > 0.0f);
        isLinear = plan.minifiesLinearly ? isMinified : ~isMinified;
    }

    [[gnu::always_inline]] Ints position(const Coordinate& coordinate, Ints size) const {
        const Ints linear = coordinate.linear(size);
        if (isMixed) [[unlikely]]
            return xsimd::select(isLinear, linear, coordinate.nearest(size));
        return linear;
    }

private:
    bool isMixed;
    Mask isLinear;
};

// Takes fixed-point positions.
[[gnu::always_inline]] inline std::array<Ints, 2> bilinearWeights(Ints x, Ints y) {
    static constexpr std::array<uint8_t, 16> lowHalfTwice = {0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13};
    constexpr int fraction = wholeWeight - 1;
    const auto fractionTwice = [](Ints position) {
        return shuffleBytes(position, lowHalfTwice) & (fraction * 0x10001);
    };
    const Ints columns = (fractionTwice(x) ^ fraction) + 1, up = fractionTwice(y);
    const Ints upper = scalePairs(columns, up + up);
    return {columns - upper, upper};
}

[[gnu::always_inline]] inline WideLanes advanced(const SamplerPlan& plan, const WideLanes& start,
                                                 const WideLanes& texels) {
    return {start[0] + (texels[0] << plan.texelShift), start[1] + (texels[1] << plan.texelShift)};
}

[[gnu::always_inline]] inline void storeAddresses(const SamplerPlan& plan, const WideLanes& start, Ints texel,
                                                  Addresses& to) {
    const WideLanes addresses = advanced(plan, start, widen(texel));
    store(static_cast<void*>(&to[0]), addresses[0]);
    store(static_cast<void*>(&to[lanes / 2]), addresses[1]);
}

// For each lane, the 2D image that it reads: a level, or one slice or face of it.
struct Plane {
    WideLanes start;
    Ints width, height, rowTexels;
};

// Sets the footprint and returns true if no lane's four texels touch an edge of its plane from outside.
[[gnu::always_inline]] inline bool locateInterior(const SamplerPlan& plan, const Plane& plane, Ints left, Ints lower,
                                                  Footprint& footprint) {
    footprint.isScattered =
        xsimd::any((as<Uints>(left) >= as<Uints>(plane.width - 1)) | (as<Uints>(lower) >= as<Uints>(plane.height - 1)));
    if (footprint.isScattered) return false;
    storeAddresses(plan, plane.start, lower * plane.rowTexels + left, footprint.corners[0]);
    store(footprint.rowBytes.data(), plane.rowTexels << plan.texelShift);
    return true;
}

[[gnu::always_inline]] inline void locateWrapped(const SamplerPlan& plan, const Plane& plane, const Coordinate& s,
                                                 const Coordinate& t, Ints left, Ints lower, Footprint& footprint) {
    const std::array<Ints, 2> columns = {s.wrapped(left, plane.width), s.wrapped(left + 1, plane.width)};
    for (int row = 0; row < 2; ++row) {
        const Ints rowStart = t.wrapped(lower + row, plane.height) * plane.rowTexels;
        for (int column = 0; column < 2; ++column)
            storeAddresses(plan, plane.start, rowStart + columns[column], footprint.corners[2 * row + column]);
    }
}

template <bool isLinear>
[[gnu::always_inline]] inline void locateInPlane(const SamplerPlan& plan, const Plane& plane, const Coordinate& s,
                                                 const Coordinate& t, const Filtering& filtering,
                                                 Footprint& footprint) {
    if constexpr (isLinear) {
        const Ints x = filtering.position(s, plane.width), y = filtering.position(t, plane.height);
        const Ints left = x >> fractionBits, lower = y >> fractionBits;
        footprint.weights = bilinearWeights(x, y);
        if (!locateInterior(plan, plane, left, lower, footprint)) [[unlikely]]
            locateWrapped(plan, plane, s, t, left, lower, footprint);
    } else {
        const Ints x = s.wrapped(s.nearest(plane.width) >> fractionBits, plane.width);
        const Ints y = t.wrapped(t.nearest(plane.height) >> fractionBits, plane.height);
        storeAddresses(plan, plane.start, y * plane.rowTexels + x, footprint.corners[0]);
    }
}

}  // namespace lanegl::simd
