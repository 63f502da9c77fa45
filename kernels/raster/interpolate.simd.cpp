// Fills in a fragment shader's inputs (OpenGL ES 3.0, sections 3.4 to 3.6).
//
// Each step is a short loop over the batch. One long loop would wait on its division, with too much between one
// vector's and the next for the processor to overlap them.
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
    Row second, third;
};

template <PrimitiveKind kind>
Floats scaledInverseW(const Corners& corners, const Shares& shares) {
    Floats total = shares[0] * corners.inverseW[0];
    for (int i = 1; i < int(kind); ++i) total = fused(shares[i], corners.inverseW[i], total);
    return total;
}

template <PrimitiveKind kind>
void storeWeights(const Corners& corners, const Shares& shares, Weights& weights, int lane) {
    const Floats scale = Floats(1) / scaledInverseW<kind>(corners, shares);
    if constexpr (int(kind) > 1) store(weights.second, lane, shares[1] * corners.inverseW[1] * scale);
    if constexpr (int(kind) > 2) store(weights.third, lane, shares[2] * corners.inverseW[2] * scale);
}

Points subpixelAt(const TileDraw& draw, const Points& pixel, SamplePosition position) {
    return {(pixel.x << subpixelBits) + (draw.x * subpixels + position.x),
            (pixel.y << subpixelBits) + (draw.y * subpixels + position.y)};
}

// Calls use(lane, corners, fragments) for each vector.
template <PrimitiveKind kind, Sharing sharing, class Use>
void forEachShape(const TileDraw& draw, const Fragments& list, Use use) {
    forEachVector<sharing>(
        draw.heap, list, [&](const auto& read) { return readCorners<kind>(*draw.setup, read); },
        [&](int lane, const Corners& corners) { use(lane, corners, fragmentLanes<sharing>(list, lane)); });
}

template <PrimitiveKind kind, Sharing sharing>
[[gnu::flatten]] void weighAtCenters(const TileDraw draw, const Fragments list, Row& coverage, Weights& weights) {
    forEachShape<kind, sharing>(draw, list, [&](int lane, const Corners& corners, const FragmentLanes& own) {
        store(coverage, lane, own.coverage);
        storeWeights<kind>(corners, sharesAt<kind>(corners, subpixelAt(draw, own.pixel, pixelCenter)), weights, lane);
    });
}

// At the center if the primitive holds it, else at a sample that it holds. Coverage is no guide, since it lacks the
// samples that later primitives have hidden, and those depend on when the tile is shaded.
template <PrimitiveKind kind>
[[gnu::noinline]] void weighAtCentroids(const TileDraw& draw, const Fragments& quadList, Weights& weights) {
    const auto isInside = [](const Shares& s) {
        return (lesser(s[0], lesser(s[1], s[2])) >= 0) | (greater(s[0], greater(s[1], s[2])) <= 0);
    };
    forEachShape<kind, Sharing::Quads>(draw, quadList, [&](int lane, const Corners& corners, const FragmentLanes& own) {
        Shares chosen = sharesAt<kind>(corners, subpixelAt(draw, own.pixel, pixelCenter));
        for (const SamplePosition position : multisamplePositions) {
            const Shares candidate = sharesAt<kind>(corners, subpixelAt(draw, own.pixel, position));
            const auto better = isInside(candidate) & ~isInside(chosen);
            for (int i = 0; i < 3; ++i) chosen[i] = choose(better, candidate[i], chosen[i]);
        }
        storeWeights<kind>(corners, chosen, weights, lane);
    });
}

template <PrimitiveKind kind, Sharing sharing>
[[gnu::noinline, gnu::flatten]] void writeBuiltIns(const TileDraw draw, const Fragments list,
                                                   const FragmentInputs inputs) {
    forEachShape<kind, sharing>(draw, list, [&](int lane, const Corners& corners, const FragmentLanes& own) {
        const Points center = subpixelAt(draw, own.pixel, pixelCenter);
        if (inputs.fragCoord) {
            const DepthPlane plane = depthPlaneOf<kind>(*draw.setup, corners, draw.x, draw.y);
            const Shares shares = sharesAt<kind>(corners, center);
            store(inputs.fragCoord[0], lane, toFloats(center.x) * (1.0f / subpixels));
            store(inputs.fragCoord[1], lane, toFloats(center.y) * (1.0f / subpixels));
            store(inputs.fragCoord[2], lane, plane.at(toFloats(own.pixel.x), toFloats(own.pixel.y)));
            store(inputs.fragCoord[3], lane,
                  scaledInverseW<kind>(corners, shares) / (shares[0] + shares[1] + shares[2]));
        }
        if (inputs.frontFacing) {
            const int clockwiseIsFront = draw.setup->frontIsClockwise;
            store(*inputs.frontFacing, lane,
                  choose(isClockwise<kind>(corners), Ints(clockwiseIsFront), Ints(!clockwiseIsFront)));
        }
        if (inputs.pointCoord) {
            const Points offset = center - corners.at[0];
            const Floats scale =
                kind == PrimitiveKind::Point ? Floats(1.0f / subpixels) / corners.pointSize : Floats(0);
            store(inputs.pointCoord[0], lane, fused(toFloats(offset.x), scale, 0.5f));
            store(inputs.pointCoord[1], lane, fused(toFloats(offset.y), -scale, 0.5f));
        }
    });
}

