// Projects and blends Gaussian splats, as in Kerbl, Kopanas, Leimkühler and Drettakis, "3D Gaussian Splatting for
// Real-Time Radiance Field Rendering" (2023). Pixels are counted from the picture's top left corner.
#pragma once

#include <array>

#include "kernels/isa.hpp"
#include "kernels/splat/batch.hpp"

namespace lanegl {

// Squares of a power of two pixels.
struct CellGrid {
    static constexpr int mostAcross = 128;  // and down

    int left = 0, top = 0;  // in pixels
    int width = 0, height = 0;
    int side = 0;
};

// The cells that a splat may touch. Its bytes are the first column and row, and 127 less the last column and row.
using CellRange = uint32_t;

// A camera, as one copy of some splats sees it.
struct SplatCamera {
    using Plane = std::array<float, 4>;  // a linear function of a centre

    // A centre falls on the pixel principal + (x, y) / depth, or without perspective, principal + (x, y).
    Plane x, y, depth;
    std::array<float, 2> principal;
    bool hasPerspective;
    float nearest, farthest;
    std::array<float, 3> eye;  // without perspective, the direction towards it
    CellGrid grid;             // of the whole picture
    int degree;
    bool isAntialiased;  // a splat gets fainter as the low-pass filter widens it
};

// At an offset (dx, dy) from its centre, its alpha is opacity / 2^(u^2 + v^2), where u = across * (dx - slant * dy)
// and v = down * dy. Unlike the usual conic, a sum of squares loses nothing to cancellation in a long, thin splat.
struct alignas(16) ProjectedSplat {
    float x, y, halfWidth, halfHeight;  // beyond which it is too faint to draw
    float across, slant, down, opacity;
    float color[3], depth;
};

// For each splat of a batch.
struct ProjectedBatch {
    ProjectedSplat* splats;
    uint32_t* depthKeys;  // which rise with the depth; 0 for a splat that is not seen, whose other members are unset
    CellRange* ranges;
};

enum class SplatTarget {
    Color,
    ColorAmongMeshes,  // which are one layer, with a depth and an alpha at each pixel
    Surface,           // the splat at which the opacity reaches a half
};

// Blocks of 4x4 pixels, which the splats are blended into from front to back.
struct alignas(64) SplatTile {
    static constexpr int side = 32, blockSide = 4, blockPixels = blockSide * blockSide;
    static constexpr int blocksAcross = side / blockSide, blockCount = blocksAcross * blocksAcross;
    static constexpr uint32_t noSplat = UINT32_MAX;

    struct Block {
        float color[3][blockPixels];
        float transmittance[blockPixels];
    };

    Block blocks[blockCount];
    union {
        float transmittanceToMeshes[blockCount][blockPixels];
        uint32_t surface[blockCount][blockPixels];
    };
    // The meshes' colours before, and the result after: RGBA8 that is multiplied by its alpha, or a splat's number.
    uint32_t pixels[side][side];
    float meshDepths[side][side];
    int left, top;
    uint64_t openBlocks;  // a bit for each in which a further splat could show
};

// Lists need room for a multiple of maxLanes.
struct SplatKernels {
    // Writes splatRows(degree) rows. A splat whose shape is not a number gets an opacity of 0.
    void (*pack)(const SplatColumns& columns, const SplatEncoding& encoding, Row* batch);
    // `centres` has rows of x, y and z.
    void (*project)(const SplatCamera& camera, const Row* centres, const Row* batch, const ProjectedBatch& out);

    // For the splats that have these numbers, whose bounding boxes must touch the grid.
    void (*findRanges)(const ProjectedSplat* splats, const uint32_t* numbers, int count, const CellGrid& grid,
                       CellRange* ranges);
    // Lists in order the numbers whose range holds the cell, and returns how many they are.
    int (*select)(const CellRange* ranges, const uint32_t* numbers, int count, int column, int row, uint32_t* chosen);

    // Only the first `width` columns and `height` rows will be drawn.
    void (*clear)(SplatTile& tile, int width, int height);
    void (*blend)(SplatTile& tile, SplatTarget target, const ProjectedSplat* splats, const uint32_t* numbers,
                  int count);
    void (*resolve)(SplatTile& tile, SplatTarget target);
};

}  // namespace lanegl
