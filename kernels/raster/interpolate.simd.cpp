// Fills in a fragment shader's inputs (OpenGL ES 3.0, sections 3.4 to 3.6).
//
// Each step is a short loop over the batch. One long loop would wait on its division, with too much between one
// vector's and the next for the processor to overlap them.
#include <algorithm>
#include <bit>

#include "kernels/raster/fragment_lanes.hpp"
#include "kernels/raster/stages.hpp"
#include "kernels/simd/permute.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

using Barycentrics = std::array<Floats, 3>;

// How much each vertex counts at a point on the screen, to any common scale. The point is whole pixels to the right of
// `from` and above it, so that the pixels of a quad share most of the work.
template <PrimitiveKind kind>
Barycentrics barycentricsAt(const Corners& corners, const Points& from, int right = 0, int up = 0) {
    if constexpr (kind == PrimitiveKind::Point) {
        return {1, 0, 0};
    } else if constexpr (kind == PrimitiveKind::Line) {
        const Points along = corners.lineAxis(), point = from + Points{right * subpixels, up * subpixels};
        return {dot(corners.at[1] - point, along), dot(point - corners.at[0], along), 0};
    } else {
        // Floats hold these differences exactly, and corners that all lanes share are converted only once.
        Barycentrics x, y;
        for (int i = 0; i < 3; ++i) {
            x[i] = toFloats(corners.at[i].x) - toFloats(from.x) - float(right * subpixels);
            y[i] = toFloats(corners.at[i].y) - toFloats(from.y) - float(up * subpixels);
        }
        const auto across = [&](int a, int b) { return differenceOfProducts(x[a], y[b], y[a], x[b]); };
        return {across(1, 2), across(2, 0), across(0, 1)};
    }
}

// The perspective-correct weights of the vertices after the first.
struct Weights {
    Row second, third;
};

template <PrimitiveKind kind>
Floats scaledInverseW(const Corners& corners, const Barycentrics& barycentrics) {
    Floats total = barycentrics[0] * corners.inverseW[0];
    for (int i = 1; i < int(kind); ++i) total = fused(barycentrics[i], corners.inverseW[i], total);
    return total;
}

// barycentricsOf(member) gives those of each pixel.
template <PrimitiveKind kind, class Lanes, class Function>
void writeWeights(const Lanes& own, const Corners& corners, Weights& weights, Function barycentricsOf) {
    typename Lanes::Values second, third;
#pragma GCC unroll 4
    for (int member = 0; member < Lanes::pixels; ++member) {
        Barycentrics barycentrics = barycentricsOf(member);
        const Floats scale = Floats(1) / scaledInverseW<kind>(corners, barycentrics);
        if constexpr (int(kind) > 1) second[member] = barycentrics[1] * corners.inverseW[1] * scale;
        if constexpr (int(kind) > 2) third[member] = barycentrics[2] * corners.inverseW[2] * scale;
    }
    if constexpr (int(kind) > 1) own.write(weights.second, second);
    if constexpr (int(kind) > 2) own.write(weights.third, third);
}

template <Sharing sharing>
[[gnu::flatten]] void writeCoverage(const Fragments list, Row& coverage) {
    for (int first = 0; first < list.count; first += lanes) {
        FragmentLanes<sharing> own(list, first);
        own.writeEach(coverage, [&](int member) { return own.coverage(member); });
    }
}

template <PrimitiveKind kind, Sharing sharing>
[[gnu::flatten]] void findWeightsAtCenters(const TileDraw draw, const Fragments list, Weights& weights) {
    forEachWithCorners<kind, sharing>(draw, list, [&](const auto& own, const Corners& corners) {
        writeWeights<kind>(own, corners, weights, [&](int member) {
            return barycentricsAt<kind>(corners, subpixelAt(draw, own.pixel(0)), member & 1, member >> 1);
        });
    });
}

