// The tests that follow a shader which discards, writes depth or turns alpha into coverage.
#include <bit>

#include "kernels/raster/depth_stencil.hpp"
#include "kernels/raster/fragment_lanes.hpp"
#include "kernels/raster/plane_access.hpp"
#include "kernels/raster/stages.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

void narrowCoverage(const LateTestInputs shaded, int count, Row& coverage) {
    if (shaded.kept)
        for (int lane = 0; lane < count; lane += lanes)
            store(coverage, lane, load<Ints>(coverage, lane) & load<Ints>(*shaded.kept, lane));
    if (!shaded.coverageAlpha) return;
    for (int lane = 0; lane < count; lane += lanes) {
        const Ints samples = rounded(clamped(load<Floats>(*shaded.coverageAlpha, lane), 0, 1) * maxSamples);
        Ints allowed = 0;
        for (int sample = 0; sample < maxSamples; ++sample)
            allowed |= choose(samples > sample, Ints(1 << 4 * sample), Ints(0));
        store(coverage, lane, load<Ints>(coverage, lane) & allowed);
    }
}

struct DepthsAndWindings {
    Row depths[maxSamples], clockwise;
};

template <PrimitiveKind kind, Sharing sharing>
[[gnu::flatten]] void findDepthsAndWindings(const TileDraw draw, const Fragments list, bool needsDepths,
                                            bool needsWindings, DepthsAndWindings& out) {
    const int samples = draw.setup->samples;
    SampleOffsets<maxSamples> offsets(*draw.setup);
    forEachWithCorners<kind, sharing>(draw, list, [&](const auto& own, const Corners& corners) {
        if (needsWindings)
            own.writeEach(out.clockwise, [&](int) { return choose(isClockwise<kind>(corners), Ints(1), Ints(0)); });
        if (!needsDepths) return;
        DepthPlane plane = depthPlaneOf<kind>(*draw.setup, corners, draw.x, draw.y);
        for (int sample = 0; sample < samples; ++sample)
            own.writeEach(out.depths[sample], [&](int member) {
                const Floats x = toFloats(own.pixel(member).x), y = toFloats(own.pixel(member).y);
                return samples == 1 ? plane.at(x, y) : offsets.depthAt(plane, x, y, sample);
            });
    });
}

void takeShadersDepths(const SetupState& setup, const Row& written, int count, DepthsAndWindings& out) {
    for (int lane = 0; lane < count; lane += lanes) {
        const Floats depth = levelPlane(setup, load<Floats>(written, lane)).at(0, 0);
        for (int sample = 0; sample < setup.samples; ++sample) store(out.depths[sample], lane, depth);
    }
}

// What is added to a stored depth to reverse the outcome of a tie with it.
int nudgeOfTies(const SampleTests& tests) {
    return (tests.direction() == DepthDirection::Less) == tests.depth.passesTies() ? -1 : 1;
}

enum class LateTests { Depth, DepthOutOfOrder, Stencil };

template <LateTests which, int samples>
[[gnu::flatten]] void testQuads(const TileDraw draw, SampleTests tests, const Fragments list,
                                const DepthsAndWindings& incoming, Row& coverage) {
    tests.testsStencil = which == LateTests::Stencil;
    tests.testsDepth |= !tests.testsStencil;
    const Ints nudge = nudgeOfTies(tests);
    forEachWithoutOverlap(list, [&](int lane, const uint32_t* positions) {
        const ListedQuads here(positions);
        const auto rule = [&](auto member) {
            return choose(load<Ints>(incoming.clockwise, lane) != 0, Ints(member(tests.stencil[1])),
                          Ints(member(tests.stencil[0])));
        };
        auto remaining = load<Ints>(coverage, lane);
        const Ints tested = choose(repeatInQuads(positions) == int(sparePosition), Ints(0), remaining);
        remaining ^= tested;
        for (int sample = 0; sample < samples; ++sample) {
            const int bit = 1 << (4 * sample);
            const auto planeOf = [&](uint32_t* first) { return first ? first + sample * planeWords : nullptr; };
            const auto test = [&](Ints nudges) {
                return testDepthStencil(tests, here, planeOf(draw.depth), planeOf(draw.stencil), (tested & bit) != 0,
                                        storedDepth(tests, load<Floats>(incoming.depths[sample], lane)), rule, nudges);
            };
            Mask passed;
            if constexpr (which == LateTests::DepthOutOfOrder) {
                // Against a primitive that was submitted later, a tie goes the other way.
                const Ints rank = repeatInQuads(list.ranks + lane / 4), drawn = here.read(planeOf(draw.ranks));
                passed = test(nudge & wordsOf(drawn > rank));
                here.write(planeOf(draw.ranks), choose(passed, rank, drawn));
            } else {
                passed = test(0);
            }
            remaining |= wordsOf(passed) & bit;
        }
        store(coverage, lane, remaining);
    });
}

template <int samples>
auto testerFor(const TileDraw& draw, const SampleTests& tests) {
    if (tests.testsStencil) return testQuads<LateTests::Stencil, samples>;
    return draw.ranks ? testQuads<LateTests::DepthOutOfOrder, samples> : testQuads<LateTests::Depth, samples>;
}

int countSamples(const Row& coverage, int count) {
    Ints total = 0;
    for (int lane = 0; lane < count; lane += lanes) total += ((load<Ints>(coverage, lane) * 0x1111) >> 12) & 15;
    return xsimd::reduce_add(total);
}

}  // namespace

void runLateTests(const TileDraw& draw, const SampleTests& tests, const Fragments& quads, const LateTestInputs& shaded,
                  Row& coverage, uint64_t* passed) {
    narrowCoverage(shaded, quads.lanes(), coverage);
    if (tests.testsDepth || tests.testsStencil) {
        DepthsAndWindings incoming;
        if (shaded.depth) takeShadersDepths(*draw.setup, *shaded.depth, quads.lanes(), incoming);
        const bool hasOnePrimitive = quads.primitives[0] == quads.primitives[quads.count - 1];
        if (!shaded.depth || tests.testsStencil)
            withKind(draw.setup->kind, [&]<PrimitiveKind kind> {
                const auto find = hasOnePrimitive ? findDepthsAndWindings<kind, Sharing::Primitive>
                                                  : findDepthsAndWindings<kind, Sharing::Quads>;
                find(draw, quads, !shaded.depth, tests.testsStencil, incoming);
            });
        const auto test = draw.setup->samples == 1 ? testerFor<1>(draw, tests) : testerFor<maxSamples>(draw, tests);
        test(draw, tests, quads, incoming, coverage);
    }
    if (passed) *passed += countSamples(coverage, quads.lanes());
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
