// The tests that decide whether a sample is drawn, in the form that the kernels run them.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/gl.hpp"

namespace lanegl {

// Any of GL's eight comparisons of two values below 2^30, as one: `incoming - stored + shift > floor`, wrapping.
struct Comparison {
    int32_t shift, floor;

    constexpr bool passes(uint32_t incoming, uint32_t stored) const {
        return int32_t(incoming - stored + shift) > floor;
    }
    constexpr bool passesTies() const { return passes(0, 0); }

    static constexpr Comparison of(GLenum function) {
        // Moves the differences that pass, `first` and the `count` - 1 after it, to the top of the signed range.
        const auto passing = [](uint32_t first, uint32_t count) {
            const uint32_t floor = INT32_MAX - count;
            return Comparison{int32_t(floor + 1 - first), int32_t(floor)};
        };
        constexpr uint32_t reach = 1 << 30;
        switch (function) {
            case GL_LESS: return passing(-reach, reach);
            case GL_LEQUAL: return passing(-reach, reach + 1);
            case GL_EQUAL: return passing(0, 1);
            case GL_GEQUAL: return passing(0, reach);
            case GL_GREATER: return passing(1, reach);
            case GL_NOTEQUAL: return passing(1, ~0u);
            case GL_ALWAYS: return passing(-reach, 2 * reach);
            default: return passing(0, 0);
        }
    }
};

// Any of GL's eight stencil operations, as `stored * factor + term`: two signed halves, the factor first. A result of
// -1 or 256 leaves the value as it was, so the operations that wrap add a multiple of 256 more.
constexpr int32_t stencilOperation(GLenum operation, int reference) {
    const auto affine = [](int factor, int term) { return term << 16 | (factor & 0xffff); };
    switch (operation) {
        case GL_ZERO: return affine(0, 0);
        case GL_REPLACE: return affine(0, reference);
        case GL_INCR: return affine(1, 1);
        case GL_DECR: return affine(1, -1);
        case GL_INVERT: return affine(-1, 0xff);
        case GL_INCR_WRAP: return affine(1, 512 + 1);
        case GL_DECR_WRAP: return affine(1, 512 - 1);
        default: return affine(1, 0);
    }
}

struct StencilRule {
    Comparison comparison;
    int32_t maskedReference, valueMask, writeMask;  // eight bits each
    int32_t onStencilFail, onDepthFail, onPass;
};

struct SampleTests {
    uint32_t enabledSamples = ~0u;  // from sampleCoverage

    bool testsDepth = false, writesDepth = false;
    Comparison depth{};
    float depthScale = 0;  // the largest stored value, or 0 if depth is stored as a float
    int depthShift = 0;    // within its word

    bool testsStencil = false;
    std::array<StencilRule, 2> stencil{};  // for counterclockwise triangles; for clockwise ones

    bool keepsNearest() const { return writesDepth && depth.passes(0, 1) && !depth.passes(1, 0); }
};

}  // namespace lanegl
