// When an image's depth is compressed (kernels/depth), and how it becomes texels again.
#pragma once

#include <vector>

#include "kernels/depth/compressed_depth.hpp"
#include "pipeline/record/commands.hpp"

namespace lanegl {

// Passes that draw depth alone into the image compress its tiles, for as long as only nearest filters read it.
class DepthCompression {
public:
    static bool suits(const Image& image);
    static bool canRead(const Sampler& sampler);
    // Null unless a pass on this target may compress.
    static DepthCompression* of(const RenderTarget& target);

    DepthCompression(const Image& image, Isa isa);

    // Before a pass's tiles are drawn. It expects as many lookups as followed the last.
    void plan();
    // The most that a tile may have, to be compressed; negative if none is.
    int triangleLimit() const { return limit; }

    // For a pass that draws on from a compressed tile, which is slow enough to end compression.
    void expandToPlane(int x, int y, uint32_t* plane);
    // Puts the texels of a compressed tile back in the image.
    void expandInPlace(size_t tile);

    const DepthKernels& kernels;
    std::vector<CompressedTile> tiles;
    CompressedDepth depth;
    bool isOn = true;  // for the recording thread

private:
    int limit = -1;
    std::atomic<bool> wasDrawnOn = false;
};

}  // namespace lanegl
