// The setup, raster and blend kernels, on the ISA that LANEGL_ISA selects, in cache. The argument is the side of a
// mesh's cells in quarters of a pixel.
#include <benchmark/benchmark.h>

#include <bit>
#include <memory>
#include <utility>
#include <vector>

#include "kernels/raster/raster.hpp"
#include "pipeline/geometry/assembler.hpp"
#include "pipeline/record/target_layout.hpp"
#include "pipeline/tiles/primitive_queue.hpp"

namespace lanegl {
namespace {

constexpr int varyingWords = 8, vertexBytes = sizeof(ScreenVertex) + 4 * varyingWords;

// A grid of triangles in one tile, taken through every stage once so that any stage can be run again.
struct Mesh {
    Mesh(int quarterPixels, int samples) : cells(std::min(4 * tileSize / quarterPixels, 45)), state(stateFor(samples)) {
        for (int vertex = 0; vertex < vertexCount(); ++vertex) {
            const auto along = [&](int line) { return (float(line * quarterPixels) + 0.3f) / (2 * tileSize) - 1; };
            const float position[] = {along(vertex % (cells + 1)), along(vertex / (cells + 1)), 0, 1};
            for (int axis = 0; axis < 4; ++axis)
                shaded[vertex / batchLanes][axis].lanes[vertex % batchLanes] = std::bit_cast<uint32_t>(position[axis]);
        }
        for (int cell = 0; cell < cells * cells; ++cell)
            for (const int step : {0, 1, cells + 1, cells + 1, 1, cells + 2})
                corners.push_back(uint16_t(cell + cell / cells + step));
        corners.resize(corners.size() + cornerPadding);
        for (Row& row : depth) std::ranges::fill(row.lanes, ~0u);
        project();
        cull();
        list();
        rasterize();
    }

    static SetupState stateFor(int samples) {
        constexpr float half = 0.5f * tileSize * subpixels;
        return {.kind = PrimitiveKind::Triangle,
                .samples = samples,
                .clip = wholeTile,
                .scale = {half, half, 0.5f},
                .center = {half, half, 0.5f},
                .keepsCounterclockwise = true,
                .varyings = {varyingWords},
                .vertexBytes = vertexBytes};
    }

    int vertexCount() const { return (cells + 1) * (cells + 1); }
    int triangleCount() const { return 2 * cells * cells; }
    ChunkVertices vertices() { return {heap.at(records), points.data(), clipPositions.data()}; }
    TileDraw tile() { return {heap.at(0), &state, 0, 0, depth[0].lanes}; }

    int project() {
        Projection summary;
        for (int first = 0; first < vertexCount(); first += batchLanes)
            setup.project(state, shaded[first / batchLanes].data(), std::min(batchLanes, vertexCount() - first),
                          vertices(), first, summary);
        return vertexCount();
    }

    int cull() {
        kept = setup.cull(state, vertices(), corners.data(), triangleCount(), {survivors.data(), tiles.data()});
        return triangleCount();
    }

    int list() {
        setup.listPrimitives(state, records, 0, corners.data(), survivors.data(), kept, heap.as<Primitive>(primitives));
        bins.reset(1, 1, SIZE_MAX);
        bins.add({heap.at(0), 0}, state, {primitives, uint32_t(kept)}, tiles.data());
        queue.open(0, std::array{&std::as_const(bins)});
        return kept;
    }

    int rasterize() {
        const SampleTests tests = {.testsDepth = true,
                                   .writesDepth = true,
                                   .depth = Comparison::of(GL_LEQUAL),
                                   .depthScale = 0xffffff,
                                   .depthShift = 8};
        for (int done = 0; done < kept;)
            done += raster.rasterize(tile(), tests, queue.front().data() + done, kept - done, {&visibility});
        quads.count = 0;
        raster.collectVisible(visibility, state.samples, quads);
        std::fill_n(quads.primitives + quads.count, maxLanes, 0);
        return kept;
    }

    template <class Function>
    int forEachBatch(Function function) {
        for (int first = 0; first < quads.count; first += batchLanes / 4)
            function(quads.slice(first, std::min(batchLanes / 4, quads.count - first)));
        return quads.lanes();
    }

    int interpolate() {
        return forEachBatch(
            [&](const Fragments& batch) { raster.interpolate(tile(), batch, {&coverage, varyings.data()}); });
    }

    int writeColors(const BlendState* blending) {
        std::ranges::fill(coverage.lanes, 0x1111);
        return forEachBatch([&](const Fragments& batch) {
            blend.writeColors(color, {everyBit, blending}, batch, varyings.data(), coverage);
        });
    }
    int replace() { return writeColors(nullptr); }
    int blendOver() {
        const BlendFunction over = {GL_FUNC_ADD, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA};
        const BlendState blending = {true, over, over};
        return writeColors(&blending);
    }

