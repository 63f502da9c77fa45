// The depth and stencil tests of one vector of samples (OpenGL ES 3.0, sections 4.1.4 and 4.1.5).
#pragma once

#include "kernels/raster/sample_tests.hpp"
#include "kernels/setup/outline.hpp"

namespace lanegl::simd {

inline Mask passes(const Comparison& comparison, Ints incoming, Ints stored) {
    return incoming - stored + comparison.shift > comparison.floor;
}

// Floats from 0 to 1 compare as their bits do.
inline Ints storedDepth(const SampleTests& tests, Floats depth) {
    return tests.depthScale > 0 ? rounded(depth * tests.depthScale) : as<Ints>(depth);
}

inline Floats depthOfSample(const DepthPlane& plane, Floats x, Floats y, int samples, int sample) {
    if (samples == 1) return plane.at(x, y);
    const SamplePosition position = multisamplePositions[sample];
    return plane.at(x + float(position.x - pixelCenter.x) / subpixels,
                    y + float(position.y - pixelCenter.y) / subpixels);
}

inline Ints afterStencilOperation(GLenum operation, Ints stored, int32_t reference) {
    switch (operation) {
        case GL_ZERO: return 0;
        case GL_REPLACE: return reference;
        case GL_INCR: return xsimd::min(stored + 1, Ints(0xff));
        case GL_DECR: return xsimd::max(stored - 1, Ints(0));
        case GL_INVERT: return ~stored;
        case GL_INCR_WRAP: return stored + 1;
        case GL_DECR_WRAP: return stored - 1;
        default: return stored;
    }
}

// Updates the stencil values, which are the low bytes of `words`, and returns the samples that pass.
[[gnu::noinline]] inline Mask testStencil(const std::array<StencilRule, 2>& rules, Ints& words, Mask covered,
                                          Mask clockwise, Mask depthPasses) {
    const Ints stored = words & 0xff;
    Mask passed(false);
    for (int winding = 0; winding < 2; ++winding) {
        const Mask applies = covered & (winding ? clockwise : ~clockwise);
        if (xsimd::none(applies)) continue;
        const StencilRule& rule = rules[winding];
        const auto after = [&](GLenum operation) { return afterStencilOperation(operation, stored, rule.reference); };
        const Mask stencilPasses = passes(rule.comparison, rule.reference & rule.valueMask, stored & rule.valueMask);
        const Ints next = choose(stencilPasses, choose(depthPasses, after(rule.onPass), after(rule.onDepthFail)),
                                 after(rule.onStencilFail));
        words = choose(applies, words ^ ((words ^ next) & rule.writeMask), words);
        passed = passed | (applies & stencilPasses);
    }
    return passed;
}

// Returns the covered samples that pass. `samples` reads and writes this vector's words in a plane; the depth and
// stencil planes may be the same one.
template <class Samples>
Mask testDepthStencil(const SampleTests& tests, const Samples& samples, uint32_t* depthPlane, uint32_t* stencilPlane,
                      Mask covered, Floats depth, Mask clockwise) {
    const Ints incoming = storedDepth(tests, depth);
    Mask passed = covered;
    if (tests.testsDepth)
        passed =
            passed & passes(tests.depth, incoming, as<Ints>(as<Uints>(samples.read(depthPlane)) >> tests.depthShift));
    if (tests.testsStencil) [[unlikely]] {
        Ints words = samples.read(stencilPlane);
        passed = passed & testStencil(tests.stencil, words, covered, clockwise, passed);
        samples.write(stencilPlane, words, covered);
    }
    if (tests.writesDepth) {
        const Ints below = samples.read(depthPlane) & ((1 << tests.depthShift) - 1);
        samples.write(depthPlane, (incoming << tests.depthShift) | below, passed);
    }
    return passed;
}

}  // namespace lanegl::simd
