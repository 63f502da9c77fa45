// A compressed tile is a list of vectors of triangles, as the rasterizer sets them up. A lookup takes them all in turn,
// one triangle in each lane, and keeps the nearest that covers its texel.
#include "kernels/depth/compressed_depth.hpp"

#include "kernels/prefetch.hpp"
#include "kernels/raster/depth_stencil.hpp"
#include "kernels/raster/primitive_batch.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

using Triangles = PrimitiveBatch<3, 1>;

// The rows of a batch that are kept. The first three have one for each edge.
enum Field { Slopes = 0, SteepSlopes = 3, EdgeAtOrigin = 6, Plane = 9, FieldCount = 13 };

constexpr int fieldsInRow = tileSize / lanes, rowsForVector = divideRoundingUp(int(FieldCount), fieldsInRow);
static_assert(maxCompressedTriangles / lanes * rowsForVector <= tileSize);

// Where a tile's vectors lie among the rows of its texels.
struct TileMemory {
    TileMemory(const CompressedDepth& image, uint32_t x, uint32_t y)
        : rowBytes(image.rowTexels * sizeof(uint32_t)),
          origin(image.texels + (y & -tileSize) * rowBytes + (x & -tileSize) * sizeof(uint32_t)) {}

    std::byte* at(int vector, int field) const {
        return origin + (vector * rowsForVector + field / fieldsInRow) * rowBytes + field % fieldsInRow * sizeof(Ints);
    }

    size_t rowBytes;
    std::byte* origin;
};

const Row& rowOfField(const Triangles& batch, int field) {
    if (field < SteepSlopes) return batch.slopes[field];
    if (field < EdgeAtOrigin) return batch.steepSlopes[field - SteepSlopes];
    return field < Plane ? batch.atOrigin[field - EdgeAtOrigin][0] : batch.depth[field - Plane];
}

[[gnu::flatten]] int compress(const CompressedDepth& image, int x, int y, const std::byte* heap,
                              std::span<const TriangleRun> runs) {
    uint32_t fields[FieldCount][maxCompressedTriangles + lanes];
    int kept = 0;
    Triangles batch;
    for (const TriangleRun& run : runs) {
        const TileDraw draw = {heap, run.setup, x, y};
        const Rect area = run.setup->clip.intersection({x, y, x + tileSize, y + tileSize});
        for (int first = 0; first < run.count; first += lanes) {
            Corners corners = readCornersOf<PrimitiveKind::Triangle>(draw, run.primitives + first);
            Outline<3> outline = triangleOutline(corners);
            const Mask mayShow = pixelBounds(outline, 1, area).any & firstLanes(run.count - first);
            batch.set(0, draw, outline, depthPlaneOf<PrimitiveKind::Triangle>(*run.setup, corners, x, y), mayShow);
#pragma GCC unroll 13
            for (int field = 0; field < FieldCount; ++field)
                appendChosen(fields[field] + kept, load<Ints>(rowOfField(batch, field), 0), mayShow);
            kept += std::popcount(bitsOf(mayShow));
        }
    }
    const TileMemory memory(image, x, y);
    for (int first = 0; first < kept; first += lanes) {
        const Mask isUsed = firstLanes(kept - first);
#pragma GCC unroll 13
        for (int field = 0; field < FieldCount; ++field)  // the other lanes cover nothing
            store(memory.at(first / lanes, field),
                  choose(isUsed, load<Ints>(fields[field] + first), Ints(field == EdgeAtOrigin ? -1 : 0)));
    }
    return kept;
}

// Reversed depth is complemented, so that the nearest texel is always the least.
uint32_t evaluate(const CompressedDepth& image, const CompressedTile& tile, const TileMemory& memory, int x, int y) {
    const NearestDepthRule& rule = tile.rule;
    if (x < rule.clip.left || x >= rule.clip.right || y < rule.clip.bottom || y >= rule.clip.top)
        return tile.background;
    const SampleTests format = {.depthScale = image.depthScale};
    const uint32_t complement = rule.isReversed ? ~0u : 0, stencil = tile.background & ((1u << image.depthShift) - 1);
    const Ints pixel = pairOf(x, y);
    Uints nearest = tile.background ^ complement;
    for (int vector = 0; vector * lanes < tile.triangles; ++vector) {
        const auto field = [&](int which) { return load<Ints>(memory.at(vector, which)); };
        Ints outside = 0;  // in the sign bits
#pragma GCC unroll 3
        for (int edge = 0; edge < 3; ++edge)
            outside |= field(EdgeAtOrigin + edge) + dotPairs(field(Slopes + edge), pixel) +
                       dotPairs(field(SteepSlopes + edge), pixel << Triangles::steepBits);
        const auto term = [&](int which) { return as<Floats>(field(Plane + which)); };
        DepthPlane plane = {term(0), term(1), term(2), term(3), rule.lowest, rule.highest};
        const Uints texel = as<Uints>(storedDepth(format, plane.at(float(x), float(y))) << image.depthShift) | stencil;
        nearest = xsimd::min(nearest, (texel ^ complement) | as<Uints>(outside >> 31));
    }
    uint32_t each[lanes];
    store(each, nearest);
    return std::ranges::min(each) ^ complement;
}

[[gnu::flatten]] void read(const CompressedDepth& image, const uint32_t* indices, uint32_t* words, int count) {
    const auto* texels = reinterpret_cast<const uint32_t*>(image.texels);
    uint32_t rows[batchLanes];
    // Neighbouring pixels of a small picture are in different tiles, none of which is in the cache.
    for (int lane = 0; lane < count; ++lane) {
        const uint32_t y = rows[lane] = indices[lane] / image.rowTexels, x = indices[lane] - y * image.rowTexels;
        if (!image.tileAt(int(x), int(y)).isCompressed) {
            prefetch(texels + indices[lane]);
            continue;
        }
        const TileMemory memory(image, x, y);
        for (int field = 0; field < FieldCount; field += cacheLine / sizeof(Ints)) prefetch(memory.at(0, field));
    }
    for (int lane = 0; lane < count; ++lane) {
        const uint32_t y = rows[lane], x = indices[lane] - y * image.rowTexels;
        const CompressedTile& tile = image.tileAt(int(x), int(y));
        words[lane] = tile.isCompressed ? evaluate(image, tile, {image, x, y}, int(x % tileSize), int(y % tileSize))
                                        : texels[indices[lane]];
    }
}

}  // namespace
}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA

template <>
const lanegl::DepthKernels& lanegl::kernelsBuiltFor<lanegl::DepthKernels, lanegl::simd::isa>() {
    static constexpr DepthKernels table = {simd::compress, simd::read};
    return table;
}
