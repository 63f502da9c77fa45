// The kernels that put colours into a tile, and that move tiles to and from images.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "kernels/batch.hpp"
#include "kernels/blend/blend_plan.hpp"
#include "kernels/isa.hpp"
#include "kernels/raster/tile.hpp"
#include "kernels/render_state.hpp"
#include "kernels/texel/texel.hpp"

namespace lanegl {

// A texel as it is stored, or a mask over one.
using TexelWords = std::array<uint32_t, 4>;

// An attachment's part of a tile. It holds texels as the image stores them, so a picture does not depend on how often
// its tiles were stored and loaded.
struct TilePlanes {
    const TexelFormat* format;
    TexelCodec codec;  // for colour formats
    int samples;
    uint32_t* words;

    uint32_t* plane(int word, int sample = 0) const { return words + (word * samples + sample) * planeWords; }
};

// The part of an image that lies under `area` of a tile.
struct ImageWindow {
    std::byte* origin;  // of the texel under the tile's first pixel
    size_t rowBytes, sampleBytes;
    Rect area;
    bool isLarge = false;  // so not worth keeping in a cache; its rows must then start on cache lines
};

struct ColorWrite {
    ColorWrite() = default;
    // Without a state, colours replace what is there.
    ColorWrite(const TexelWords& changedBits, const BlendState* state) : changedBits(changedBits) {
        if (state) blend.emplace(*state);
    }

    TexelWords changedBits{};
    std::optional<BlendPlan> blend;
    std::optional<GLenum> logicOperation;  // not with blending, and not for floats
    bool ignoresSrgb = false;              // only for an sRGB format
};

struct BlendKernels {
    // Writes a batch of shaded fragments. Those that blend, or have a logic operation, are quads in drawing order, and
    // may overlap. Single pixels must replace whole texels. The rows of a second source follow those of the first.
    void (*writeColors)(const TilePlanes& tile, const ColorWrite& write, const Fragments& fragments, const Row* rgba,
                        const Row& coverage);

    void (*fill)(const TilePlanes& tile, const Rect& area, const TexelWords& texel, const TexelWords& changedBits);
    // Whether every sample of the tile is the same texel.
    bool (*isSolid)(const TilePlanes& tile);
    // The area must start at the tile's first pixel.
    void (*load)(const TilePlanes& tile, const ImageWindow& from);
    void (*store)(const TilePlanes& tile, const ImageWindow& to);
    // Averages the samples of colours that are not integers; otherwise takes the first.
    void (*resolve)(const TilePlanes& from, const TilePlanes& to);
};

}  // namespace lanegl
