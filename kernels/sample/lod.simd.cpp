// The level of detail (OpenGL ES 3.0, section 3.8.10.1), and its anisotropic form.
#include <algorithm>
#include <functional>

#include "kernels/sample/cube.hpp"
#include "kernels/sample/stages.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

// log2 of a length, from its square, to within 0.0015. The result is a multiple of 1/512, so that rounding errors in
// a texture drawn at its own size neither minify it nor call for a second level.
[[gnu::always_inline]] inline Floats lodOfSquare(Floats square) {
    const Ints bits = as<Ints>(greater(square, 0x1p-100f));
    const Floats fraction = as<Floats>((bits & 0x7fffff) | 0x3f800000) - 1.0f;
    const Floats slope = fused(fused(fraction, 0.159208f, -0.582065f), fraction, 1.422857f);
    const Floats twice = fused(slope, fraction, toFloats((bits >> 23) - 127));
    constexpr float rounder = 0x1.8p14f;
    return fused(twice, 0.5f, rounder) - rounder;
}

[[gnu::always_inline]] inline Floats squareOf(Floats x, Floats y) { return fused(x, x, y * y); }

[[gnu::always_inline]] inline Floats biasedAndClamped(const Sampler& sampler, LodSource source, const Row* arguments,
                                                      int lane, Floats lod) {
    if (source == LodSource::BiasedQuads || source == LodSource::Explicit)
        lod += load<Floats>(arguments[sampleLodRow], lane);
    return clamped(lod + sampler.state.lodBias, sampler.state.minLod, sampler.state.maxLod);
}

// Whether no lane is minified, given which have a pixel that spans more than a texel.
[[gnu::always_inline]] inline bool isMagnified(const Sampler& sampler, LodSource source, Mask shrinks) {
    return source != LodSource::BiasedQuads && sampler.state.minLod <= 0 && sampler.state.lodBias <= 0 &&
           xsimd::none(shrinks);
}

// The changes of the coordinates over one pixel along x and along y, and their squared lengths in texels.
struct Gradients {
    std::array<Floats3, 2> changes;
    std::array<Floats, 2> squares;

    [[gnu::always_inline]] Floats longerSquare() const { return greater(squares[0], squares[1]); }
};

// An array is measured as a 2D texture.
template <class Function>
[[gnu::always_inline]] inline auto withTarget(const Sampler& sampler, Function use) {
    if (sampler.target == GL_TEXTURE_CUBE_MAP) return use.template operator()<GL_TEXTURE_CUBE_MAP>();
    if (sampler.target == GL_TEXTURE_3D) return use.template operator()<GL_TEXTURE_3D>();
    return use.template operator()<GL_TEXTURE_2D>();
}

template <GLenum target, class Function>
[[gnu::always_inline]] inline Floats3 byAxis(Function valueOf) {
    return {valueOf(0), valueOf(1), target == GL_TEXTURE_2D ? 0.0f : valueOf(2)};
}

// Only a cube's lengths depend on where the lane is.
template <GLenum target>
[[gnu::always_inline]] inline Gradients measure(const TextureLevel& base, const Floats3& at, const Floats3& alongX,
                                                const Floats3& alongY) {
    const auto squareOfChange = [&](const Floats3& change) __attribute__((always_inline)) {
        if constexpr (target == GL_TEXTURE_CUBE_MAP) {
            CubeFace face(at);
            FaceVector<Floats> from = face.toFace(at), by = face.toFace(change);
            const Floats inverse = 1.0f / from.major, nearing = -by.major * inverse,
                         scale = inverse * (0.5f * float(base.width));
            return squareOf(fused(from.s, nearing, by.s) * scale, fused(from.t, nearing, by.t) * scale);
        }
        const Floats inPlane = squareOf(change[0] * float(base.width), change[1] * float(base.height));
        const Floats deep = change[2] * float(base.depth);
        return target == GL_TEXTURE_2D ? inPlane : fused(deep, deep, inPlane);
    };
    return {{alongX, alongY}, {squareOfChange(alongX), squareOfChange(alongY)}};
}

template <GLenum target>
[[gnu::always_inline]] inline Gradients gradientsOfLanes(const Sampler& sampler, const Lookup& lookup,
                                                         const Row* arguments, int lane) {
    Floats3 at = byAxis<target>([&](int axis) { return load<Floats>(arguments[sampleCoordinateRow + axis], lane); });
    const auto along = [&]<int direction>() __attribute__((always_inline)) {
        if (lookup.differences)
            return byAxis<target>(
                [&](int axis) { return load<Floats>(lookup.differences[2 * axis + direction], lane); });
        constexpr int firstRow = direction ? sampleGradientYRow : sampleGradientXRow;
        if (lookup.lod == LodSource::Gradients)
            return byAxis<target>([&](int axis) { return load<Floats>(arguments[firstRow + axis], lane); });
        return byAxis<target>([&](int axis) { return spread<direction + 1>(at[axis]) - spread<0>(at[axis]); });
    };
    return measure<target>(sampler.levels[0], at, along.template operator()<0>(), along.template operator()<1>());
}

// Whether each quad has one set of gradients, so that four vectors' worth fit in one.
template <GLenum target>
bool packsQuads(const Lookup& lookup, int count) {
    return target != GL_TEXTURE_CUBE_MAP && !lookup.differences && lookup.lod != LodSource::Gradients && count > lanes;
}