// Full-screen passes and most 2D drawing: w is 1, and the corners lie on so coarse a grid that every barycentric in the
// tile is a whole number of its cells, below 2^23. Then barycentricsAt rounds nothing, and neither does their sum.
bool isExactlyAffine(const std::byte* heap, const Primitive& triangle) {
    std::array<ScreenVertex, 3> corners;
    for (int i = 0; i < 3; ++i) corners[i] = *reinterpret_cast<const ScreenVertex*>(heap + triangle.vertices[i]);
    const auto [p, q, r] = corners;
    if (p.inverseW != 1 || q.inverseW != 1 || r.inverseW != 1) return false;
    const uint32_t sides = (q.at.x - p.at.x) | (q.at.y - p.at.y) | (r.at.x - p.at.x) | (r.at.y - p.at.y);
    const uint32_t toPixels = sides | (p.at.x - pixelCenter.x) | (p.at.y - pixelCenter.y) | subpixels;
    const auto reach = [&](int32_t ScreenPoint::* axis) {
        const auto [least, most] = std::minmax({p.at.*axis, q.at.*axis, r.at.*axis});
        return int64_t(most - least) + tileSize * subpixels;
    };
    return reach(&ScreenPoint::x) * reach(&ScreenPoint::y) >> (std::countr_zero(sides) + std::countr_zero(toPixels)) <
           1 << 23;
}

// The same bits as findWeightsAtCenters gives such a triangle, from plane equations.
[[gnu::flatten]] void findAffineWeights(const TileDraw draw, const Fragments list, Weights& weights) {
    constexpr PrimitiveKind kind = PrimitiveKind::Triangle;
    forEachWithCorners<kind, Sharing::Primitive>(draw, list, [&](const auto& own, const Corners& corners) {
        Barycentrics atOrigin = barycentricsAt<kind>(corners, subpixelAt(draw, {0, 0}));
        const Floats scale = Floats(1) / scaledInverseW<kind>(corners, atOrigin);
        const auto write = [&](Row& row, Floats first, const Points& oppositeSide) {
            const Floats right = toFloats(-oppositeSide.y << subpixelBits),
                         up = toFloats(oppositeSide.x << subpixelBits);
            first = fused(right, toFloats(own.pixel(0).x), fused(up, toFloats(own.pixel(0).y), first));
            const Floats4 members = {first, first + right, first + up, first + (right + up)};
            own.writeEach(row, [&](int member) { return members[member] * scale; });
        };
        write(weights.second, atOrigin[1], corners.at[0] - corners.at[2]);
        write(weights.third, atOrigin[2], corners.at[1] - corners.at[0]);
    });
}

// At the center if the primitive holds it, else at a sample that it holds. Coverage is no guide, since it lacks the
// samples that later primitives have hidden, and those depend on when the tile is shaded.
template <PrimitiveKind kind>
[[gnu::noinline, gnu::flatten]] Barycentrics barycentricsAtCentroid(const TileDraw& draw, const Corners& corners,
                                                                    const Points& pixel) {
    const auto isInside = [](const Barycentrics& s) {
        return (lesser(s[0], lesser(s[1], s[2])) >= 0) | (greater(s[0], greater(s[1], s[2])) <= 0);
    };
    Barycentrics chosen = barycentricsAt<kind>(corners, subpixelAt(draw, pixel));
    for (const SamplePosition position : multisamplePositions) {
        Barycentrics candidate = barycentricsAt<kind>(corners, subpixelAt(draw, pixel, position));
        const auto better = isInside(candidate) & ~isInside(chosen);
        for (int i = 0; i < 3; ++i) chosen[i] = choose(better, candidate[i], chosen[i]);
    }
    return chosen;
}

template <PrimitiveKind kind>
[[gnu::noinline, gnu::flatten]] void findWeightsAtCentroids(const TileDraw& draw, const Fragments& quadList,
                                                            Weights& weights) {
    forEachWithCorners<kind, Sharing::Quads>(draw, quadList, [&](const auto& own, const Corners& corners) {
        writeWeights<kind>(own, corners, weights,
                           [&](int member) { return barycentricsAtCentroid<kind>(draw, corners, own.pixel(member)); });
    });
}

template <Sharing sharing>
[[gnu::noinline, gnu::flatten]] void writeFragCoordXy(const TileDraw& draw, const Fragments list, Row* rows) {
    const Floats left = float(draw.x) + 0.5f, bottom = float(draw.y) + 0.5f;
    for (int first = 0; first < list.count; first += lanes) {
        FragmentLanes<sharing> own(list, first);
        Points pixel = own.pixel(0);
        own.writeEach(rows[0], [&](int member) { return toFloats(pixel.x) + (left + float(member & 1)); });
        own.writeEach(rows[1], [&](int member) { return toFloats(pixel.y) + (bottom + float(member >> 1)); });
    }
}

