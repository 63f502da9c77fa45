// Antialiased lines (OpenGL 3.3, section 3.5.2). A pixel counts as a square that is turned to lie along the line.
#include "kernels/raster/fragment_lanes.hpp"
#include "kernels/raster/stages.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

// How much of a pixel's width lies within a span, when their middles are so far apart.
Floats overlap(Floats span, Floats distance) {
    return clamped(lesser(span, fused(span, 0.5f, 0.5f) - xsimd::abs(distance)), 0, 1);
}

[[gnu::flatten]] void findCoveredShares(const TileDraw draw, const Fragments list, Row& shares) {
    const float width = draw.setup->lineWidth;
    forEachWithCorners<PrimitiveKind::Line, Sharing::Quads>(draw, list, [&](const auto& own, const Corners& corners) {
        Points along = corners.at[1] - corners.at[0];
        const Floats length = greater(xsimd::sqrt(dot(along, along)), 1);
        const Floats toPixels = Floats(1.0f / subpixels) / length, span = length * (1.0f / subpixels);
        own.writeEach(shares, [&](int member) {
            Points offset = subpixelAt(draw, own.pixel(member)) - corners.at[0];
            return overlap(width, cross(along, offset) * toPixels) *
                   overlap(span, fused(dot(along, offset), toPixels, span * -0.5f));
        });
    });
}

}  // namespace

void smoothLines(const TileDraw& draw, const Fragments& quadList, std::span<Row* const> alphas) {
    Row shares;
    findCoveredShares(draw, quadList, shares);
    for (Row* alpha : alphas)
        for (int lane = 0; lane < quadList.lanes(); lane += lanes)
            store(*alpha, lane, load<Floats>(*alpha, lane) * load<Floats>(shares, lane));
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
