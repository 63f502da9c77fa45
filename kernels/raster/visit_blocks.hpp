// Tests the samples of listed blocks, with one pixel in each lane, and notes those that pass.
#pragma once

#include <algorithm>
#include <bit>
#include <functional>

#include "kernels/raster/cover_blocks.hpp"
#include "kernels/raster/depth_stencil.hpp"
#include "kernels/raster/plane_access.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

// The commonest cases get loops of their own, without the branches of the rest.
enum class BlockLoop {
    Nearest,          // a depth test that keeps the least, perhaps a visibility buffer, and nothing else
    NearestReversed,  // the same, but it keeps the greatest
    Untested,         // no depth or stencil test
    DepthTested,      // any depth test, but no stencil test
    StencilTested,
};

inline BlockLoop blockLoopFor(const SampleTests& tests, const RasterOutput& output) {
    if (tests.testsStencil) return BlockLoop::StencilTested;
    if (!tests.testsDepth) return BlockLoop::Untested;
    if (!tests.keepsNearest() || tests.enabledSamples != ~0u || output.quads || output.passed)
        return BlockLoop::DepthTested;
    return tests.direction() == DepthDirection::Less ? BlockLoop::Nearest : BlockLoop::NearestReversed;
}

constexpr bool keepsNearest(BlockLoop loop) { return loop <= BlockLoop::NearestReversed; }

struct BlockTargets {
    const TileDraw& draw;
    const SampleTests& tests;
    const uint32_t* primitives;
    const RasterOutput& output;
};

// With one quad in each lane, so four vectors of the list at a time.
template <int samples>
[[gnu::flatten, gnu::noinline]] void appendQuads(VectorList<samples>& vectors, int found, const BlockTargets& targets) {
    const auto byQuad = [](const uint32_t* words) {
        return permuted<[](int lane) { return lane / quads; }>(as<Ints>(loadQuads([=](int) { return words; })));
    };
    const Ints firstPixel = (laneIndices() & (quads - 1)) << 2;
    const Fragments list = *targets.output.quads;
    const uint32_t *primitives = targets.primitives, *ranks = targets.output.ranks;
    int count = list.count;
    std::fill_n(vectors.squares + found, 3, vectors.squares[0]);
    for (int first = 0; first < found; first += 4) {
        Ints coverage = 0;
        for (int sample = 0; sample < samples; ++sample)
            coverage |= (~shiftedRight(byQuad(vectors.missed[sample] + first), firstPixel) & 15) << (4 * sample);
        const Mask isCovered = (coverage > 0) & firstLanes(quads * (found - first));
        const auto appendByPrimitive = [&](uint32_t* to, const uint32_t* values) {
            uint32_t four[4];
            for (int i = 0; i < 4; ++i) four[i] = values[squareOf(vectors.squares[first + i]).primitive];
            appendChosen(to + count, byLane<Ints>([&](int lane) { return four[lane / quads]; }), isCovered);
        };
        appendByPrimitive(list.primitives, primitives);
        if (ranks) appendByPrimitive(list.ranks, ranks);
        const Ints position = positionOf(byQuad(vectors.squares + first)) | firstPixel;
        count += appendChosen(list.places + count, coverage << Fragments::coverageShift | position, isCovered);
    }
    targets.output.quads->count = count;
}

