// Finds the samples that primitives cover in a tile, and tests them.
//
// Setup runs with one primitive in each lane, and lists the 4x4 blocks that each may cover. One flat loop then visits
// those blocks with one pixel in each lane, so primitives of any size and kind draw in order, with no branch that
// depends on their shape. Only the smallest and the largest leave that loop.
#include <algorithm>

#include "kernels/prefetch.hpp"
#include "kernels/raster/large_primitives.hpp"
#include "kernels/raster/micro_primitives.hpp"
#include "kernels/raster/stages.hpp"
#include "kernels/raster/visit_blocks.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

// Other cores wrote the heap, so ask early for vertices, and earlier still for the records that name them.
template <PrimitiveKind kind>
void prefetchAhead(const std::byte* heap, const uint32_t* primitives) {
#pragma GCC unroll 4
    for (int lane = 0; lane < lanes; ++lane) {
        prefetch(heap + primitives[rasterLookAhead - lanes + lane]);
        const Primitive& primitive = primitiveAt(heap, primitives[vertexLookAhead + lane]);
        for (int corner = 0; corner < int(kind); ++corner) prefetch(heap + primitive.vertices[corner]);
    }
}

// Takes a batch of primitives through whichever of the three ways suits each, in order.
template <PrimitiveKind kind, int samples>
class Rasterizer {
public:
    Rasterizer(const TileDraw& draw, const SampleTests& tests, const uint32_t* primitives, const RasterOutput& output)
        : draw(draw),
          tests(tests),
          primitives(primitives),
          output(output),
          loop(blockLoopFor(tests, output)),
          area(draw.setup->clip.intersection({draw.x, draw.y, draw.x + tileSize, draw.y + tileSize})),
          quadLimit(output.quads ? output.quads->count + enoughQuads : 0) {}

    int run(int count) {
        int done = 0;
        while (done < std::min(count, batchLanes) && done % lanes == 0 && list.hasRoom() && !hasEnoughQuads())
            done += addVector(done, std::min(lanes, count - done));
        drawMicroPrimitives();
        visitListed();
        return done;
    }

private:
    static constexpr int edges = edgeCount(kind);
    using Batch = PrimitiveBatch<edges, samples>;

    bool hasEnoughQuads() const { return output.quads && output.quads->count >= quadLimit; }

    // Returns for how many of the `used` primitives from `first` there was room.
    int addVector(int first, int used) {
        prefetchAhead<kind>(draw.heap, primitives + first);
        Corners corners = readCornersOf<kind>(draw, primitives + first);
        Outline<edges> outline = outlineOf<kind>(corners, LineStyle(*draw.setup));
        PixelBounds bounds = samples > 1 && draw.setup->samplesAtCenter ? pixelBounds(outline, 1, area)
                                                                        : pixelBounds(outline, samples, area);
        bounds.any = bounds.any & firstLanes(used);
        DepthPlane plane =
            tests.testsDepth ? depthPlaneOf<kind>(*draw.setup, corners, draw.x, draw.y) : levelPlane(*draw.setup, 0);
        if (samples == 1 && keepsNearest(loop) && xsimd::all(isMicroPrimitive(outline, bounds) | ~bounds.any)) {
            visitListed();
            microPrimitives.add<kind>(draw, tests, outline, bounds, plane, load<Ints>(primitives + first));
            return used;
        }
        drawMicroPrimitives();
        if (const HierarchicalDepth* depths = boundsFor(draw, tests)) {
            const Points origin{draw.x, draw.y};
            bounds.any = bounds.any & ~findHiddenPrimitives(*depths, tests, samples, plane, bounds.first - origin,
                                                            bounds.last - origin, bounds.any);
            if (xsimd::none(bounds.any)) return used;
        }
        batch.set(first, draw, outline, plane, bounds.any);
        if (const uint32_t large = findLarge<kind>(corners, outline, bounds)) [[unlikely]]
            return addAroundLarge(first, used, large, outline, bounds);
        const int listed = list.count;
        used = list.add(batch, first, used, outline, bounds, {draw.x, draw.y});
        // Larger ones may be hidden in part.
        if (list.count - listed >= 4 * lanes) dropHidden(listed, plane);
        return used;
    }

    void dropHidden(int first, const DepthPlane& planes) {
        if (const HierarchicalDepth* bounds = boundsFor(draw, tests))
            list.count =
                first + dropHiddenBlocks(*bounds, tests, samples, planes, list.blocks + first, list.count - first);
    }

    // The arguments are copies, so that the caller's can stay in registers.
    [[gnu::noinline, gnu::flatten]] int addAroundLarge(int first, int used, uint32_t large, Outline<edges> outline,
                                                       PixelBounds bounds) {
        for (int lane = 0; lane < used; ++lane) {
            if (const int end = std::min(lane + std::countr_zero(large >> lane), used); end > lane) {
                PixelBounds others = {bounds.first, bounds.last, bounds.any & firstLanes(end) & ~firstLanes(lane)};
                lane = list.add(batch, first, end, outline, others, {draw.x, draw.y});
                if (lane < end || lane == used) return lane;
            }
            visitListed();
            if (hasEnoughQuads()) return lane;
            drawLarge(first + lane, withinTile({bounds.first.x.get(lane), bounds.first.y.get(lane),
                                                bounds.last.x.get(lane) + 1, bounds.last.y.get(lane) + 1},
                                               draw.x, draw.y));
            if (hasEnoughQuads()) return lane + 1;
        }
        return used;
    }

    void drawLarge(int index, const Rect& bounds) {
        ClassifiedBlocks blocks;
        classifyBlocks(batch, index, bounds, draw, tests, blocks);
        visit({blocks.accepted, blocks.acceptedCount}, true);
        visit({blocks.partial, blocks.partialCount}, false);
    }

    void drawMicroPrimitives() {
        if (microPrimitives.count == 0) return;
        countDrawn(microPrimitives.count / blockSize);
        if (loop == BlockLoop::Nearest)
            microPrimitives.draw<false>(tests, draw.depth, output.visibility);
        else
            microPrimitives.draw<true>(tests, draw.depth, output.visibility);
    }

    void visitListed() { visit({list.blocks, size_t(std::exchange(list.count, 0))}, false); }

    void visit(std::span<const uint32_t> blocks, bool areWhole) {
        if (blocks.empty()) return;
        visitBlocks(batch, blocks, areWhole, loop, {draw, tests, primitives, output});
        countDrawn(int(blocks.size()));
    }

    void countDrawn(int blocks) const {
        if (draw.hierarchicalDepth) draw.hierarchicalDepth->blocksDrawn += blocks;
    }

    const TileDraw draw;
    const SampleTests& tests;
    const uint32_t* const primitives;
    const RasterOutput output;
    const BlockLoop loop;
    const Rect area;
    const int quadLimit;

    Batch batch;
    BlockList<edges, samples> list;
    MicroPrimitivePixels microPrimitives;
};

template <PrimitiveKind kind, int samples>
[[gnu::flatten]] int rasterizeBatch(const TileDraw& draw, const SampleTests& tests, const uint32_t* primitives,
                                    int count, const RasterOutput& output) {
    return Rasterizer<kind, samples>(draw, tests, primitives, output).run(count);
}

}  // namespace

int rasterize(const TileDraw& draw, const SampleTests& tests, const uint32_t* primitives, int count,
              const RasterOutput& output) {
    return withKind(draw.setup->kind, [&]<PrimitiveKind kind> {
        const auto run = draw.setup->samples == 1 ? rasterizeBatch<kind, 1> : rasterizeBatch<kind, maxSamples>;
        return run(draw, tests, primitives, count, output);
    });
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
