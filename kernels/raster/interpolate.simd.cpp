// Fills in a fragment shader's inputs (OpenGL ES 3.0, sections 3.4 to 3.6).
#include "kernels/raster/fragment_lanes.hpp"
#include "kernels/raster/stages.hpp"

namespace lanegl::simd {
namespace {

using Shares = std::array<Floats, 3>;

// How much each vertex counts at a point on the screen, to any common scale.
template <PrimitiveKind kind>
Shares sharesAt(const Corners& corners, const Points& point) {
    if constexpr (kind == PrimitiveKind::Point) {
        return {1, 0, 0};
    } else if constexpr (kind == PrimitiveKind::Line) {
        const Points along = corners.at[1] - corners.at[0];
        return {dot(corners.at[1] - point, along), dot(point - corners.at[0], along), 0};
    } else {
        const Points a = corners.at[0] - point, b = corners.at[1] - point, c = corners.at[2] - point;
        return {cross(b, c), cross(c, a), cross(a, b)};
    }
}

// The perspective-correct weights of the vertices after the first.
struct Weights {
    Floats second, third, scaledInverseW;
};

template <PrimitiveKind kind>
Weights weightsOf(const Corners& corners, const Shares& shares) {
    if constexpr (kind == PrimitiveKind::Point) return {0, 0, corners.inverseW[0]};
    const Floats second = shares[1] * corners.inverseW[1];
    const Floats third = kind == PrimitiveKind::Triangle ? shares[2] * corners.inverseW[2] : Floats(0);
    const Floats total = fused(shares[0], corners.inverseW[0], second + third), scale = Floats(1) / total;
    return {second * scale, third * scale, total};
}

Points within(const Points& pixelCorner, SamplePosition position) {
    return pixelCorner + Points{position.x, position.y};
}

// The center if the primitive holds it, else a sample that it holds. Coverage is no guide, since it lacks the samples
// that later primitives have hidden, and those depend on when the tile is shaded.
template <PrimitiveKind kind>
Weights centroidWeights(const Corners& corners, const Points& pixelCorner) {
    Shares chosen = sharesAt<kind>(corners, within(pixelCorner, pixelCenter));
    const auto isInside = [](const Shares& s) {
        return (lesser(s[0], lesser(s[1], s[2])) >= 0) | (greater(s[0], greater(s[1], s[2])) <= 0);
    };
#pragma GCC unroll 1
    for (const SamplePosition position : multisamplePositions) {
        const Shares candidate = sharesAt<kind>(corners, within(pixelCorner, position));
        const auto better = isInside(candidate) & ~isInside(chosen);
        for (int i = 0; i < 3; ++i) chosen[i] = choose(better, candidate[i], chosen[i]);
    }
    return weightsOf<kind>(corners, chosen);
}

// Writes the varyings from `first` to `end`, and up to three more. Differences keep a constant varying exact.
template <PrimitiveKind kind, class Lanes>
void blendVaryings(const Lanes& read, const Weights& weights, int first, int end, Row* rows, int lane) {
    for (int word = first; word < end; word += 4) {
        const int offset = int(sizeof(ScreenVertex)) + 4 * word;
        const Floats4 base = read(0, offset);
        Floats4 value = base;
#pragma GCC unroll 2
        for (int corner = 1; corner < int(kind); ++corner) {
            const Floats4 other = read(corner, offset);
            const Floats weight = corner == 1 ? weights.second : weights.third;
            for (int i = 0; i < 4; ++i) value[i] = fused(other[i] - base[i], weight, value[i]);
        }
        for (int i = 0; i < 4; ++i) store(rows[word + i], lane, value[i]);
    }
}

template <PrimitiveKind kind>
void writeBuiltIns(const TileDraw& draw, const FragmentInputs& inputs, int lane, const Corners& corners,
                   const Points& pixel, const Points& center, Floats inverseW) {
    if (inputs.fragCoord) {
        const DepthPlane plane = depthPlaneOf<kind>(*draw.setup, corners, draw.x, draw.y);
        store(inputs.fragCoord[0], lane, toFloats(center.x) * (1.0f / subpixels));
        store(inputs.fragCoord[1], lane, toFloats(center.y) * (1.0f / subpixels));
        store(inputs.fragCoord[2], lane, plane.at(toFloats(pixel.x), toFloats(pixel.y)));
        store(inputs.fragCoord[3], lane, inverseW);
    }
    if (inputs.frontFacing) {
        const int clockwiseIsFront = draw.setup->frontIsClockwise;
        store(*inputs.frontFacing, lane,
              choose(isClockwise<kind>(corners), Ints(clockwiseIsFront), Ints(!clockwiseIsFront)));
    }
    if (inputs.pointCoord) {
        const Points offset = center - corners.at[0];
        const Floats scale = kind == PrimitiveKind::Point ? Floats(1.0f / subpixels) / corners.pointSize : Floats(0);
        store(inputs.pointCoord[0], lane, fused(toFloats(offset.x), scale, 0.5f));
        store(inputs.pointCoord[1], lane, fused(toFloats(offset.y), -scale, 0.5f));
    }
}

template <PrimitiveKind kind, bool areQuads>
[[gnu::flatten]] void interpolateBatch(const TileDraw draw, const Fragments fragments, const FragmentInputs inputs) {
    const SetupState& setup = *draw.setup;
    const bool hasCentroids = areQuads && setup.varyings.centroid > 0 && setup.samples > 1;
    const int flatStart = setup.varyings.smooth + setup.varyings.centroid, flatEnd = setup.varyings.total();
    const int centerEnd = hasCentroids ? setup.varyings.smooth : flatStart;
    const bool hasBuiltIns = inputs.fragCoord || inputs.frontFacing || inputs.pointCoord;

    for (int lane = 0; lane < fragments.lanes(); lane += lanes) {
        const FragmentLanes<areQuads> read(draw.heap, fragments, lane);
        store(*inputs.coverage, lane, read.coverage);
        const Corners corners = readCorners<kind>(setup, read);
        const Points pixelCorner = {(read.pixel.x + draw.x) << subpixelBits, (read.pixel.y + draw.y) << subpixelBits};
        const Points center = within(pixelCorner, pixelCenter);
        const Shares shares = sharesAt<kind>(corners, center);
        const Weights weights = weightsOf<kind>(corners, shares);

        if (hasBuiltIns)
            writeBuiltIns<kind>(draw, inputs, lane, corners, read.pixel, center,
                                weights.scaledInverseW / (shares[0] + shares[1] + shares[2]));
        blendVaryings<kind>(read, weights, 0, centerEnd, inputs.varyings, lane);
        if (hasCentroids) [[unlikely]]
            blendVaryings<kind>(read, centroidWeights<kind>(corners, pixelCorner), centerEnd, flatStart,
                                inputs.varyings, lane);
        for (int word = flatStart; word < flatEnd; word += 4) {
            const Floats4 provoking = read(2, int(sizeof(ScreenVertex)) + 4 * word);
            for (int i = 0; i < 4; ++i) store(inputs.varyings[word + i], lane, provoking[i]);
        }
    }
}

}  // namespace

void interpolate(const TileDraw& draw, const Fragments& fragments, const FragmentInputs& inputs) {
    withKind(draw.setup->kind, [&]<PrimitiveKind kind> {
        (fragments.areQuads ? interpolateBatch<kind, true> : interpolateBatch<kind, false>)(draw, fragments, inputs);
    });
}

}  // namespace lanegl::simd
