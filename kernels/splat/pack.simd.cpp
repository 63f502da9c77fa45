#include <numbers>

#include "kernels/simd/half.hpp"
#include "kernels/splat/stages.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

Floats exponential(Floats x) { return halfToThe(clamped(x * -std::numbers::log2e_v<float>, -100, 100)); }

// Returns where they are finite. A quaternion of no length turns nothing.
auto packRotations(const SplatColumns& columns, int lane, Row* rows) {
    Floats parts[4], squaredLength(0);
    for (int i = 0; i < 4; ++i) {
        parts[i] = load<Floats>(columns.rotation[i] + lane);
        squaredLength = fused(parts[i], parts[i], squaredLength);
    }
    const auto isUsable = squaredLength > 0 && xsimd::isfinite(squaredLength);
    const Floats scale = 1 / xsimd::sqrt(squaredLength);
    for (int i = 0; i < 4; ++i) store(rows[i], lane, choose(isUsable, parts[i] * scale, Floats(i == 0 ? 1 : 0)));
    return xsimd::isfinite(squaredLength);
}

}  // namespace

void packSplats(const SplatColumns& columns, const SplatEncoding& encoding, Row* batch) {
    for (int lane = 0; lane < batchLanes; lane += lanes) {
        auto isSound = packRotations(columns, lane, batch + RotationRows);
        for (int i = 0; i < 3; ++i) {
            const auto scale = load<Floats>(columns.scale[i] + lane);
            isSound = isSound && scale < std::numeric_limits<float>::infinity();
            store(batch[ScaleRows + i], lane, encoding.hasLogScales ? exponential(scale) : xsimd::abs(scale));
            store(batch[ColorRows + i], lane, load<Floats>(columns.color[i] + lane));
        }
        const auto given = load<Floats>(columns.opacity + lane);
        const Floats opacity = encoding.hasLogitOpacity ? 1 / (1 + exponential(-given)) : given;
        store(batch[OpacityRow], lane, choose(isSound && !xsimd::isnan(given), opacity, Floats(0)));
    }
    const int values = harmonicValues(encoding.degree);
    for (int i = 0; i < values; i += 2) {
        for (int lane = 0; lane < batchLanes; lane += lanes) {
            const auto halves = [&](int value) {
                return floatsToHalves(load<Floats>(columns.harmonics[value] + lane));
            };
            store(batch[HarmonicRows + i / 2], lane, i + 1 < values ? halves(i) | halves(i + 1) << 16 : halves(i));
        }
    }
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
