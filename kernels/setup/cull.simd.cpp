// Drops the primitives that draw nothing, one primitive in each lane.
#include <algorithm>

#include "kernels/setup/outline.hpp"
#include "kernels/setup/stages.hpp"
#include "kernels/simd/lists.hpp"

namespace lanegl::simd {
namespace {

// Whether a triangle covers the center of any of the 2x2 pixels from `first`. It must be no larger than those.
Mask coversAnyOfFour(const Outline<3>& outline, const Points& first) {
    const Points center = {(first.x << subpixelBits) + pixelCenter.x, (first.y << subpixelBits) + pixelCenter.y};
    std::array<Ints, 4> outside = {0, 0, 0, 0};  // in the sign bits
    for (const Edge& edge : outline.sides) {
        const Points offset = center - edge.through;
        const Ints value = edge.a * offset.x + edge.b * offset.y + edge.tieBreak();
        const Ints right = edge.a << subpixelBits, above = value + (edge.b << subpixelBits);
        outside = {outside[0] | value, outside[1] | (value + right), outside[2] | above, outside[3] | (above + right)};
    }
    return (outside[0] & outside[1] & outside[2] & outside[3]) >= 0;
}

Ints packedTileRanges(const PixelBounds& bounds) {
    const auto field = [](Ints pixel, int byte) { return (pixel >> tileBits) << (8 * byte); };
    return field(bounds.first.x, 0) | field(bounds.first.y, 1) | field(bounds.last.x, 2) | field(bounds.last.y, 3);
}

// Lists the numbers and tile ranges of the survivors among `count` primitives.
template <PrimitiveKind kind, int samples>
[[gnu::flatten]] int findSurvivors(const SetupState state, const ChunkVertices vertices, const uint16_t* corners,
                                   int count, uint32_t* numbers, TileRange* tiles) {
    int kept = 0;
    for (int first = 0; first < count; first += lanes, corners += lanes * int(kind)) {
        const Corners shape = readCorners<kind>(state, [&](int corner, int offset) {
            return loadRecords([&](int lane) -> const void* {
                const size_t vertex = corners[lane * int(kind) + corner];
                if (offset == 0) return vertices.points + vertex;
                return vertices.records + vertex * state.vertexBytes + offset;
            });
        });
        Mask alive = firstLanes(count - first);
        if constexpr (kind == PrimitiveKind::Triangle) {
            const Floats area = shape.doubleArea();
            alive = alive & ((asMask(area < 0) & Mask(state.keepsClockwise)) |
                             (asMask(area > 0) & Mask(state.keepsCounterclockwise)));
            if (xsimd::none(alive)) continue;
        }
        const auto outline = outlineOf<kind>(shape, samples);
        const PixelBounds bounds = pixelBounds(outline, samples, state.clip);
        alive = alive & bounds.any;
        if constexpr (kind == PrimitiveKind::Triangle && samples == 1) {
            const Points extent = outline.high - outline.low;
            const Mask tiny = xsimd::max(extent.x, extent.y) <= 2 * subpixels;
            if (xsimd::any(tiny)) alive = alive & (~tiny | coversAnyOfFour(outline, bounds.first));
        }
        appendChosen(reinterpret_cast<uint32_t*>(tiles + kept), packedTileRanges(bounds), alive);
        kept += appendChosen(numbers + kept, laneIndices() + first, alive);
    }
    return kept;
}

}  // namespace

int cull(const SetupState& state, const ChunkVertices& vertices, uint32_t recordsOffset, uint32_t draw,
         const uint16_t* corners, int count, Survivors out) {
    return withKind(state.kind, [&]<PrimitiveKind kind> {
        constexpr int stretch = 1024, each = int(kind);
        const auto find = state.samples == 1 ? findSurvivors<kind, 1> : findSurvivors<kind, maxSamples>;
        const uint32_t stride = state.vertexBytes;
        int total = 0;
        for (int first = 0; first < count; first += stretch, corners += stretch * each) {
            uint32_t numbers[stretch + lanes];
            const int kept =
                find(state, vertices, corners, std::min(stretch, count - first), numbers, out.tiles + total);
            for (int i = 0; i < kept; ++i) {
                const uint16_t* own = corners + numbers[i] * each;
                const auto record = [&](int corner) {
                    return recordsOffset + own[std::min(corner, each - 1)] * stride;
                };
                out.primitives[total + i] = {{record(0), record(1), record(2)}, draw};
            }
            total += kept;
        }
        return total;
    });
}

}  // namespace lanegl::simd
