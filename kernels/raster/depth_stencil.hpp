// The depth and stencil tests of one vector of samples (OpenGL ES 3.0, sections 4.1.4 and 4.1.5).
#pragma once

#include <functional>

#include "kernels/raster/sample_tests.hpp"
#include "kernels/setup/outline.hpp"
#include "kernels/simd/integers.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

inline Mask passes(const Comparison& comparison, Ints incoming, Ints stored) {
    return incoming - stored + comparison.shift > comparison.floor;
}

// Floats from 0 to 1 compare as their bits do.
inline Ints storedDepth(const SampleTests& tests, Floats depth) {
    return tests.depthScale > 0 ? rounded(depth * tests.depthScale) : as<Ints>(depth);
}

// How far each sample is from its pixel's center, in pixels.
template <int samples>
class SampleOffsets {
public:
    explicit SampleOffsets(const SetupState& setup) {
        for (int sample = 0; samples > 1 && sample < samples; ++sample) {
            const SamplePosition position = samplePosition(setup.samplePlaces(), sample);
            right[sample] = float(position.x - pixelCenter.x) / subpixels;
            up[sample] = float(position.y - pixelCenter.y) / subpixels;
        }
    }

    Floats depthAt(const DepthPlane& plane, Floats x, Floats y, int sample) const {
        return samples == 1 ? plane.at(x, y) : plane.at(x + right[sample], y + up[sample]);
    }

private:
    std::array<Floats, samples> right, up;
};

// Updates the stencil values, which are the low bytes of `words`, and returns the samples that pass.
// ofRule(member) gives each lane member(rule), for the rule of its primitive's winding.
template <class OfRule>
Mask testStencil(const OfRule& ofRule, Ints& words, Mask depthPasses) {
    const Ints stored = words & 0xff;
    const Mask passed = ofRule([](auto& rule) { return rule.maskedReference + uint32_t(rule.comparison.shift); }) -
                            (stored & ofRule(std::mem_fn(&StencilRule::valueMask))) >
                        ofRule([](auto& rule) { return rule.comparison.floor; });
    const Ints operation = choose(
        passed,
        choose(depthPasses, ofRule(std::mem_fn(&StencilRule::onPass)), ofRule(std::mem_fn(&StencilRule::onDepthFail))),
        ofRule(std::mem_fn(&StencilRule::onStencilFail)));
    const Ints next = dotPairs(stored | 0x10000, operation);
    words = choose((next != -1) & (next != 256),
                   words ^ ((words ^ next) & ofRule(std::mem_fn(&StencilRule::writeMask))), words);
    return passed;
}

// For a depth test that keeps the nearest, whose new word is then just the lesser of two, or with reversed depth the
// greater. `outside` and the result are negative in the lanes that fail.
template <bool isReversed>
Ints keepNearest(const SampleTests& tests, uint32_t* words, Ints outside, Ints incoming) {
    const auto stored = load<Uints>(words);
    const int shift = tests.depthShift, failsTies = !tests.depth.passesTies();
    const Uints shifted = as<Uints>(incoming << shift), below = stored & ((1u << shift) - 1);
    const Uints unwanted = as<Uints>(outside >> 31);
    store(words, isReversed ? xsimd::max(stored, (shifted | below) & ~unwanted)
                            : xsimd::min(stored, (shifted | unwanted) | below));
    const Ints old = as<Ints>(stored >> shift);
    return outside | (isReversed ? (incoming - failsTies) - old : old - (incoming + failsTies));
}

// Returns the covered samples that pass. `samples` reads and writes this vector's words in a plane; the depth and
// stencil planes may be the same one. The stored depth is compared as if `nudge` were added to it.
template <class Samples, class OfRule>
Mask testDepthStencil(const SampleTests& tests, const Samples& samples, uint32_t* depthPlane, uint32_t* stencilPlane,
                      Mask covered, Ints incoming, const OfRule& ofRule, Ints nudge = 0) {
    Mask passed = covered;
    Ints depthWords = 0;
    if (tests.testsDepth) {
        depthWords = samples.read(depthPlane);
        passed = passed & passes(tests.depth, incoming, as<Ints>(as<Uints>(depthWords) >> tests.depthShift) + nudge);
    }
    if (tests.testsStencil) {
        const Ints stored = samples.read(stencilPlane);
        Ints words = stored;
        passed = passed & testStencil(ofRule, words, passed);
        words = choose(covered, words, stored);
        // One store for both, or the second would wait to read the first's.
        if (tests.writesDepth && stencilPlane == depthPlane)
            depthWords = words;
        else
            samples.write(stencilPlane, words);
    }
    if (tests.writesDepth) {
        const Ints below = depthWords & ((1 << tests.depthShift) - 1);
        samples.write(depthPlane, choose(passed, (incoming << tests.depthShift) | below, depthWords));
    }
    return passed;
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
