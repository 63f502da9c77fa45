#include "pipeline/geometry/layer_sorter.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "pipeline/geometry/room.hpp"

namespace lanegl {

void LayerSorter::begin(const Chunk& emitted, const GeometryShading& shading, int layerRow, int layers,
                        const SetupState& setup) {
    whole = emitted;
    cornersEach = int(setup.assembledKind());
    const int provoking = std::min(setup.provokingCorner, cornersEach - 1);
    const std::span chosen(roomFor(layerOfPrimitive, whole.primitives), whole.primitives);
    for (int i = 0; i < whole.primitives; ++i) {
        const uint32_t vertexId = whole.vertexIds[whole.corners[i * cornersEach + provoking]];
        chosen[i] = uint16_t(std::min(shading.outputOf(vertexId, layerRow), uint32_t(layers - 1)));
    }
    const auto [lowest, highest] = std::ranges::minmax(chosen);
    nextLayer = lowestLayer = lowest;
    highestLayer = highest;
    if (lowest == highest) return;

    // A counting sort, which moves each layer's start to its end.
    ends.assign(highest - lowest + 1, 0);
    for (const int layer : chosen) ++ends[layer - lowest];
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0);
    roomFor(sorted, whole.primitives);
    for (int i = 0; i < whole.primitives; ++i) sorted[ends[chosen[i] - lowest]++] = uint16_t(i);
}

std::optional<LayerSorter::Part> LayerSorter::next() {
    while (nextLayer <= highestLayer) {
        const int layer = nextLayer++;
        if (lowestLayer == highestLayer) return Part{layer, whole};
        const int first = layer > lowestLayer ? ends[layer - lowestLayer - 1] : 0;
        const int count = ends[layer - lowestLayer] - first, cornerCount = count * cornersEach;
        if (count == 0) continue;

        // Each corner gets a vertex of its own. Like corners come together, since they are neighbours in the rows.
        std::fill_n(roomFor(corners, cornerCount + cornerPadding) + cornerCount, cornerPadding, 0);
        roomFor(vertexIds, cornerCount + maxLanes);
        for (int i = 0; i < count; ++i)
            for (int corner = 0; corner < cornersEach; ++corner) {
                const int number = corner * count + i;
                corners[i * cornersEach + corner] = uint16_t(number);
                vertexIds[number] = whole.vertexIds[whole.corners[sorted[first + i] * cornersEach + corner]];
            }
        return Part{layer, {corners.data(), count, cornerCount, 0, vertexIds.data()}};
    }
    return std::nullopt;
}

}  // namespace lanegl
