// Texture lookups for a batch of lanes. Compiled shaders call these kernels through Sampler::sample.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/batch.hpp"
#include "kernels/comparison.hpp"
#include "kernels/isa.hpp"
#include "kernels/limits.hpp"
#include "kernels/texel/format.hpp"

namespace lanegl {

enum class LodSource : int32_t {
    Quads,        // differences of the coordinates within each quad
    BiasedQuads,  // the same, plus the lod row
    Zero,         // a lookup with no lod in a vertex shader
    Explicit,     // the lod row
    Gradients,    // the gradient rows
    Fetch,        // texelFetch: the coordinates and the lod row are integers, and nothing is filtered
};

// The rows of a lookup's arguments. Only those that the lookup needs are set. Projection is already divided out.
enum SampleRow {
    sampleCoordinateRow = 0,  // three rows; the third is r or the layer
    sampleReferenceRow = 3,
    sampleLodRow = 4,
    sampleGradientXRow = 5,  // three rows
    sampleGradientYRow = 8,  // three rows
    sampleRowCount = 11,
};

// What the lanes of a lookup have in common.
struct Lookup {
    LodSource lod;
    std::array<int32_t, 3> offset;
    bool needsAlpha = true;
    bool prefetches = true;  // false where other lookups of the shader will have asked for the same texels
    // For pixels compacted out of their quads, the differences that those had: of each coordinate, along x and then y.
    const Row* differences = nullptr;
};

struct TextureLevel {
    int32_t width = 0, height = 0, depth = 0;  // depth counts an array's layers, and is 1 for 2D and cube textures
    int32_t rowBytes = 0;                      // this and sliceBytes are whole numbers of texels
    size_t sliceBytes = 0;
    // One address, or six for a cube. Each has 64 readable bytes before its first texel and after its last.
    std::array<const std::byte*, 6> faces{};
};

struct SamplerState {
    GLenum minFilter = GL_NEAREST_MIPMAP_LINEAR, magFilter = GL_LINEAR;
    std::array<GLenum, 3> wrap = {GL_REPEAT, GL_REPEAT, GL_REPEAT};
    float minLod = -1000, maxLod = 1000;
    float maxAnisotropy = 1;
    GLenum compareMode = GL_NONE, compareFunction = GL_LEQUAL;
    float lodBias = 0;
    std::array<uint32_t, 4> borderColor{};  // the bits of floats, or integers for an integer format

    bool operator==(const SamplerState&) const = default;
};

struct CompressedDepth;
struct Sampler;

// Writes four rows of results, or one for a depth comparison. `count` is a multiple of the ISA's lane count. Any bits
// at all may be in the arguments of any lane; no read leaves the texture.
using SampleFunction = void (*)(const Sampler& sampler, const Lookup& lookup, const Row* arguments, Row* results,
                                int count);

// What `prepare` works out. It holds no pointer into its sampler, which may therefore be copied.
struct SamplerPlan {
    // One entry for each level, and the last level again in the rest, so that lanes can look theirs up by a permute.
    using LevelTable = std::array<int32_t, 16>;
    alignas(64) LevelTable width, height, depth;
    LevelTable rowTexels, sliceTexels;
    LevelTable addressLow, addressHigh;
    std::array<const std::byte*, 16 * 8> cubeFaces;  // at 8 * level + face

    alignas(void*) std::array<std::byte, 96> stages;  // room for the ISA's own struct Stages

    std::array<GLenum, 3> wrap;
    float lastLevel;  // that filtering may reach
    int texelShift;   // log2 of a texel's bytes
    int resultRows;
    bool minifiesLinearly, magnifiesLinearly, filtersBetweenLevels;
    int32_t needsLod;  // a bool, as a word for shaders to read
    bool isAnisotropic, prefetches, hasBorder;
    Comparison comparison;  // of the reference with a depth
    // The border as a texel of the format would give it. For a comparison, the first word is that texel's.
    std::array<uint32_t, 4> border;
};

// A complete texture, and the way to read it. Shaders read `sample`, `levelCount`, the sizes of `levels`
// and `plan.needsLod`.
struct Sampler {
    SampleFunction sample = nullptr;
    int32_t levelCount = 0;
    std::array<TextureLevel, maxLevels> levels{};  // from the base level on
    GLenum target = GL_TEXTURE_2D;  // 2D, cube, 3D or 2D array; shaders read every other target as one of those
    const TexelFormat* format = nullptr;
    SamplerState state{};
    std::array<GLenum, 4> swizzle = {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA};
    bool seamlessCube = true;
    float magnifiedUpTo = 0;                     // the level of detail at which the two filters change over
    CompressedDepth* compressedDepth = nullptr;  // of the only level, if a nearest filter may find it compressed
    SamplerPlan plan{};
};

struct SampleKernels {
    // Sets `sample`, and whatever that kernel wants worked out beforehand. With no levels, the sampler stands for an
    // incomplete texture and gives (0, 0, 0, 1), as integers if it has an integer format.
    void (*prepare)(Sampler& sampler);
};

}  // namespace lanegl
