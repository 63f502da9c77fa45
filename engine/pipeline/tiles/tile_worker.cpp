#include "pipeline/tiles/tile_worker.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "kernels/prefetch.hpp"
#include "pipeline/tiles/compressed_tiles.hpp"
#include "platform/stats.hpp"
#include "platform/trace.hpp"

namespace lanegl {
namespace {

void pad(const Fragments& list) {
    std::fill_n(list.primitives + list.count, maxLanes, 0);
    std::fill_n(list.places + list.count, maxLanes, 0);
}

// Two quads with all their samples cannot be the same one.
bool coversWhole(const Fragments& list, const Rect& area, int samples) {
    if (!list.areQuads || list.lanes() != area.width() * area.height()) return false;
    const uint32_t whole = Fragments::wholeQuad(samples);
    return std::reduce(list.places, list.places + list.count, whole, std::bit_and()) == whole;
}

}  // namespace

TileWorker::TileWorker(const Heap& heap, Watchdog& watchdog, Isa isa)
    : heap(heap),
      watchdog(watchdog),
      raster(kernels<RasterKernels>(isa)),
      images(isa),
      shading(images, watchdog, isa),
      queue(heap),
      depthSorter(raster) {}

void TileWorker::usePass(const Pass& next, size_t tiles) {
    pass = &next;
    images.useTarget(next.layout, tiles);
}

void TileWorker::draw(const TileTask& task, const GeometryStage::Round& round) {
    const stats::During stage(stats::Stage::Rasterization);
    Rect rows = pass->layout.areaOf(task.tile);
    x = rows.left;
    y = rows.bottom;
    rows.bottom = y + tileSize * task.band / task.bands;
    rows.top = rows.bottom + tileSize / task.bands;
    if (rows.bottom >= pass->layout.target.height) return;
    band = task.bands > 1 ? std::optional(rows) : std::nullopt;

    queue.open(task.tile, round.bins);
    images.open(x, y, pass->layout.layerOf(task.tile), rows);
    hierarchicalDepth.reset();
    auto clears = std::span(pass->clears).subspan(task.firstClear, task.endClear - task.firstClear);
    if (pass->layout.compression && round.isLast && compress(clears)) return;
    while (!queue.isEmpty() && !watchdog.hasFired()) {
        applyClears(clears, queue.draw());
        drawQueued(queue.draw());
    }
    shadeVisible();
    applyClears(clears, UINT32_MAX);
    if (round.isLast && pass->resolve && images.isTouchedBy(pass->resolve->area)) images.resolve(*pass->resolve);
    images.close();
}

bool TileWorker::compress(std::span<const ClearRecord>& clears) {
    applyClears(clears, queue.isEmpty() ? UINT32_MAX : queue.draw());
    const std::optional<uint32_t> background = images.solidDepth();
    if (!clears.empty() || !background || !compressTile(*pass, heap, queue, x, y, *background)) return false;
    images.closeCompressed();
    return true;
}

void TileWorker::applyClears(std::span<const ClearRecord>& clears, uint32_t beforeDraw) {
    for (; !clears.empty() && clears.front().beforeDraw <= beforeDraw; clears = clears.subspan(1)) {
        const ClearRecord& clear = clears.front();
        if (!images.isTouchedBy(clear.area)) continue;
        if (clear.image == pass->layout.depth)
            hierarchicalDepth.reset();
        else if (clear.image != pass->layout.stencil)
            shadeVisible();
        images.clear(clear);
    }
}

uint32_t* TileWorker::planeFor(int image, Channel field, bool writes) {
    TexelWords bits{};
    bits[field.word()] = field.mask();
    return (writes ? images.toWrite(image, bits) : images.toRead(image)).plane(field.word());
}

void TileWorker::drawQueued(uint32_t drawNumber) {
    const DrawRecord& draw = *pass->draws[drawNumber];
    const DrawState& state = *draw.state;
    const TargetLayout& layout = pass->layout;
    prefetchToRead(pass->draws[queue.drawAfter()], sizeof(DrawRecord));
    TileDraw tile = {heap.at(0), &state.setup, x, y};
    if (band) {
        setupInBand = state.setup;
        setupInBand.clip = state.setup.clip.intersection(*band);
        tile.setup = &setupInBand;
        if (setupInBand.clip.isEmpty()) return queue.pop();
    }
    if (state.tests.testsDepth) {
        hierarchicalDepth.expect(state.tests);
        tile.hierarchicalDepth = &hierarchicalDepth;
        tile.depth = planeFor(layout.depth, layout.images[layout.depth].format().depth, state.tests.writesDepth);
    }
    if (state.tests.testsStencil)
        tile.stencil = planeFor(layout.stencil, layout.images[layout.stencil].format().stencil, true);

    uint64_t passed = 0;
    Fragments quads = found.empty(true);
    RasterOutput output = {.passed = draw.counter && state.order != ShadingOrder::BeforeTests ? &passed : nullptr};
    if (state.order == ShadingOrder::Deferred) {
        output.visibility = &visibility;
        deferredDraws.push_back(drawNumber);
        prefetchToRead(draw.program.bindings.uniforms, 256);
    } else if (state.order != ShadingOrder::Never) {
        output.quads = &quads;
        shadeVisible();
    }

    uint64_t* const counted = draw.counter ? &passed : nullptr;
    while (!queue.isEmpty() && queue.draw() == drawNumber && !watchdog.poll()) {
        const std::span<const uint32_t> primitives = queue.front();
        trace::countBytes(primitives.size() * (sizeof(Primitive) + state.setup.vertexBytes));
        if (state.gainsByDepthSort && !counted && depthSorter.sort(tile, state.tests.direction(), primitives))
            drawSorted(draw, tile);
        else
            drawListed(draw, tile, state.testsBeforeShading, primitives, output, counted);
        if (output.visibility) deferredPrimitives += primitives.size();
        queue.pop();
    }
    if (passed > 0) draw.counter->passed += passed;
}

void TileWorker::drawSorted(const DrawRecord& draw, TileDraw tile) {
    // Only the late test can settle a tie.
    SampleTests early = draw.state->testsBeforeShading;
    early.depth = Comparison::of(early.direction() == DepthDirection::Less ? GL_LEQUAL : GL_GEQUAL);
    Fragments quads = found.empty(true);
    quads.ranks = quadRanks.data();
    tile.ranks = depthSorter.rankPlanes();
    drawListed(draw, tile, early, depthSorter.primitives(), {.quads = &quads, .ranks = depthSorter.ranks()}, nullptr);
}

void TileWorker::drawListed(const DrawRecord& draw, const TileDraw& tile, const SampleTests& tests,
                            std::span<const uint32_t> primitives, RasterOutput output, uint64_t* passedLate) {
    do {
        const int done = raster.rasterize(tile, tests, primitives.data(), int(primitives.size()), output);
        primitives = primitives.subspan(done);
        if (output.ranks) output.ranks += done;
        if (!output.quads || output.quads->count == 0) continue;
        pad(*output.quads);
        shading.shade(draw, tile, *output.quads, passedLate);
        output.quads->count = 0;
    } while (!primitives.empty() && !watchdog.poll());
}

void TileWorker::shadeVisible() {
    if (deferredDraws.empty()) return;
    // Quads share their vertex loads among four lanes, but small primitives leave most of those lanes idle.
    const bool primitivesAreSmall = deferredPrimitives > tilePixels / 32;
    const auto takesDerivatives = [&](uint32_t draw) { return pass->draws[draw]->state->interface.takesDerivatives; };
    const bool asPixels =
        primitivesAreSmall && pass->layout.samples == 1 && std::ranges::none_of(deferredDraws, takesDerivatives);

    Fragments visible = found.empty(!asPixels);
    raster.collectVisible(visibility, pass->layout.samples, visible);
    if (coversWhole(visible, images.bounds(), pass->layout.samples))
        for (const ColorOutput& output : pass->draws[deferredDraws.front()]->state->colorOutputs())
            images.skipLoad(output.image);
    if (deferredDraws.size() == 1) {
        pad(visible);
        shadeVisible(deferredDraws.front(), visible);
    } else {
        shadeVisibleByDraw(visible);
    }
    deferredDraws.clear();
    deferredPrimitives = 0;
}

void TileWorker::shadeVisibleByDraw(const Fragments& visible) {
    Fragments byDraw = sorted.empty(visible.areQuads);
    const std::span<const int> ends = sorter.sort(heap.at(0), deferredDraws, visible, byDraw);
    pad(byDraw);
    for (size_t i = 0; i < ends.size(); ++i) {
        const int start = i > 0 ? ends[i - 1] : 0;
        shadeVisible(deferredDraws[i], byDraw.slice(start, ends[i] - start));
    }
}

void TileWorker::shadeVisible(uint32_t drawNumber, const Fragments& fragments) {
    if (fragments.count == 0) return;
    const DrawRecord& draw = *pass->draws[drawNumber];
    shading.shade(draw, {heap.at(0), &draw.state->setup, x, y}, fragments);
}

}  // namespace lanegl