    int loadAndStore() {
        const ImageWindow window = {reinterpret_cast<std::byte*>(image.data()), sizeof(Row), tileSize * sizeof(Row),
                                    wholeTile};
        blend.load(color, window);
        blend.store(color, window);
        return tilePixels;
    }

    int resolve() {
        blend.resolve(color, {color.format, color.codec, 1, image[0].lanes});
        return tilePixels;
    }

    const SetupKernels& setup = kernels<SetupKernels>(selectedIsa());
    const RasterKernels& raster = kernels<RasterKernels>(selectedIsa());
    const BlendKernels& blend = kernels<BlendKernels>(selectedIsa());
    const int cells;
    const SetupState state;

    Heap heap{1};
    Heap::Lease lease{heap, 0};
    const uint32_t records = (heap.map(), lease.take(chunkPrimitives*(vertexBytes + sizeof(Primitive)), true).value()),
                   primitives = records + chunkPrimitives * vertexBytes;
    std::array<std::array<Row, 4 + varyingWords>, chunkPrimitives / batchLanes> shaded{};
    std::array<Row, 4 * chunkPrimitives / batchLanes> clipPositions{};
    std::array<ScreenPoint, chunkPrimitives> points{};
    std::vector<uint16_t> corners;
    std::array<TileRange, chunkPrimitives + maxLanes> tiles{};
    std::array<uint32_t, chunkPrimitives + maxLanes> survivors{};
    Bins bins{setup};
    PrimitiveQueue queue{heap};
    int kept = 0;

    Visibility visibility{};
    std::array<uint32_t, maxSamples * planeWords> quadPrimitives{}, quadPlaces{};
    Fragments quads = {quadPrimitives.data(), quadPlaces.data(), 0, true};
    Row coverage{};
    std::array<Row, varyingWords + 3> varyings{};
    std::array<Row, maxSamples * planeWords / batchLanes> depth{}, colorWords{}, image{};
    const TexelFormat& rgba8 = *findTexelFormat(GL_RGBA8);
    const TilePlanes color = {&rgba8, kernels<TexelKernels>(selectedIsa()).codec(rgba8), state.samples,
                              colorWords[0].lanes};
};

void stage(benchmark::State& state, int (Mesh::*run)(), int samples = 1) {
    const auto mesh = std::make_unique<Mesh>(int(state.range()), samples);
    int64_t items = 0;
    for ([[maybe_unused]] const auto iteration : state) items += ((*mesh).*run)();
    state.SetItemsProcessed(items);
}

// A band of a wide grid, whose vertices are too far apart to shade as a range.
void assembleScattered(benchmark::State& state) {
    constexpr uint32_t band = 16, width = 1000;
    std::vector<uint32_t> indices;
    for (uint32_t cell = 0; cell < chunkPrimitives / 2; ++cell)
        for (const uint32_t step : {0u, 1u, width, width, 1u, width + 1})
            indices.push_back(cell / band * width + cell % band + step);
    const BufferStorage buffer(indices.size() * sizeof(uint32_t), nullptr);
    std::ranges::copy(std::as_bytes(std::span(indices)), buffer.data());
    const IndexedPrimitives primitives(topologies[GL_TRIANGLES], buffer.data(), 4, uint32_t(indices.size()), {});
    const PrimitiveSource source = {&topologies[GL_TRIANGLES], primitives.count, {}, &primitives, buffer.data(), 4};
    const auto assembler = std::make_unique<Assembler>(kernels<SetupKernels>(selectedIsa()));
    for ([[maybe_unused]] const auto iteration : state) benchmark::DoNotOptimize(assembler->assemble(source, 0));
    state.SetItemsProcessed(state.iterations() * chunkPrimitives);
}

BENCHMARK(assembleScattered);
BENCHMARK_CAPTURE(stage, project_vertices, &Mesh::project)->Arg(3);
BENCHMARK_CAPTURE(stage, cull_triangles, &Mesh::cull)->Arg(3)->Arg(30);
BENCHMARK_CAPTURE(stage, bin_triangles, &Mesh::list)->Arg(6);
BENCHMARK_CAPTURE(stage, rasterize_triangles, &Mesh::rasterize)->Arg(3)->Arg(9)->Arg(30)->Arg(256);
BENCHMARK_CAPTURE(stage, rasterize_triangles_4x, &Mesh::rasterize, maxSamples)->Arg(9)->Arg(30)->Arg(256);
BENCHMARK_CAPTURE(stage, interpolate_lanes, &Mesh::interpolate)->Arg(9)->Arg(256);
BENCHMARK_CAPTURE(stage, replace_lanes, &Mesh::replace)->Arg(256);
BENCHMARK_CAPTURE(stage, blend_lanes, &Mesh::blendOver)->Arg(256);
BENCHMARK_CAPTURE(stage, load_and_store_pixels, &Mesh::loadAndStore)->Arg(256);
BENCHMARK_CAPTURE(stage, resolve_pixels, &Mesh::resolve, maxSamples)->Arg(256);

}  // namespace
}  // namespace lanegl
