#include "model/fans.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <numeric>

namespace lanegl::scene {

bool Fan::split(float leastCosine) {
    constexpr size_t mostNeighbours = 8;  // across one edge
    std::ranges::sort(corners, {},
                      [](const Corner& corner) { return uint64_t(corner.previous) << 32 | corner.number; });
    parents.resize(corners.size());
    std::iota(parents.begin(), parents.end(), 0);
    bool hasCrease = false;
    for (size_t i = 0; i < corners.size(); ++i) {
        const size_t first =
            std::ranges::lower_bound(corners, corners[i].next, {}, &Corner::previous) - corners.begin();
        const size_t end = std::min(corners.size(), first + mostNeighbours);
        size_t neighbour = i;
        float flattest = leastCosine;
        for (size_t j = first; j < end && corners[j].previous == corners[i].next; ++j) {
            const float cosine = glm::dot(corners[i].normal, corners[j].normal);
            hasCrease = hasCrease || cosine <= leastCosine;
            if (cosine <= flattest) continue;
            flattest = cosine;
            neighbour = j;
        }
        const uint32_t joined = sectorOf(neighbour);
        parents[sectorOf(i)] = joined;
    }
    return hasCrease;
}

uint32_t Fan::sectorOf(size_t corner) {
    while (parents[corner] != corner) corner = parents[corner] = parents[parents[corner]];
    return uint32_t(corner);
}

}  // namespace lanegl::scene