// Of the four vectors from lane `first` on. Quad q of vector v goes to lane 4 * q + v.
template <GLenum target>
[[gnu::always_inline]] inline Gradients gradientsOfQuads(const Sampler& sampler, const Row* arguments, int first) {
    Floats3 alongX = {0.0f, 0.0f, 0.0f}, alongY = alongX;
    unrolled<target == GL_TEXTURE_2D ? 2 : 3>([&]<int axis>() __attribute__((always_inline)) {
        const auto vector = [&](int index) {
            return load<Floats>(arguments[sampleCoordinateRow + axis], first + index * lanes);
        };
        Floats4 members = transposeQuads({vector(0), vector(1), vector(2), vector(3)});
        alongX[axis] = members[1] - members[0];
        alongY[axis] = members[2] - members[0];
    });
    return measure<target>(sampler.levels[0], {}, alongX, alongY);
}

template <GLenum target>
bool findLodOfQuads(const Sampler& sampler, LodSource source, const Row* arguments, Row& __restrict lod, int count) {
    const int groups = divideRoundingUp(count, 4 * lanes);
    std::array<Floats, batchLanes / (4 * lanes)> squares;
    Mask shrinks(false);
    for (int group = 0; group < groups; ++group) {
        squares[group] = gradientsOfQuads<target>(sampler, arguments, group * 4 * lanes).longerSquare();
        const Mask isCounted = (laneIndices() & 3) * lanes < count - group * 4 * lanes;
        shrinks = shrinks | (asMask(squares[group] > 1.0f) & isCounted);
    }
    if (isMagnified(sampler, source, shrinks)) return false;

    for (int group = 0; group < groups; ++group) {
        const Floats ofQuads = lodOfSquare(squares[group]);
        unrolled<4>([&]<int vector>() __attribute__((always_inline)) {
            const int lane = (4 * group + vector) * lanes;
            store(lod, lane, biasedAndClamped(sampler, source, arguments, lane, spread<vector>(ofQuads)));
        });
    }
    return true;
}

template <GLenum target>
bool findLodOfLanes(const Sampler& __restrict sampler, const Lookup& __restrict lookup, const Row* arguments,
                    Row& __restrict lod, int count) {
    Mask shrinks(false);
    for (int lane = 0; lane < count; lane += lanes) {
        const Floats square = gradientsOfLanes<target>(sampler, lookup, arguments, lane).longerSquare();
        store(lod, lane, square);
        shrinks = shrinks | asMask(square > 1.0f);
    }
    if (isMagnified(sampler, lookup.lod, shrinks)) return false;

    for (int lane = 0; lane < count; lane += lanes)
        store(lod, lane, biasedAndClamped(sampler, lookup.lod, arguments, lane, lodOfSquare(load<Floats>(lod, lane))));
    return true;
}

// The level suits the short axis of the pixel's footprint, as far as maxAnisotropy allows, and probes cover the long
// one. Their span shrinks to nothing as the footprint becomes round, so no seam shows where their number changes.
struct Ellipse {
    Floats lod, probes;
    Floats3 span;

    [[gnu::always_inline]] Ellipse(const Sampler& sampler, const Gradients& gradients) {
        constexpr float mostProbes = 16;
        const auto [x, y] = gradients.squares;
        const Floats longer = gradients.longerSquare(), shorter = greater(lesser(x, y), 1.0f);
        const Floats ratio =
            clamped(xsimd::sqrt(longer / shorter), 1, std::min(sampler.state.maxAnisotropy, mostProbes));
        lod = lodOfSquare(longer / (ratio * ratio));
        probes = xsimd::ceil(ratio - 0.25f);
        for (int i = 0; i < 3; ++i)
            span[i] = choose(x > y, gradients.changes[0][i], gradients.changes[1][i]) * (1.0f - 1.0f / ratio);
    }
};

template <GLenum target>
void findProbesOf(const Sampler& __restrict sampler, const Lookup& __restrict lookup, const Row* arguments,
                  Probes& __restrict result, int count) {
    const auto write = [&](const Ellipse& ellipse, int lane, auto unpack) __attribute__((always_inline)) {
        store(result.lod, lane, biasedAndClamped(sampler, lookup.lod, arguments, lane, unpack(ellipse.lod)));
        store(result.probes, lane, unpack(ellipse.probes));
        for (int i = 0; i < 3; ++i) store(result.span[i], lane, unpack(ellipse.span[i]));
    };
    if (!packsQuads<target>(lookup, count)) {
        for (int lane = 0; lane < count; lane += lanes)
            write({sampler, gradientsOfLanes<target>(sampler, lookup, arguments, lane)}, lane, std::identity());
        return;
    }
    for (int first = 0; first < count; first += 4 * lanes) {
        Ellipse ellipse(sampler, gradientsOfQuads<target>(sampler, arguments, first));
        unrolled<4>([&]<int vector>() __attribute__((always_inline)) {
            write(ellipse, first + vector * lanes, [](Floats packed) { return spread<vector>(packed); });
        });
    }
}

}  // namespace

bool findLod(const Sampler& sampler, const Lookup& lookup, const Row* arguments, Row& __restrict lod, int count) {
    if (lookup.lod != LodSource::Zero && lookup.lod != LodSource::Explicit) {
        return withTarget(sampler, [&]<GLenum target>() {
            return packsQuads<target>(lookup, count)
                       ? findLodOfQuads<target>(sampler, lookup.lod, arguments, lod, count)
                       : findLodOfLanes<target>(sampler, lookup, arguments, lod, count);
        });
    }
    Floats most = 0.0f;
    for (int lane = 0; lane < count; lane += lanes) {
        const Floats given = biasedAndClamped(sampler, lookup.lod, arguments, lane, 0.0f);
        store(lod, lane, given);
        most = greater(given, most);
    }
    return xsimd::any(most > 0.0f);
}

void findProbes(const Sampler& sampler, const Lookup& lookup, const Row* arguments, Probes& result, int count) {
    withTarget(sampler, [&]<GLenum target>() { findProbesOf<target>(sampler, lookup, arguments, result, count); });
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
