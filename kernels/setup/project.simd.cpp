// From a vertex shader's rows to vertex records on the screen.
#include <limits>
#include <span>

#include "kernels/setup/side_planes.hpp"
#include "kernels/setup/stages.hpp"
#include "kernels/simd/permute.hpp"
#include "kernels/simd/quads.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

// Vertices are placed only a little inside the guard band, so that the clipper, which rounds differently, never cuts
// one off there.
constexpr int guardBandMargin = 64;

Floats4 loadRows(const Row* rows, int lane) {
    return {load<Floats>(rows[0], lane), load<Floats>(rows[1], lane), load<Floats>(rows[2], lane),
            load<Floats>(rows[3], lane)};
}

uint32_t planesOutsideOfAll(const SetupState& state, const Floats4& position, Mask unused) {
    return state.outcode(position, [&](auto isOutside) { return xsimd::all(asMask(isOutside) | unused); });
}

Floats sizesOfPoints(const SetupState& state, const Row& written, int lane) {
    return clamped(state.pointSize > 0 ? Floats(state.pointSize) : load<Floats>(written, lane), 1, maxPointSize);
}

// A record is made of parts, each a word from each of four rows.
using Parts = std::span<const Row* const>;

// A store for each part of each record.
[[gnu::noinline]] void writeByParts(Parts parts, int count, std::byte* records) {
    const size_t stride = 16 * parts.size();
    for (const Row* rows : parts) {
        for (int lane = 0; lane < count; lane += lanes)
            storeRecords(loadRows(rows, lane), [&](int vertex) { return records + (lane + vertex) * stride; });
        records += 16;
    }
}

// Whole vectors, which takes a quarter of the stores.
template <int size>
[[gnu::noinline, gnu::flatten]] void writeByVectors(Parts parts, int count, std::byte* records) {
    for (int lane = 0; lane < count; lane += lanes, records += 16 * size * lanes) {
        std::array<Floats4, size> transposed;  // quad q of member m is for vertex 4q + m
        unrolled<size>([&]<int part>() { transposed[part] = transposeQuads(loadRows(parts[part], lane)); });
        unrolled<4 * size>([&]<int vector>() {
            constexpr auto sources = tabulate<WordSource, lanes>([](int word) {
                const int quad = word / 4, vertex = (4 * vector + quad) / size;
                return WordSource{quad / 2, quad % 2 * lanes + vertex / 4 * 4 + word % 4};
            });
            store(records + vector * sizeof(Floats), pickWords<sources, 2>([&](int quad) {
                      const int place = 4 * vector + quad;
                      return as<Uints>(transposed[place % size][place / size % 4]);
                  }));
        });
    }
}

template <int size = 1>
void writeRecords(Parts parts, int count, std::byte* records) {
    constexpr int mostInRegisters = canPickWords ? 6 : 0;
    if constexpr (size > mostInRegisters)
        writeByParts(parts, count, records);
    else
        (parts.size() == size ? writeByVectors<size> : writeRecords<size + 1>)(parts, count, records);
}

}  // namespace

[[gnu::flatten]] void project(const SetupState& state, const Row* outputs, int count, const ChunkVertices& vertices,
                              int first, Projection& summary) {
    const auto [scaleX, scaleY, scaleZ] = state.scale;
    const auto [centerX, centerY, centerZ] = state.center;
    const auto [nearPlane, farPlane] = state.viewVolume(2);
    const Interval xs = sidePlanes(state, 0, guardBandMargin), ys = sidePlanes(state, 1, guardBandMargin);
    const Row* pointSizes = state.kind == PrimitiveKind::Point ? outputs + 4 + state.varyings.total() : nullptr;
    Row* clipPositions = vertices.clipPositions + 4 * (first / batchLanes);
    ScreenPoint* points = vertices.points + first;

    Row screen[5];  // the words of a ScreenVertex, and then 1 / w for the end of a point's record
    Mask anyUnplaced(false);
    for (int lane = 0; lane < count; lane += lanes) {
        Floats4 position = loadRows(outputs, lane);
        for (int axis = 0; axis < 4; ++axis) store(clipPositions[axis], lane, position[axis]);
        const Mask unused = laneIndices() >= count - lane;
        if (summary.sharedOutside) summary.sharedOutside &= planesOutsideOfAll(state, position, unused);

        const Floats inverseW = Floats(1) / position[3];
        const Floats x = fused(position[0] * inverseW, scaleX, centerX);
        const Floats y = fused(position[1] * inverseW, scaleY, centerY);
        // Written so that NaN fails.
        const Mask placed = asMask((position[2] >= position[3] * nearPlane) & (position[2] <= position[3] * farPlane) &
                                   (inverseW > 0) & (x >= xs.low) & (x <= xs.high) & (y >= ys.low) & (y <= ys.high));
        anyUnplaced = anyUnplaced | ~(placed | unused);

        const Ints snappedX = choose(placed, rounded(x), Ints(needsClipping)), snappedY = rounded(y);
        store(points + lane, xsimd::zip_lo(snappedX, snappedY));
        store(points + lane + lanes / 2, xsimd::zip_hi(snappedX, snappedY));
        store(screen[0], lane, snappedX);
        store(screen[1], lane, snappedY);
        store(screen[2], lane, fused(position[2] * inverseW, scaleZ, centerZ));
        store(screen[3], lane, pointSizes ? sizesOfPoints(state, *pointSizes, lane) : inverseW);
        store(screen[4], lane, inverseW);
    }
    summary.anyNeedsClipping |= xsimd::any(anyUnplaced);

    std::array<const Row*, 2 + maxVaryingRows / 4> parts;
    const size_t size = state.vertexBytes / 16;
    parts[0] = screen;
    for (size_t part = 1; part < size; ++part)
        parts[part] = int(16 * part) < state.varyingsEnd() ? outputs + 4 * part : screen + 1;
    writeRecords({parts.data(), size}, count, vertices.records + size_t(first) * state.vertexBytes);
}

bool noteDistances(const UserPlanes& planes, const Row* outputs, int count, const ChunkVertices& vertices, int first) {
    constexpr float farthest = std::numeric_limits<float>::max();
    Row* distances = vertices.distances + planes.count * (first / batchLanes);
    Mask anyOutside(false);
    for (int lane = 0; lane < count; lane += lanes) {
        const Mask used = laneIndices() < count - lane;
        Uints outside = 0;
        for (int plane = 0; plane < planes.count; ++plane) {
            // The clipper weighs these, so they must be finite. NaN is outside.
            const Floats distance = clamped(load<Floats>(outputs[planes.rows[plane]], lane), -farthest, farthest);
            const Mask isOutside = asMask(distance < 0) & used;
            store(distances[plane], lane, distance);
            outside |= choose(isOutside, Uints(1u << plane), Uints(0));
            anyOutside = anyOutside | isOutside;
        }
        store(vertices.outside + first + lane, outside);
    }
    return xsimd::any(anyOutside);
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