// The squares are those of `vectors`, or else of blocks that lie wholly inside one primitive. Unless the loop keeps the
// nearest, it leaves in `vectors` those in which something passed, and returns their number.
template <int samples, BlockLoop loop, bool areWhole>
[[gnu::flatten, gnu::noinline]] size_t testSamples(const BatchSurfaces& __restrict batch,
                                                   std::span<const uint32_t> squares, VectorList<samples>& vectors,
                                                   const BlockTargets& targets) {
    static constexpr auto wholeNumbers = tabulate<float, tileSize>(std::identity());
    SampleTests tests = targets.tests;
    tests.testsStencil = loop == BlockLoop::StencilTested;
    if (loop == BlockLoop::DepthTested) tests.testsDepth = true;
    if (keepsNearest(loop)) tests.enabledSamples = ~0u;
    const TileDraw draw = targets.draw;
    Visibility* const visibility = targets.output.visibility;
    const uint32_t* const primitives = targets.primitives;
    const float lowestDepth = draw.setup->lowestDepth, highestDepth = draw.setup->highestDepth;
    SampleOffsets<samples> offsets(*draw.setup);
    const size_t firstIndex = squareOf(squares.front()).primitive;
    const StencilRule firstRule = tests.stencil[batch.clockwise.lanes[firstIndex]];
    size_t found = 0;
    for (size_t i = 0; i < squares.size(); ++i) {
        const uint32_t word = squares[i];
        const Square& square = squareOf(squares[i]);
        const size_t index = areWhole ? firstIndex : square.primitive;
        const Ints primitive = int32_t(primitives[index]);
        const Floats left = wholeNumbers[square.x], bottom = wholeNumbers[square.y];
        DepthPlane plane = batch.depthPlane(index, lowestDepth, highestDepth);
        const StencilRule stencil = areWhole ? firstRule : targets.tests.stencil[batch.clockwise.lanes[index]];
        const auto rule = [&](auto member) { return Ints(member(stencil)); };
        if (visibility) visibility->touchedBlocks[square.block] = true;
#pragma GCC unroll 4
        for (int vector = 0; vector < (areWhole ? blockVectors : 1); ++vector) {
            const size_t position = positionOf(word) + vector * lanes;
            const Floats x = left + byLane<Floats>([=](int lane) { return float(columnOf(vector * lanes + lane)); });
            const Floats y = bottom + byLane<Floats>([=](int lane) { return float(rowOf(vector * lanes + lane)); });
            uint32_t missed = allLanes;
#pragma GCC unroll 4
            for (int sample = 0; sample < samples; ++sample) {
                const AdjacentSamples here = {sample * planeWords + position};
                const Ints depth = storedDepth(tests, offsets.depthAt(plane, x, y, sample));
                Ints failed = areWhole ? Ints(0) : vectors.outside[i][sample];  // in the sign bits
                if (samples > 1 && !(tests.enabledSamples >> sample & 1)) failed = -1;
                if constexpr (keepsNearest(loop))
                    failed = keepNearest < loop ==
                             BlockLoop::NearestReversed > (tests, draw.depth + here.position, failed, depth);
                else if constexpr (loop != BlockLoop::Untested)
                    failed = ~wordsOf(
                        testDepthStencil(tests, here, draw.depth, draw.stencil, isNotNegative(failed), depth, rule));
                if (visibility) {
                    uint32_t* shown = visibility->primitives + here.position;
                    store(shown, chooseBySign(failed, load<Ints>(shown), primitive));
                }
                if constexpr (!keepsNearest(loop)) missed &= vectors.missed[sample][found] = signsOf(failed);
            }
            if constexpr (keepsNearest(loop)) continue;
            vectors.squares[found] = word + stepToVector(vector);
            found += missed != allLanes;
        }
    }
    return found;
}

template <int samples, bool areWhole>
auto testerFor(BlockLoop loop) {
    using enum BlockLoop;
    static constexpr std::array testers = {
        testSamples<samples, Nearest, areWhole>, testSamples<samples, NearestReversed, areWhole>,
        testSamples<samples, Untested, areWhole>, testSamples<samples, DepthTested, areWhole>,
        testSamples<samples, StencilTested, areWhole>};
    return testers[int(loop)];
}

// Blocks that `areWhole` lie inside one primitive and the scissor box.
template <int edges, int samples>
[[gnu::noinline]] void visitBlocks(const PrimitiveBatch<edges, samples>& batch, std::span<const uint32_t> blocks,
                                   bool areWhole, BlockLoop loop, const BlockTargets& targets) {
    const Rect area = withinTile(targets.draw.setup->clip, targets.draw.x, targets.draw.y);
    const auto cover =
        batch.hasLongEdges || cutsBlocks(area) ? coverBlocks<true, edges, samples> : coverBlocks<false, edges, samples>;
    const RasterOutput& output = targets.output;
    const bool keepsAllCovered =
        loop == BlockLoop::Untested && !output.visibility && targets.tests.enabledSamples == ~0u;
    VectorList<samples> vectors;
    while (!blocks.empty()) {
        const std::span<const uint32_t> run = blocks.first(std::min(blocks.size(), vectors.mostBlocks));
        blocks = blocks.subspan(run.size());
        size_t found =
            areWhole ? testerFor<samples, true>(loop)(batch, run, vectors, targets) : cover(batch, run, area, vectors);
        if (found > 0 && !areWhole && !keepsAllCovered)
            found = testerFor<samples, false>(loop)(batch, {vectors.squares, found}, vectors, targets);
        if (output.passed) [[unlikely]]
            for (const auto& missed : vectors.missed)
                for (const uint32_t bits : std::span(missed, found)) *output.passed += std::popcount(bits ^ allLanes);
        if (output.quads && found > 0) appendQuads(vectors, int(found), targets);
    }
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