template <PrimitiveKind kind, Sharing sharing>
[[gnu::noinline, gnu::flatten]] void writeFragCoordZw(const TileDraw& tile, const Fragments& fragments, Row* rows) {
    const TileDraw draw = tile;  // copies, which no store can change
    const Fragments list = fragments;
    forEachWithCorners<kind, sharing>(draw, list, [&](const auto& own, const Corners& corners) {
        const auto center = [&](int member) { return subpixelAt(draw, own.pixel(member)); };
        DepthPlane plane = depthPlaneOf<kind>(*draw.setup, corners, draw.x, draw.y);
        own.writeEach(rows[2], [&](int member) {
            return plane.at(toFloats(own.pixel(member).x), toFloats(own.pixel(member).y));
        });
        own.writeEach(rows[3], [&](int member) {
            Barycentrics barycentrics = barycentricsAt<kind>(corners, center(member));
            return scaledInverseW<kind>(corners, barycentrics) / (barycentrics[0] + barycentrics[1] + barycentrics[2]);
        });
    });
}

template <PrimitiveKind kind, Sharing sharing>
[[gnu::noinline, gnu::flatten]] void writeFrontFacing(const TileDraw& draw, const Fragments& list, Row& row) {
    const int clockwiseIsFront = draw.setup->frontIsClockwise;
    forEachWithCorners<kind, sharing>(draw, list, [&](const auto& own, const Corners& corners) {
        const Ints isFront = choose(isClockwise<kind>(corners), Ints(clockwiseIsFront), Ints(!clockwiseIsFront));
        own.writeEach(row, [&](int) { return isFront; });
    });
}

template <PrimitiveKind kind, Sharing sharing>
[[gnu::noinline, gnu::flatten]] void writePointCoord(const TileDraw& draw, const Fragments& list, Row* rows) {
    forEachWithCorners<kind, sharing>(draw, list, [&](const auto& own, const Corners& corners) {
        const auto offset = [&, tile = draw](int member) {
            return subpixelAt(tile, own.pixel(member)) - corners.at[0];
        };
        const Floats scale = kind == PrimitiveKind::Point ? Floats(1.0f / subpixels) / corners.pointSize : Floats(0);
        own.writeEach(rows[0], [&](int member) { return fused(toFloats(offset(member).x), scale, 0.5f); });
        const Floats scaleY = draw.setup->pointOriginIsLowerLeft ? scale : -scale;
        own.writeEach(rows[1], [&](int member) { return fused(toFloats(offset(member).y), scaleY, 0.5f); });
    });
}

// The varyings from `first` to `end` come from that many corners, or from `baseCorner` alone.
struct Varyings {
    int first, end;
    int baseCorner = 0;

    static int offsetOf(int word) { return int(sizeof(ScreenVertex)) + 4 * word; }
};

// `terms` are a base and the differences from it, which keep a constant varying exact.
template <int corners>
Floats interpolated(const std::array<Floats, corners>& terms, Floats second, Floats third) {
    Floats value = terms[0];
    if constexpr (corners > 1) value = fused(terms[1], second, value);
    if constexpr (corners > 2) value = fused(terms[2], third, value);
    return value;
}

// The weights of four vectors stay in registers, whether the batch has that many or not.
template <int corners>
void interpolateOnePrimitive(const std::byte* heap, const Fragments& list, const Weights& weights, Varyings varyings,
                             Row* rows) {
    const std::array<uint32_t, 3> vertices = primitiveAt(heap, list.primitives[0]).vertices;
    for (int lane = 0, count = list.lanes(); lane < count; lane += 4 * lanes) {
        Floats4 second, third;
        for (int v = 0; v < 4; ++v) {
            second[v] = load<Floats>(weights.second, lane + v * lanes);
            third[v] = load<Floats>(weights.third, lane + v * lanes);
        }
        for (int word = varyings.first; word < varyings.end; ++word) {
            std::array<Floats, corners> terms;
            for (int i = 0; i < corners; ++i) {
                const std::byte* record = heap + vertices[corners == 1 ? varyings.baseCorner : i];
                terms[i] = *reinterpret_cast<const float*>(record + Varyings::offsetOf(word));
                if (i > 0) terms[i] -= terms[0];
            }
            for (int v = 0; v < 4; ++v)
                store(rows[word], lane + v * lanes, interpolated<corners>(terms, second[v], third[v]));
        }
    }
}

