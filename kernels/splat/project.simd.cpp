#include <numbers>

#include "kernels/prefetch.hpp"
#include "kernels/simd/quads.hpp"
#include "kernels/splat/harmonics.hpp"
#include "kernels/splat/stages.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

constexpr float lowPassVariance = 0.3f;  // in square pixels
constexpr float jacobianMargin = 0.15f;  // of the picture's side; further out, perspective stretches a splat no more
constexpr float brightestColor = 255;    // at which the faintest alpha is white

Floats dot(const Floats3& a, const Floats3& b) { return fused(a[0], b[0], fused(a[1], b[1], a[2] * b[2])); }

Floats3 cross(const Floats3& a, const Floats3& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Floats3 loadThree(const Row* rows, int lane) {
    return {load<Floats>(rows[0], lane), load<Floats>(rows[1], lane), load<Floats>(rows[2], lane)};
}

Floats valueAt(const SplatCamera::Plane& plane, const Floats3& point) {
    return fused(point[0], plane[0], fused(point[1], plane[1], fused(point[2], plane[2], plane[3])));
}

// How much a linear function changes over a standard deviation along each of the splat's axes.
Floats3 alongAxes(const Floats3& gradient, const Row* batch, int lane) {
    const auto w = load<Floats>(batch[RotationRows], lane);
    const Floats3 axis = loadThree(batch + RotationRows + 1, lane);
    const Floats3 once = cross(gradient, axis), twice = cross(once, axis);
    Floats3 result = loadThree(batch + ScaleRows, lane);
    for (int i = 0; i < 3; ++i) result[i] *= fused(fused(w, once[i], twice[i]), 2, gradient[i]);
    return result;
}

// At least the logarithm to base 2, and within 0.09 of it.
Floats roughLog2(Floats x) { return fused(toFloats(as<Ints>(x)), 0x1p-23f, -126.91f); }

Floats3 colorOf(const SplatCamera& camera, const Floats3& centre, const Row* batch, int lane) {
    Floats3 color = loadThree(batch + ColorRows, lane);
    if (camera.degree > 0) {
        Floats3 direction;
        for (int i = 0; i < 3; ++i) direction[i] = (camera.hasPerspective ? centre[i] : Floats(0)) - camera.eye[i];
        const Floats scale = 1 / xsimd::sqrt(dot(direction, direction));
        for (Floats& part : direction) part *= scale;
        addHarmonics(batch + HarmonicRows, lane, direction, camera.degree, color);
    }
    for (Floats& channel : color) channel = clamped(channel, 0, brightestColor);
    return color;
}

// Along x or y of the picture.
struct Coordinate {
    Floats pixel;
    Floats3 spread;  // in pixels, for each of the splat's axes
};

void projectLanes(const SplatCamera& camera, const Row* centres, const Row* batch, int lane,
                  const ProjectedBatch& out) {
    const Floats3 centre = loadThree(centres, lane);
    const Floats depth = valueAt(camera.depth, centre);
    const Floats shrinking = camera.hasPerspective ? 1 / depth : Floats(1);
    const auto coordinate = [&](const SplatCamera::Plane& plane, float principal, float length) -> Coordinate {
        const Floats offset = valueAt(plane, centre) * shrinking;
        const float margin = jacobianMargin * length;
        const Floats lean =
            camera.hasPerspective ? clamped(offset, -principal - margin, length - principal + margin) : 0;
        Floats3 gradient;
        for (int i = 0; i < 3; ++i) gradient[i] = fused(lean, -camera.depth[i], plane[i]) * shrinking;
        return {offset + principal, alongAxes(gradient, batch, lane)};
    };
    const auto width = float(camera.grid.width), height = float(camera.grid.height);
    const Coordinate x = coordinate(camera.x, camera.principal[0], width);
    const Coordinate y = coordinate(camera.y, camera.principal[1], height);

    // By Lagrange's identity, the covariance's determinant needs no subtraction.
    const Floats3 normal = cross(x.spread, y.spread);
    const Floats sharpDeterminant = dot(normal, normal);
    const Floats xx = dot(x.spread, x.spread) + lowPassVariance, yy = dot(y.spread, y.spread) + lowPassVariance;
    const Floats determinant = fused(xx + yy - lowPassVariance, lowPassVariance, sharpDeterminant);
    auto opacity = load<Floats>(batch[OpacityRow], lane);
    if (camera.isAntialiased) opacity *= xsimd::sqrt(sharpDeterminant / determinant);

    constexpr float toBase2 = std::numbers::log2e_v<float> / 2;
    const Floats squaredReach = roughLog2(opacity * (1 / faintestAlpha)) * (1 / toBase2);  // in standard deviations
    const Floats halfWidth = xsimd::sqrt(squaredReach * xx), halfHeight = xsimd::sqrt(squaredReach * yy);
    const auto isSeen = depth > std::max(camera.nearest, 0.0f) && depth <= camera.farthest &&
                        opacity >= faintestAlpha && xsimd::isfinite(determinant + halfWidth + halfHeight) &&
                        xsimd::abs(x.pixel - width / 2) < halfWidth + width / 2 &&
                        xsimd::abs(y.pixel - height / 2) < halfHeight + height / 2;
    store(out.depthKeys + lane, choose(isSeen, as<Uints>(depth), Uints(0)));
    if (xsimd::none(isSeen)) return;

    store(out.ranges + lane, cellRangeOf(x.pixel - halfWidth, y.pixel - halfHeight, x.pixel + halfWidth,
                                         y.pixel + halfHeight, camera.grid));
    const Floats3 color = colorOf(camera, centre, batch, lane);
    const Floats perYy = 1 / yy;
    ProjectedSplat* const splats = out.splats + lane;
    storeRecords({x.pixel, y.pixel, halfWidth, halfHeight}, [&](int i) { return &splats[i].x; });
    storeRecords({xsimd::sqrt(toBase2 * yy / determinant), dot(x.spread, y.spread) * perYy,
                  xsimd::sqrt(toBase2 * perYy), opacity},
                 [&](int i) { return &splats[i].across; });
    storeRecords({color[0], color[1], color[2], depth}, [&](int i) { return splats[i].color; });
}

}  // namespace

void projectSplats(const SplatCamera& camera, const Row* centres, const Row* batch, const ProjectedBatch& out) {
    // A vector takes a little from each row, which the processor does not foresee. So each asks for its share of the
    // next batch.
    const size_t share = splatRows(camera.degree) * lanes * sizeof(float);
    const auto* next = reinterpret_cast<const char*>(batch + splatRows(camera.degree));
    for (int lane = 0; lane < batchLanes; lane += lanes, next += share) {
        prefetchToRead(next, share);
        projectLanes(camera, centres, batch, lane, out);
    }
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
