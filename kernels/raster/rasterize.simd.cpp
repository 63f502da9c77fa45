// Finds the samples that primitives cover in a tile, and tests them.
//
// Setup runs with one primitive in each lane, and lists the 4x4 blocks that each may cover. One flat loop then visits
// those blocks with one pixel in each lane, so primitives of any size and kind draw in order, with no branch that
// depends on their shape.
#include <algorithm>
#include <bit>
#include <cstring>

#include "kernels/raster/depth_stencil.hpp"
#include "kernels/raster/plane_access.hpp"
#include "kernels/raster/specks.hpp"
#include "kernels/raster/stages.hpp"
#include "kernels/simd/lists.hpp"

namespace lanegl::simd {
namespace {

// A batch of primitives after setup. Sample s of the tile's pixel (x, y) is inside edge e if
// atOrigin[e][s] + perX[e] * x + perY[e] * y >= 0.
template <int edges, int samples>
struct Batch {
    Row perX[edges], perY[edges], atOrigin[edges][samples];
    Row depth[4];
    Row clockwise;

    // A visit is `primitive << 8 | block`.
    uint32_t visits[maxBlocksPerCall + maxLanes];
    int visitCount = 0;

    // For a vector of small primitives and one that fills the tile.
    bool hasRoom() const { return visitCount <= maxBlocksPerCall - tileBlocks - 4 * lanes; }
};

// The edge function at a sample, over `subpixels` and rounded down, which keeps its sign. That needs up to 39 bits, but
// a value past 2^30 cannot change sign within a tile: floats tell which are, and the rest are exact in wrapping sums.
Ints edgeValueAt(const Edge& edge, int x, int y) {
    const Points offset = Points{x, y} - edge.through;
    const Points pixels = {(offset.x + subpixels / 2) >> subpixelBits, (offset.y + subpixels / 2) >> subpixelBits};
    const Points rest = offset - Points{pixels.x << subpixelBits, pixels.y << subpixelBits};
    const Ints exact =
        edge.a * pixels.x + edge.b * pixels.y + ((edge.a * rest.x + edge.b * rest.y + edge.tieBreak()) >> subpixelBits);
    const Floats estimate = dot({edge.a, edge.b}, pixels);
    return choose(xsimd::abs(estimate) < 0x1p30f, exact, truncated(clamped(estimate, -0x1p30f, 0x1p30f)));
}

// Lists the blocks of a larger primitive that no edge rules out, a row at a time.
template <int edges, int samples>
[[gnu::noinline]] void listBlocksInsideEdges(Batch<edges, samples>& batch, int primitive, int firstBlock,
                                             int lastBlock) {
    const int left = firstBlock % blocksAcross, right = lastBlock % blocksAcross, bottom = firstBlock / blocksAcross;
    const auto own = [&](const Row& row) { return int32_t(row.lanes[primitive]); };
    int count = batch.visitCount;
    for (int column = left; column <= right; column += lanes) {
        const Ints columns = laneIndices() + column;
        std::array<Ints, edges> best;  // the edge function at the sample of each block where it is highest
        for (int edge = 0; edge < edges; ++edge) {
            const int32_t perX = own(batch.perX[edge]), perY = own(batch.perY[edge]);
            int32_t atOrigin = INT32_MIN;
            for (const Row& row : batch.atOrigin[edge]) atOrigin = std::max(atOrigin, own(row));
            const int32_t withinBlock = (blockSize - 1) * (std::max(perX, 0) + std::max(perY, 0));
            best[edge] = columns * (blockSize * perX) + (atOrigin + withinBlock + bottom * blockSize * perY);
        }
        for (int row = bottom; row <= lastBlock / blocksAcross; ++row) {
            Ints outside = right - columns;
            for (int edge = 0; edge < edges; ++edge) {
                outside |= best[edge];
                best[edge] += blockSize * own(batch.perY[edge]);
            }
            count += appendChosen(batch.visits + count, columns + (primitive << 8 | row * blocksAcross), outside >= 0);
        }
    }
    batch.visitCount = count;
}

// Lists the blocks of a vector's first `count` primitives, and returns for how many there was room.
template <int edges, int samples>
int listBlocks(Batch<edges, samples>& batch, int first, int count, const PixelBounds& bounds, const Points& origin) {
    const Points low = {(bounds.first.x - origin.x) >> 2, (bounds.first.y - origin.y) >> 2};
    const Points more = Points{(bounds.last.x - origin.x) >> 2, (bounds.last.y - origin.y) >> 2} - low;
    const Ints visit = ((laneIndices() + first) << 8) + (low.y << 4) + low.x;

    // Up to 2x2 blocks are listed untested: all four are written, those that count first.
    const Ints second = visit + choose(more.x == 0, Ints(blocksAcross), Ints(1)), above = visit + blocksAcross;
    uint32_t candidates[lanes][4], blockCounts[lanes], lastVisits[lanes];
    storeRecords({as<Floats>(visit), as<Floats>(second), as<Floats>(above), as<Floats>(above + 1)},
                 [&](int lane) { return candidates[lane]; });
    store(blockCounts, choose(bounds.any, (more.x + 1) * (more.y + 1), Ints(0)));
    store(lastVisits, visit + (more.y << 4) + more.x);

    const uint32_t largeLanes = bitsOf(bounds.any & ((more.x | more.y) > 1));
    int visits = batch.visitCount;
    for (int lane = 0; lane < count; ++lane) {
        if (largeLanes >> lane & 1) {
            batch.visitCount = visits;
            listBlocksInsideEdges(batch, first + lane, candidates[lane][0] & 0xff, lastVisits[lane] & 0xff);
            if (!batch.hasRoom()) return lane + 1;
            visits = batch.visitCount;
        } else {
            std::memcpy(batch.visits + visits, candidates[lane], sizeof candidates[lane]);
            visits += int(blockCounts[lane]);
        }
    }
    batch.visitCount = visits;
    return count;
}

template <int edges, int samples>
void storeSetup(Batch<edges, samples>& batch, int first, const TileDraw& draw, const Outline<edges>& outline,
                const DepthPlane& plane) {
#pragma GCC unroll 4
    for (int edge = 0; edge < edges; ++edge) {
        const Edge& side = outline.sides[edge];
        store(batch.perX[edge], first, side.a);
        store(batch.perY[edge], first, side.b);
        for (int sample = 0; sample < samples; ++sample) {
            const SamplePosition position = samplePosition(samples, sample);
            store(batch.atOrigin[edge][sample], first,
                  edgeValueAt(side, draw.x * subpixels + position.x, draw.y * subpixels + position.y));
        }
    }
    store(batch.depth[0], first, plane.base);
    store(batch.depth[1], first, plane.atOrigin);
    store(batch.depth[2], first, plane.perX);
    store(batch.depth[3], first, plane.perY);
    store(batch.clockwise, first, choose(outline.clockwise, Ints(1), Ints(0)));
}

// What each visit found: its primitive, and for each sample a bit for each pixel of the block.
template <int samples>
struct Findings {
    uint32_t primitives[maxBlocksPerCall + 4], pixels[samples][maxBlocksPerCall + 4];
};

// With one quad in each lane.
template <int samples>
void appendQuads(const uint32_t* visits, const Findings<samples>& findings, int visitCount, Fragments& list) {
    const Ints firstPixel = (laneIndices() & 3) << 2;
    int count = list.count;
    for (int first = 0; first < visitCount; first += quads) {
        Ints coverage = 0;
        for (int sample = 0; sample < samples; ++sample)
            coverage |= ((repeatInQuads(findings.pixels[sample] + first) >> firstPixel) & 15) << (4 * sample);
        const Ints position = ((repeatInQuads(visits + first) & 0xff) << 4) | firstPixel;
        const Mask isCovered = (coverage != 0) & firstLanes(4 * (visitCount - first));
        appendChosen(list.primitives + count, repeatInQuads(findings.primitives + first), isCovered);
        count += appendChosen(list.places + count, coverage << Fragments::coverageShift | position, isCovered);
    }
    list.count = count;
}

// The two commonest cases get loops of their own, without the branches of the rest.
enum class Case {
    Opaque,    // a depth test that writes, a visibility buffer, and nothing else
    Untested,  // no depth or stencil test
    General,
};

Case caseOf(const SampleTests& tests, const RasterOutput& output) {
    if (tests.testsStencil) return Case::General;
    if (!tests.testsDepth) return Case::Untested;
    const bool isOpaque =
        tests.writesDepth && tests.enabledSamples == ~0u && output.visibility && !output.quads && !output.passed;
    return isOpaque ? Case::Opaque : Case::General;
}

template <int edges, int samples, Case known>
[[gnu::flatten, gnu::noinline]] void visitBlocks(const Batch<edges, samples>& batch, const TileDraw draw,
                                                 const SampleTests& allTests, const uint32_t* primitives,
                                                 const RasterOutput output) {
    SampleTests tests = allTests;
    constexpr bool isOpaque = known == Case::Opaque;
    if (known != Case::General) {
        tests.testsDepth = tests.writesDepth = isOpaque;
        tests.testsStencil = false;
    }
    if (isOpaque) tests.enabledSamples = ~0u;
    Findings<samples> findings;
    const Rect area = withinTile(draw.setup->clip, draw.x, draw.y);
    const float lowestDepth = draw.setup->lowestDepth, highestDepth = draw.setup->highestDepth;
    const bool isCut = area != wholeTile;
    for (int i = 0, count = batch.visitCount; i < count; ++i) {
        const size_t index = batch.visits[i] >> 8;
        const int block = int(batch.visits[i] & 0xff);
        const auto ints = [&](const Row& row) { return Ints(int32_t(row.lanes[index])); };
        const auto floats = [&](const Row& row) { return Floats(std::bit_cast<float>(row.lanes[index])); };
        const DepthPlane plane = {floats(batch.depth[0]),
                                  floats(batch.depth[1]),
                                  floats(batch.depth[2]),
                                  floats(batch.depth[3]),
                                  lowestDepth,
                                  highestDepth};
        std::array<uint32_t, samples> passedPixels{};
#pragma GCC unroll 4
        for (int part = 0; part < blockPixels; part += lanes) {
            const Ints x = columnOf(laneIndices() + part) + block % blocksAcross * blockSize;
            const Ints y = rowOf(laneIndices() + part) + block / blocksAcross * blockSize;
            Ints cut = 0;  // in the sign bits, as below
            if (isCut) cut = (x - area.left) | (area.right - 1 - x) | (y - area.bottom) | (area.top - 1 - y);
            std::array<Ints, edges> fromOrigin;
            for (int edge = 0; edge < edges; ++edge)
                fromOrigin[edge] = ints(batch.perX[edge]) * x + ints(batch.perY[edge]) * y;
#pragma GCC unroll 4
            for (int sample = 0; sample < samples; ++sample) {
                if (samples > 1 && !(tests.enabledSamples >> sample & 1)) continue;
                Ints outside = cut;
                for (int edge = 0; edge < edges; ++edge)
                    outside |= fromOrigin[edge] + ints(batch.atOrigin[edge][sample]);
                const AdjacentSamples here = {size_t(sample * planeWords + block * blockPixels + part)};
                const Mask passed = testDepthStencil(tests, here, draw.depth, draw.stencil, outside >= 0,
                                                     depthOfSample(plane, toFloats(x), toFloats(y), samples, sample),
                                                     ints(batch.clockwise) != 0);
                if (isOpaque || output.visibility)
                    here.write(output.visibility->primitives, int32_t(primitives[index]), passed);
                passedPixels[sample] |= bitsOf(passed) << part;
            }
        }
        if (isOpaque || output.visibility) output.visibility->touchedBlocks[block] = true;
        if (isOpaque) continue;
        findings.primitives[i] = primitives[index];
        for (int sample = 0; sample < samples; ++sample) {
            findings.pixels[sample][i] = passedPixels[sample];
            if (output.passed) *output.passed += std::popcount(passedPixels[sample]);
        }
    }
    if (!isOpaque && output.quads) appendQuads(batch.visits, findings, batch.visitCount, *output.quads);
}

template <PrimitiveKind kind, int samples>
[[gnu::flatten]] int rasterizeBatch(const TileDraw draw, const SampleTests& tests, const uint32_t* primitives,
                                    int count, const RasterOutput& output) {
    constexpr int edges = edgeCount(kind);
    const Rect area = draw.setup->clip.intersection({draw.x, draw.y, draw.x + tileSize, draw.y + tileSize});
    const Case known = caseOf(tests, output);
    Batch<edges, samples> batch;
    SpeckPixels specks;
    const auto drawSpecks = [&] {
        if (specks.count > 0) specks.draw(tests, draw.depth, *output.visibility);
    };
    const auto visitListed = [&] {
        const auto visit = known == Case::Opaque     ? visitBlocks<edges, samples, Case::Opaque>
                           : known == Case::Untested ? visitBlocks<edges, samples, Case::Untested>
                                                     : visitBlocks<edges, samples, Case::General>;
        if (batch.visitCount > 0) visit(batch, draw, tests, primitives, output);
        batch.visitCount = 0;
    };

    int done = 0;
    while (done < std::min(count, batchLanes) && batch.hasRoom()) {
        const int used = std::min(lanes, count - done);
        const Corners corners = readCorners<kind>(*draw.setup, [&](int corner, int offset) {
            return loadRecords([&](int lane) {
                return draw.heap + offset + primitiveAt(draw.heap, primitives[done + lane]).vertices[corner];
            });
        });
        const Outline<edges> outline = outlineOf<kind>(corners, samples);
        PixelBounds bounds = pixelBounds(outline, samples, area);
        bounds.any = bounds.any & firstLanes(used);
        const DepthPlane plane =
            tests.testsDepth ? depthPlaneOf<kind>(*draw.setup, corners, draw.x, draw.y) : levelPlane(*draw.setup, 0);
        if (samples == 1 && known == Case::Opaque && xsimd::all(isSpeck(outline, bounds) | ~bounds.any)) {
            visitListed();
            specks.add<kind>(draw, tests, outline, bounds, plane, load<Ints>(primitives + done));
            done += used;
        } else {
            drawSpecks();
            storeSetup(batch, done, draw, outline, plane);
            done += listBlocks(batch, done, used, bounds, {draw.x, draw.y});
        }
    }
    drawSpecks();
    visitListed();
    return done;
}

}  // namespace

int rasterize(const TileDraw& draw, const SampleTests& tests, const uint32_t* primitives, int count,
              const RasterOutput& output) {
    return withKind(draw.setup->kind, [&]<PrimitiveKind kind> {
        const auto run = draw.setup->samples == 1 ? rasterizeBatch<kind, 1> : rasterizeBatch<kind, maxSamples>;
        return run(draw, tests, primitives, count, output);
    });
}

}  // namespace lanegl::simd
