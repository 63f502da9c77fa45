#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pipeline/geometry/geometry_shading.hpp"

namespace lanegl {

// Parts what a geometry shader has emitted by gl_Layer. Each layer keeps its primitives in order.
class LayerSorter {
public:
    struct Part {
        int layer;
        Chunk chunk;
    };

    // A primitive goes where its provoking vertex says, or to the last of the `layers` if there is no such layer.
    void begin(const Chunk& emitted, const GeometryShading& shading, int layerRow, int layers, const SetupState& setup);
    // Valid until the next call.
    std::optional<Part> next();

private:
    Chunk whole{};
    int cornersEach = 0;
    int lowestLayer = 0, nextLayer = 0, highestLayer = -1;
    std::vector<uint16_t> layerOfPrimitive, sorted;
    std::vector<int> ends;  // in `sorted`, by layer from the lowest on
    std::vector<uint16_t> corners;
    std::vector<uint32_t> vertexIds;
};

}  // namespace lanegl
