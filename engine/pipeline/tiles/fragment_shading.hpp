#pragma once

#include <array>
#include <span>

#include "kernels/raster/compaction.hpp"
#include "kernels/raster/raster.hpp"
#include "pipeline/record/records.hpp"
#include "pipeline/shader_runner.hpp"
#include "pipeline/tiles/tile_images.hpp"

namespace lanegl {

// Takes fragments of one draw through interpolation, the shader, any late tests and into the tile.
class FragmentShading {
public:
    FragmentShading(TileImages& images, Watchdog& watchdog, Isa isa);

    // The list is padded. `passed`, if given, gains the samples that pass the tests which follow the shader.
    void shade(const DrawRecord& draw, const TileDraw& tile, const Fragments& fragments, uint64_t* passed = nullptr);

private:
    // Interpolation and compaction both write one row past the rows in use.
    using InputRows = std::array<Row, fragmentVaryingRow + maxVaryingRows + maxDifferenceRows + 1>;

    void shadeAsListed(const DrawRecord& draw, const TileDraw& tile, const Fragments& fragments, uint64_t* passed);
    bool gainsByCompaction(const DrawRecord& draw, const Fragments& fragments) const;
    void shadeCompacted(const DrawRecord& draw, const TileDraw& tile, const Fragments& quads);
    bool flushCompacted(const DrawRecord& draw, CompactedBatch& pixels);

    FragmentInputs inputRows(const DrawState& state);
    void fillMissingComponents(const DrawState& state);
    std::span<Row* const> alphaRows(const DrawState& state);
    void runLateTests(const DrawState& state, const TileDraw& tile, const Fragments& batch, uint64_t* passed);
    void writeColors(const DrawState& state, const Fragments& batch);

    TileImages& images;
    const RasterKernels& raster;
    const CompactionKernels& compaction;
    const BlendKernels& blend;
    ShaderRunner runner;
    InputRows inputs{}, compactedInputs{};
    std::array<Row, fragmentOutputRows> outputs{};
    std::array<Row*, maxDrawBuffers> alphas{};
};

}  // namespace lanegl