// Reads four varyings at a time, and writes the first `count` of them.
template <int corners, bool areQuads, int count>
void interpolateFourWords(const std::byte* heap, const Fragments& list, const Weights& weights, Varyings varyings,
                          Row* rows) {
    constexpr int records = areQuads ? quads : lanes;
    const uint32_t* primitives = list.primitives;
    const std::byte* firstWord = heap + Varyings::offsetOf(varyings.first);
    for (int lane = 0, end = list.lanes(); lane < end; lane += lanes, primitives += records) {
        const auto second = load<Floats>(weights.second, lane), third = load<Floats>(weights.third, lane);
        std::array<Floats4, corners> words;
        unrolled<corners>([&]<int i>() {
            const auto addressOf = [&](int fragment) {
                return firstWord +
                       primitiveAt(heap, primitives[fragment]).vertices[corners == 1 ? varyings.baseCorner : i];
            };
            // Quads take differences before they spread to their lanes.
            words[i] = areQuads ? Floats4{loadQuads(addressOf)} : loadRecords(addressOf);
            for (int k = 0; i > 0 && k < (areQuads ? 1 : count); ++k) words[i][k] -= words[0][k];
        });
        unrolled<count>([&]<int k>() {
            std::array<Floats, corners> terms;
            for (int i = 0; i < corners; ++i) terms[i] = areQuads ? spread<k>(words[i][0]) : words[i][k];
            store(rows[varyings.first + k], lane, interpolated<corners>(terms, second, third));
        });
    }
}

// May write one more varying than there are.
template <int corners, bool areQuads>
void interpolateEachPrimitive(const std::byte* heap, const Fragments& list, const Weights& weights, Varyings varyings,
                              Row* rows) {
    for (; varyings.end - varyings.first > 2; varyings.first += 4)
        interpolateFourWords<corners, areQuads, 4>(heap, list, weights, varyings, rows);
    if (varyings.first < varyings.end) interpolateFourWords<corners, areQuads, 2>(heap, list, weights, varyings, rows);
}

template <int corners, Sharing sharing>
[[gnu::flatten]] void interpolateVaryings(const std::byte* heap, const Fragments& list, const Weights& weights,
                                          Varyings varyings, Row* rows) {
    if constexpr (sharing == Sharing::Primitive)
        interpolateOnePrimitive<corners>(heap, list, weights, varyings, rows);
    else
        interpolateEachPrimitive<corners, sharing == Sharing::Quads>(heap, list, weights, varyings, rows);
}

template <PrimitiveKind kind, Sharing sharing>
void interpolateBatch(const TileDraw& draw, const Fragments& list, const FragmentInputs& inputs) {
    const VaryingLayout varyings = draw.setup->varyings;
    const bool hasCentroids = varyings.centroid > 0 && draw.setup->samplePlaces() > 1;
    const int flatStart = varyings.smooth + varyings.centroid, centerEnd = hasCentroids ? varyings.smooth : flatStart;

    Weights weights;
    writeCoverage<sharing>(list, *inputs.coverage);
    if (inputs.fragCoord) writeFragCoordXy<sharing>(draw, list, inputs.fragCoord);
    if (inputs.fragCoord && !inputs.skipsFragCoordZw) writeFragCoordZw<kind, sharing>(draw, list, inputs.fragCoord);
    if (inputs.frontFacing) writeFrontFacing<kind, sharing>(draw, list, *inputs.frontFacing);
    if (inputs.pointCoord) writePointCoord<kind, sharing>(draw, list, inputs.pointCoord);
    if (centerEnd > 0) {
        if (kind == PrimitiveKind::Triangle && sharing == Sharing::Primitive &&
            isExactlyAffine(draw.heap, primitiveAt(draw.heap, list.primitives[0])))
            findAffineWeights(draw, list, weights);
        else
            findWeightsAtCenters<kind, sharing>(draw, list, weights);
        interpolateVaryings<int(kind), sharing>(draw.heap, list, weights, {0, centerEnd}, inputs.varyings);
    }
    if (hasCentroids) {
        findWeightsAtCentroids<kind>(draw, list, weights);
        interpolateVaryings<int(kind), Sharing::Quads>(draw.heap, list, weights, {centerEnd, flatStart},
                                                       inputs.varyings);
    }
    if (varyings.flat > 0)
        interpolateVaryings<1, sharing>(draw.heap, list, weights,
                                        {flatStart, varyings.total(), draw.setup->provokingCorner}, inputs.varyings);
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

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
