#include "pose/envelope.hpp"

#include <algorithm>

#include "pose/extremes.hpp"

namespace lanegl::scene {

void Envelope::add(const PosedScene& scene) {
    const glm::dvec2 extent = glm::max(glm::dvec2(bounds.extent()), 1e-12 * bounds.size());
    const glm::dvec2 toGrid = double(side) / extent;
    forEachPoint(scene, glm::dmat4(1), [&](glm::dvec3 point) {
        const glm::ivec2 cell(glm::clamp(glm::dvec2(point - bounds.low) * toGrid, 0.0, side - 1.0));
        Column& column = columns[cell.y * side + cell.x];
        column = {std::min(column.low, point.z), std::max(column.high, point.z)};
    });
}

// Each line of the grid reaches as far as the four columns that meet at it.
std::vector<glm::dvec3> Envelope::points() const {
    const double slack = 1e-9 * bounds.size();  // so that no rounding lets a vertex decide the framing
    const glm::dvec2 origin = glm::dvec2(bounds.low) - slack;
    const glm::dvec2 step = (glm::dvec2(bounds.extent()) + 2 * slack) / double(side);
    std::vector<glm::dvec3> points;
    for (int y = 0; y <= side; ++y) {
        for (int x = 0; x <= side; ++x) {
            Column line;
            for (const glm::ivec2 offset : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
                const glm::ivec2 cell = glm::clamp(glm::ivec2(x, y) - offset, 0, side - 1);
                const Column& column = columns[cell.y * side + cell.x];
                line = {std::min(line.low, column.low), std::max(line.high, column.high)};
            }
            if (line.low > line.high) continue;
            const glm::dvec2 place = origin + step * glm::dvec2(x, y);
            points.insert(points.end(), {{place, line.low - slack}, {place, line.high + slack}});
        }
    }
    return points;
}

}  // namespace lanegl::scene
