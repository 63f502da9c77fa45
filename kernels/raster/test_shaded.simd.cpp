// The depth and stencil tests for shaders that discard, write depth or turn alpha into coverage.
#include <bit>

#include "kernels/raster/depth_stencil.hpp"
#include "kernels/raster/fragment_lanes.hpp"
#include "kernels/raster/plane_access.hpp"
#include "kernels/raster/stages.hpp"
#include "kernels/simd/lists.hpp"

namespace lanegl::simd {
namespace {

template <PrimitiveKind kind>
[[gnu::flatten]] int testQuads(const TileDraw& draw, const SampleTests& tests, const Fragments& list,
                               const ShaderVerdict& verdict, Row& coverageRow) {
    const int samples = draw.setup->samples;
    int passedCount = 0;
    for (int lane = 0; lane < list.lanes(); lane += lanes) {
        const FragmentLanes own = fragmentLanes<Sharing::Quads>(list, lane);
        const Corners corners = readCorners<kind>(*draw.setup, vertexReader<Sharing::Quads>(draw.heap, list, lane));
        const DepthPlane plane = verdict.depth ? levelPlane(*draw.setup, load<Floats>(*verdict.depth, lane))
                                               : depthPlaneOf<kind>(*draw.setup, corners, draw.x, draw.y);
        const Ints coverage = verdict.kept ? own.coverage & load<Ints>(*verdict.kept, lane) : own.coverage;
        const Ints allowedSamples =
            verdict.coverageAlpha ? rounded(clamped(load<Floats>(*verdict.coverageAlpha, lane), 0, 1) * maxSamples)
                                  : Ints(maxSamples);

        Ints remaining = 0;
        for (int sample = 0; sample < samples; ++sample) {
            const int bit = 1 << (4 * sample);
            const Mask passed =
                testDepthStencil(tests, ListedQuads{list.places + lane / 4, sample}, draw.depth, draw.stencil,
                                 ((coverage & bit) != 0) & (allowedSamples > sample),
                                 depthOfSample(plane, toFloats(own.pixel.x), toFloats(own.pixel.y), samples, sample),
                                 isClockwise<kind>(corners));
            remaining = choose(passed, remaining | bit, remaining);
            passedCount += std::popcount(bitsOf(passed));
        }
        store(coverageRow, lane, remaining);
    }
    return passedCount;
}

}  // namespace

int testShaded(const TileDraw& draw, const SampleTests& tests, const Fragments& quads, const ShaderVerdict& verdict,
               Row& coverage) {
    return withKind(draw.setup->kind,
                    [&]<PrimitiveKind kind> { return testQuads<kind>(draw, tests, quads, verdict, coverage); });
}

}  // namespace lanegl::simd
