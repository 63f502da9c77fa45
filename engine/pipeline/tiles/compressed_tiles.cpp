#include "pipeline/tiles/compressed_tiles.hpp"

#include "pipeline/record/depth_compression.hpp"
#include "platform/stats.hpp"

namespace lanegl {
namespace {

bool onlyKeepsNearest(const DrawRecord& draw) {
    const DrawState& state = *draw.state;
    return state.order == ShadingOrder::Never && state.setup.kind == PrimitiveKind::Triangle && !draw.counter &&
           state.tests.testsDepth && state.tests.keepsNearest() && !state.tests.testsStencil;
}

NearestDepthRule ruleOf(const DrawState& state, int x, int y) {
    return {withinTile(state.setup.clip, x, y), state.setup.lowestDepth, state.setup.highestDepth,
            state.tests.direction() == DepthDirection::Greater};
}

}  // namespace

bool compressTile(const Pass& pass, const Heap& heap, const PrimitiveQueue& queue, int x, int y, uint32_t background) {
    DepthCompression& compression = *pass.layout.compression;
    if (!queue.holdsAtMost(compression.triangleLimit())) return false;
    std::array<TriangleRun, maxCompressedTriangles> runs;
    size_t runCount = 0;
    NearestDepthRule rule{};
    bool areAlike = true;
    queue.forEachDraw([&](uint32_t number, std::span<const uint32_t> primitives) {
        const DrawRecord& draw = *pass.draws[number];
        if (runCount == 0) rule = ruleOf(*draw.state, x, y);
        areAlike = areAlike && onlyKeepsNearest(draw) && ruleOf(*draw.state, x, y) == rule;
        runs[runCount++] = {&draw.state->setup, primitives.data(), int(primitives.size())};
    });
    if (!areAlike) return false;
    const int triangles = compression.kernels.compress(compression.depth, x, y, heap.at(0), {runs.data(), runCount});
    compression.depth.tileAt(x, y) = {true, uint16_t(triangles), background, rule};
    stats::count(stats::Counter::TilesCompressed);
    return true;
}

}  // namespace lanegl