// Writes the varyings from `first` to `end`, and up to three more, from that many corners, or from `baseCorner`
// alone. Differences keep a constant varying exact.
template <int corners, Sharing sharing>
[[gnu::flatten]] void blendVaryings(const std::byte* heap, const Fragments list, const Weights& weights, int first,
                                    int end, Row* rows, int baseCorner = 0) {
    for (int word = first; word < end; word += 4) {
        const auto baseAndDifferences = [baseCorner, offset = int(sizeof(ScreenVertex)) + 4 * word](const auto& read) {
            std::array<Floats4, corners> terms = {read(corners == 1 ? baseCorner : 0, offset)};
#pragma GCC unroll 2
            for (int corner = 1; corner < corners; ++corner) {
                terms[corner] = read(corner, offset);
                for (int i = 0; i < 4; ++i) terms[corner][i] -= terms[0][i];
            }
            return terms;
        };
        forEachVector<sharing>(
            heap, list, baseAndDifferences, [&](int lane, const std::array<Floats4, corners>& terms) {
                Floats4 value = terms[0];
                for (int corner = 1; corner < corners; ++corner) {
                    const auto weight = load<Floats>(corner == 1 ? weights.second : weights.third, lane);
                    for (int i = 0; i < 4; ++i) value[i] = fused(terms[corner][i], weight, value[i]);
                }
                for (int i = 0; i < 4; ++i) store(rows[word + i], lane, value[i]);
            });
    }
}

template <PrimitiveKind kind, Sharing sharing>
void interpolateBatch(const TileDraw& draw, const Fragments& list, const FragmentInputs& inputs) {
    const VaryingLayout varyings = draw.setup->varyings;
    const bool hasCentroids = varyings.centroid > 0 && draw.setup->samples > 1;
    const int flatStart = varyings.smooth + varyings.centroid, centerEnd = hasCentroids ? varyings.smooth : flatStart;

    Weights weights;
    weighAtCenters<kind, sharing>(draw, list, *inputs.coverage, weights);
    if (inputs.fragCoord || inputs.frontFacing || inputs.pointCoord) writeBuiltIns<kind, sharing>(draw, list, inputs);
    blendVaryings<int(kind), sharing>(draw.heap, list, weights, 0, centerEnd, inputs.varyings);
    if (hasCentroids) {
        weighAtCentroids<kind>(draw, list, weights);
        blendVaryings<int(kind), Sharing::Quads>(draw.heap, list, weights, centerEnd, flatStart, inputs.varyings);
    }
    if (varyings.flat > 0)
        blendVaryings<1, sharing>(draw.heap, list, weights, flatStart, varyings.total(), inputs.varyings,
                                  draw.setup->provokingCorner);
}

bool hasOnePrimitive(const Fragments& quadList) {
    Mask differs(false);
    for (int first = 0; first < quadList.count; first += lanes)
        differs = differs | ((load<Ints>(quadList.primitives + first) != int32_t(quadList.primitives[0])) &
                             firstLanes(quadList.count - first));
    return xsimd::none(differs);
}

}  // namespace

void interpolate(const TileDraw& draw, const Fragments& fragments, const FragmentInputs& inputs) {
    withKind(draw.setup->kind, [&]<PrimitiveKind kind> {
        if (!fragments.areQuads) return interpolateBatch<kind, Sharing::Nothing>(draw, fragments, inputs);
        if (hasOnePrimitive(fragments)) return interpolateBatch<kind, Sharing::Primitive>(draw, fragments, inputs);
        interpolateBatch<kind, Sharing::Quads>(draw, fragments, inputs);
    });
}

}  // namespace lanegl::simd
