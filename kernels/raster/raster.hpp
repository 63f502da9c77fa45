// The kernels of the tile stage that lie between a list of primitives and a fragment shader's inputs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels/batch.hpp"
#include "kernels/isa.hpp"
#include "kernels/raster/hierarchical_depth.hpp"
#include "kernels/raster/sample_tests.hpp"
#include "kernels/raster/tile.hpp"

namespace lanegl {

// One draw in one tile.
struct TileDraw {
    const std::byte* heap;
    const SetupState* setup;
    int x, y;                   // of the tile's first pixel
    uint32_t *depth, *stencil;  // the planes of the first sample, if the tests use them
    HierarchicalDepth* hierarchicalDepth = nullptr;
    // While primitives come out of order: the planes that hold, for each sample, the rank of the one that drew it.
    uint32_t* ranks = nullptr;
};

// Where the samples that pass are noted. Each is optional.
struct RasterOutput {
    Visibility* visibility = nullptr;
    Fragments* quads = nullptr;  // gains at most maxQuadsPerCall
    uint64_t* passed = nullptr;
    const uint32_t* ranks = nullptr;  // of the primitives, if the quads take them
};

struct PrimitiveSurvey {
    float leastDepth, mostDepth;
    int pixels;  // the sum of the bounds' areas within the tile
};

// How far down a list of primitives the rasterizer asks for vertices, and for the records that name them.
inline constexpr int vertexLookAhead = 8 * maxLanes, rasterLookAhead = 20 * maxLanes;
inline constexpr int maxBlocksPerCall = 4 * tileBlocks;
// A call ends soon after it has this many, so that what they hide by late tests is not listed too.
inline constexpr int enoughQuads = 4 * tileBlocks;
inline constexpr int maxQuadsPerCall = enoughQuads + 4 * maxBlocksPerCall;

// The rows of a fragment shader's inputs. The built-in ones are null unless the shader reads them.
struct FragmentInputs {
    Row* coverage;  // bit 4 * s is set if sample s is covered
    Row* varyings;  // writable to one row past the last
    Row *fragCoord, *frontFacing, *pointCoord;
    bool skipsFragCoordZw = false;
};

// What a fragment shader can do to its own coverage and depth. Null where it does not.
struct LateTestInputs {
    const Row *kept, *depth, *coverageAlpha;
};

struct RasterKernels {
    // Gives each primitive the mean depth of its corners. Both lists go on for a vector more.
    PrimitiveSurvey (*survey)(const TileDraw& draw, const uint32_t* primitives, int count, float* depths);

    // Covers and tests the first few of `count` primitives, in order, and returns how many. The list must go on for
    // rasterLookAhead more, of any draw.
    int (*rasterize)(const TileDraw& draw, const SampleTests& tests, const uint32_t* primitives, int count,
                     const RasterOutput& output);

    // Moves all that is visible to an empty list, as quads or as pixels, whichever the list is for. Single pixels are
    // for one sample only.
    void (*collectVisible)(Visibility& visibility, int samples, Fragments& out);

    // The rest take a batch of fragments.
    void (*interpolate)(const TileDraw& draw, const Fragments& fragments, const FragmentInputs& inputs);

    // Runs the tests that had to wait for the shader, on quads in drawing order. Narrows `coverage`, and adds the
    // samples that pass to `passed`, if that is given.
    void (*runLateTests)(const TileDraw& draw, const SampleTests& tests, const Fragments& quads,
                         const LateTestInputs& shaded, Row& coverage, uint64_t* passed);

    // For quads of smooth lines: scales each row by how much of each pixel its line covers.
    void (*smoothLines)(const TileDraw& draw, const Fragments& quads, std::span<Row* const> alphas);
};

}  // namespace lanegl
