// What it takes to sort a tile's primitives from front to back.
#include "kernels/raster/primitive_batch.hpp"
#include "kernels/raster/stages.hpp"
#include "kernels/simd/lists.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

template <PrimitiveKind kind>
[[gnu::flatten]] PrimitiveSurvey surveyOf(const TileDraw draw, const uint32_t* primitives, int count, float* depths) {
    const Rect area = draw.setup->clip.intersection({draw.x, draw.y, draw.x + tileSize, draw.y + tileSize});
    Floats least = 1, most = 0;
    Ints pixels = 0;
    for (int first = 0; first < count; first += lanes) {
        Corners corners = readCornersOf<kind>(draw, primitives + first);
        Floats sum = corners.z[0];
        for (int corner = 1; corner < int(kind); ++corner) sum += corners.z[corner];
        const Floats depth = clamped(sum * (1.0f / int(kind)), 0, 1);
        store(depths + first, depth);

        PixelBounds bounds = pixelBounds(outlineOf<kind>(corners, LineStyle(*draw.setup)), 1, area);
        const Mask counts = bounds.any & firstLanes(count - first);
        Points reach = bounds.last - bounds.first;
        pixels += choose(counts, (reach.x + 1) * (reach.y + 1), Ints(0));
        least = choose(counts, lesser(depth, least), least);
        most = choose(counts, greater(depth, most), most);
    }
    return {xsimd::reduce_min(least), xsimd::reduce_max(most), xsimd::reduce_add(pixels)};
}

}  // namespace

PrimitiveSurvey survey(const TileDraw& draw, const uint32_t* primitives, int count, float* depths) {
    return withKind(draw.setup->kind,
                    [&]<PrimitiveKind kind> { return surveyOf<kind>(draw, primitives, count, depths); });
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
