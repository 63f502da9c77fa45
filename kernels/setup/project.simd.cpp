// From a vertex shader's rows to vertex records on the screen.
#include "kernels/prefetch.hpp"
#include "kernels/setup/stages.hpp"
#include "kernels/simd/quads.hpp"

namespace lanegl::simd {
namespace {

// A little inside the guard band, so that the clipper, which rounds differently, never cuts off a placed vertex.
constexpr float lowestPlace = (guardBandLow + 64) * subpixels, highestPlace = (guardBandHigh - 64) * subpixels;

Floats4 loadRows(const Row* rows, int lane) {
    return {load<Floats>(rows[0], lane), load<Floats>(rows[1], lane), load<Floats>(rows[2], lane),
            load<Floats>(rows[3], lane)};
}

uint32_t planesOutsideOfAll(const SetupState& state, const Floats4& position, Mask unused) {
    uint32_t planes = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const auto [low, high] = state.viewVolume(axis);
        planes |= uint32_t(xsimd::all(asMask(position[axis] < position[3] * low) | unused)) << (2 * axis);
        planes |= uint32_t(xsimd::all(asMask(position[axis] > position[3] * high) | unused)) << (2 * axis + 1);
    }
    return planes;
}

}  // namespace

[[gnu::flatten]] void project(const SetupState& state, const Row* outputs, int count, const ChunkVertices& vertices,
                              int first, Projection& summary) {
    const auto [scaleX, scaleY, scaleZ] = state.scale;
    const auto [centerX, centerY, centerZ] = state.center;
    const auto [nearPlane, farPlane] = state.viewVolume(2);
    const size_t stride = state.vertexBytes, varyingsEnd = state.varyingsEnd();
    const Row* pointSizes = state.kind == PrimitiveKind::Point ? outputs + 4 + state.varyings.total() : nullptr;
    Row* clipPositions = vertices.clipPositions + 4 * (first / batchLanes);
    ScreenPoint* points = vertices.points + first;
    std::byte* records = vertices.records + first * stride;

    Mask anyUnplaced(false);
    for (int lane = 0; lane < count; lane += lanes, records += lanes * stride) {
        prefetchToWrite(records + 4 * batchLanes * stride, lanes * stride);
        Floats4 position = loadRows(outputs, lane);
        for (int axis = 0; axis < 4; ++axis) store(clipPositions[axis], lane, position[axis]);
        const Mask unused = laneIndices() >= count - lane;
        if (summary.sharedOutside) summary.sharedOutside &= planesOutsideOfAll(state, position, unused);

        const Floats inverseW = Floats(1) / position[3];
        const Floats x = fused(position[0] * inverseW, scaleX, centerX);
        const Floats y = fused(position[1] * inverseW, scaleY, centerY);
        const Floats z = fused(position[2] * inverseW, scaleZ, centerZ);
        // Written so that NaN fails.
        const Mask placed =
            asMask((position[2] >= position[3] * nearPlane) & (position[2] <= position[3] * farPlane) & (inverseW > 0) &
                   (x >= lowestPlace) & (x <= highestPlace) & (y >= lowestPlace) & (y <= highestPlace));
        anyUnplaced = anyUnplaced | ~(placed | unused);

        const Ints snappedX = choose(placed, rounded(x), Ints(needsClipping)), snappedY = rounded(y);
        const auto storeWords = [&](size_t offset, const Floats4& words) {
            storeRecords(words, [&](int vertex) { return records + offset + vertex * stride; });
        };
        store(points + lane, xsimd::zip_lo(snappedX, snappedY));
        store(points + lane + lanes / 2, xsimd::zip_hi(snappedX, snappedY));
        storeWords(0, {as<Floats>(snappedX), as<Floats>(snappedY), z,
                       pointSizes ? clamped(load<Floats>(*pointSizes, lane), 1, maxPointSize) : inverseW});
        for (size_t offset = sizeof(ScreenVertex); offset < varyingsEnd; offset += 16)
            storeWords(offset, loadRows(outputs + offset / 4, lane));
        if (varyingsEnd < stride) storeWords(varyingsEnd, {inverseW, 0, 0, 0});
    }
    summary.anyNeedsClipping |= xsimd::any(anyUnplaced);
}

}  // namespace lanegl::simd
