// A batch of primitives after setup, in the form in which a tile's blocks and pixels are tested against them.
#pragma once

#include <bit>

#include "kernels/raster/raster.hpp"
#include "kernels/setup/outline.hpp"
#include "kernels/simd/integers.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

// Of a vector of primitives.
template <PrimitiveKind kind>
Corners readCornersOf(const TileDraw& draw, const uint32_t* primitives) {
    return readCorners<kind>(*draw.setup, [&](int corner, int offset) {
        return loadRecords(
            [&](int lane) { return draw.heap + offset + primitiveAt(draw.heap, primitives[lane]).vertices[corner]; });
    });
}

// A pixel of the tile is `y << 16 | x`, so that one multiply-add of pairs gives an edge function there.
template <class Integers>
constexpr Integers pairOf(Integers x, Integers y) {
    return (y << 16) | (x & 0xffff);
}

// The edge function at a sample, over `subpixels` and rounded down, which keeps its sign. That needs up to 39 bits, but
// a value past 2^30 cannot change sign within a tile: floats tell which are, and the rest are exact in wrapping sums.
inline Ints edgeValueAt(const Edge& edge, int x, int y) {
    Points offset = Points{x, y} - edge.through;
    Points pixels = {(offset.x + subpixels / 2) >> subpixelBits, (offset.y + subpixels / 2) >> subpixelBits};
    Points rest = offset - Points{pixels.x << subpixelBits, pixels.y << subpixelBits};
    const Ints exact =
        edge.a * pixels.x + edge.b * pixels.y + ((edge.a * rest.x + edge.b * rest.y + edge.tieBreak()) >> subpixelBits);
    const Floats estimate = dot({edge.a, edge.b}, pixels);
    return choose(xsimd::abs(estimate) < 0x1p30f, exact, truncated(clamped(estimate, -0x1p30f, 0x1p30f)));
}

// The same, for an edge that passes within a tile's width of the tile and is no longer than that.
inline Ints shortEdgeValueAt(const Edge& edge, int x, int y) {
    return (edge.a * (x - edge.through.x) + edge.b * (y - edge.through.y) + edge.tieBreak()) >> subpixelBits;
}

// All that it takes to test a block that lies inside its primitive.
struct BatchSurfaces {
    Row depth[4];
    Row clockwise;

    static Ints of(const Row& row, size_t primitive) { return int32_t(row.lanes[primitive]); }

    DepthPlane depthPlane(size_t primitive, float lowest, float highest) const {
        const auto term = [&](int index) { return as<Floats>(of(depth[index], primitive)); };
        return {term(0), term(1), term(2), term(3), lowest, highest};
    }
};

// Sample s of a pixel is inside edge e if atOrigin[e][s] + rise(e, pixel) >= 0.
template <int edges, int samples>
struct PrimitiveBatch : BatchSurfaces {
    // A slope has 24 bits. Its low 16 are in `slopes`, and the rest, over 2^steepBits, in `steepSlopes`.
    static constexpr int steepBits = 9;

    Row slopes[edges], steepSlopes[edges], atOrigin[edges][samples];
    bool hasLongEdges = false;

    // From the tile's first pixel.
    Ints rise(size_t primitive, int edge, Ints pixels, bool mayBeLong) const {
        const Ints low = dotPairs(of(slopes[edge], primitive), pixels);
        return mayBeLong ? low + dotPairs(of(steepSlopes[edge], primitive), pixels << steepBits) : low;
    }

    // Takes a vector of primitives. Only those in `wanted` have to come out right.
    void set(int first, const TileDraw& draw, const Outline<edges>& outline, const DepthPlane& plane, Mask wanted) {
        Points extent = outline.high - outline.low;
        if (xsimd::any(wanted & (xsimd::max(extent.x, extent.y) >= tileSize * subpixels))) {
            hasLongEdges = true;
            setEdges<true>(first, draw, outline);
        } else {
            setEdges<false>(first, draw, outline);
        }
        store(depth[0], first, plane.base);
        store(depth[1], first, plane.atOrigin);
        store(depth[2], first, plane.perX);
        store(depth[3], first, plane.perY);
        store(clockwise, first, choose(outline.clockwise, Ints(1), Ints(0)));
    }

private:
    template <bool mayBeLong>
    void setEdges(int first, const TileDraw& draw, const Outline<edges>& outline) {
        const auto steepPart = [](Ints slope) { return ((slope + 0x8000) >> 16) << (16 - steepBits); };
        const int places = samples > 1 ? draw.setup->samplePlaces() : 1;
#pragma GCC unroll 4
        for (int edge = 0; edge < edges; ++edge) {
            const Edge& side = outline.sides[edge];
            store(slopes[edge], first, pairOf(side.a, side.b));
            store(steepSlopes[edge], first, mayBeLong ? pairOf(steepPart(side.a), steepPart(side.b)) : Ints(0));
            for (int sample = 0; sample < samples; ++sample) {
                const SamplePosition position = samplePosition(places, sample);
                const int x = draw.x * subpixels + position.x, y = draw.y * subpixels + position.y;
                store(atOrigin[edge][sample], first,
                      mayBeLong ? edgeValueAt(side, x, y) : shortEdgeValueAt(side, x, y));
            }
        }
    }
};

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
