#pragma once

#include <array>

#include "kernels/raster/raster.hpp"
#include "pipeline/records.hpp"
#include "pipeline/shader_runner.hpp"
#include "pipeline/tiles/tile_images.hpp"

namespace lanegl {

// Takes fragments of one draw through interpolation, the shader, any late tests and into the tile.
class FragmentShading {
public:
    FragmentShading(TileImages& images, Watchdog& watchdog, Isa isa)
        : images(images), raster(kernels<RasterKernels>(isa)), blend(kernels<BlendKernels>(isa)), runner(watchdog) {}

    // The list is padded. Returns the number of samples that pass the tests which follow the shader.
    uint64_t shade(const DrawRecord& draw, const TileDraw& tile, const Fragments& fragments);

private:
    FragmentInputs inputRows(const ProgramInterface& interface);
    void fillMissingComponents(const DrawState& state);
    int countWithoutOverlap(const Fragments& quads);
    int testShaded(const DrawState& state, const TileDraw& tile, const Fragments& batch);

    TileImages& images;
    const RasterKernels& raster;
    const BlendKernels& blend;
    ShaderRunner runner;
    std::array<Row, fragmentVaryingRow + 4 * maxVaryingVectors + 3> inputs{};
    std::array<Row, fragmentOutputRows> outputs{};
    std::array<uint16_t, tilePixels / 4> claimedSamples{};  // by quad; all zeros between batches
};

}  // namespace lanegl
