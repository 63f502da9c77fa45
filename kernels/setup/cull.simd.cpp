// Drops the primitives that draw nothing, one primitive in each lane, and lists the rest for the bins.
#include <algorithm>

#include "kernels/prefetch.hpp"
#include "kernels/setup/outline.hpp"
#include "kernels/setup/side_planes.hpp"
#include "kernels/setup/stages.hpp"
#include "kernels/simd/lists.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

Ints packedTileRanges(const PixelBounds& bounds) {
    const auto field = [](Ints pixel, int byte) { return (pixel >> tileBits) << (8 * byte); };
    return field(bounds.first.x, 0) | field(bounds.first.y, 1) | field(bounds.last.x, 2) | field(bounds.last.y, 3);
}

// The cheap tests come first, for all primitives. The survivors are packed again for the rest, so that those have full
// vectors, and so that neither loop is too long for the processor to overlap its rounds.
struct Candidates {
    static constexpr int capacity = 256;

    uint32_t numbers[capacity + lanes], x[3][capacity + lanes], y[3][capacity + lanes], pointSizes[capacity + lanes];
    int count = 0;
};

// Whether the two points are not both beyond one side of the viewport.
Mask reachesViewport(const SetupState& state, const Points& from, const Points& to) {
    const auto reaches = [&](int axis, Ints low, Ints high) {
        const Interval sides = viewportSides(state, axis);
        return asMask((toFloats(high) >= sides.low) & (toFloats(low) <= sides.high));
    };
    Points low = lowest(from, to), high = highest(from, to);
    return reaches(0, low.x, high.x) & reaches(1, low.y, high.y);
}

template <PrimitiveKind kind>
[[gnu::flatten]] void findFacing(const SetupState& state, const ChunkVertices vertices, const uint16_t* corners,
                                 int first, int end, Candidates& out) {
    const Mask keepsClockwise(state.keepsClockwise), keepsCounterclockwise(state.keepsCounterclockwise);
    int count = 0;
    for (; first < end; first += lanes) {
        prefetchToRead(corners + (first + 4 * batchLanes) * int(kind), lanes * int(kind) * sizeof *corners);
        Corners shape = readCorners<kind>(state, [&, own = corners + first * int(kind)](int corner, int offset) {
            return loadRecords([&](int lane) -> const void* {
                const size_t vertex = own[lane * int(kind) + corner];
                if (kind != PrimitiveKind::Point) return vertices.points + vertex;
                return vertices.records + vertex * state.vertexBytes + offset;
            });
        });
        Mask alive = firstLanes(end - first);
        if constexpr (kind == PrimitiveKind::Triangle) {
            const Floats area = shape.doubleArea();
            alive = alive & ((asMask(area < 0) & keepsClockwise) | (asMask(area > 0) & keepsCounterclockwise));
        } else if (state.cullsOffToSide) {
            alive = alive & reachesViewport(state, shape.at[0], shape.at[int(kind) - 1]);
        }
        for (int corner = 0; corner < int(kind); ++corner) {
            appendChosen(out.x[corner] + count, shape.at[corner].x, alive);
            appendChosen(out.y[corner] + count, shape.at[corner].y, alive);
        }
        if constexpr (kind == PrimitiveKind::Point) store(out.pointSizes + count, shape.pointSize);
        count += appendChosen(out.numbers + count, laneIndices() + first, alive);
    }
    out.count = count;
}

template <PrimitiveKind kind, int samples>
[[gnu::flatten]] int keepCovering(const Rect clip, LineStyle style, const Candidates& candidates, const Survivors out,
                                  int kept) {
    if (samples > 1) style.shape = LineShape::Rectangle;  // as it is already, but the compiler cannot know
    for (int first = 0, end = candidates.count; first < end; first += lanes) {
        Corners shape;
        for (int corner = 0; corner < int(kind); ++corner)
            shape.at[corner] = {load<Ints>(candidates.x[corner] + first), load<Ints>(candidates.y[corner] + first)};
        if constexpr (kind == PrimitiveKind::Point) shape.pointSize = load<Floats>(candidates.pointSizes + first);

        auto outline = outlineOf<kind>(shape, style);
        PixelBounds bounds = pixelBounds(outline, samples, clip);
        Mask alive = bounds.any & firstLanes(end - first);
        if constexpr (kind == PrimitiveKind::Triangle && samples == 1) {
            Mask mayCover = ~isMicroPrimitive(outline, bounds);
            forEachOfFourPixels<kind>(outline, bounds,
                                      [&](const Points&, Mask covered) { mayCover = mayCover | covered; });
            alive = alive & mayCover;
        }
        appendChosen(reinterpret_cast<uint32_t*>(out.tiles + kept), packedTileRanges(bounds), alive);
        kept += appendChosen(out.numbers + kept, load<Ints>(candidates.numbers + first), alive);
    }
    return kept;
}

}  // namespace

int cull(const SetupState& state, const ChunkVertices& vertices, const uint16_t* corners, int count, Survivors out) {
    return withKind(state.kind, [&]<PrimitiveKind kind> {
        const auto keep = state.samplePlaces() == 1 ? keepCovering<kind, 1> : keepCovering<kind, maxSamples>;
        Candidates candidates;
        int kept = 0;
        for (int first = 0; first < count; first += Candidates::capacity) {
            findFacing<kind>(state, vertices, corners, first, std::min(first + Candidates::capacity, count),
                             candidates);
            kept = keep(state.clip, LineStyle(state), candidates, out, kept);
        }
        return kept;
    });
}

void listPrimitives(const SetupState& state, uint32_t records, uint32_t draw, const uint16_t* corners,
                    const uint32_t* numbers, int count, Primitive* out) {
    withKind(state.kind, [=, stride = state.vertexBytes]<PrimitiveKind kind> {
        for (int first = 0; first < count; first += lanes) {
            // Four corners are read for each primitive: two in each of the first two words.
            Floats4 words = loadRecords(
                [&](int lane) { return corners + (first + lane < count ? numbers[first + lane] : 0) * int(kind); });
            const auto record = [&](int corner) {
                corner = std::min(corner, int(kind) - 1);
                const Ints vertex = (as<Ints>(words[corner / 2]) >> (corner % 2 * 16)) & 0xffff;
                return as<Floats>(vertex * stride + int32_t(records));
            };
            storeRecords({record(0), record(1), record(2), as<Floats>(Uints(draw))},
                         [&](int lane) { return out + first + lane; });
        }
    });
}

int findRuns(const TileRange* tiles, int count, uint32_t* starts) {
    int runs = 1;
    starts[0] = 0;
    for (int first = 1; first < count; first += lanes) {
        const Mask changes = load<Ints>(tiles + first) != load<Ints>(tiles + first - 1);
        runs += appendChosen(starts + runs, laneIndices() + first, changes & firstLanes(count - first));
    }
    starts[runs] = count;
    return runs;
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
