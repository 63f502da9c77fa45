#pragma once

#include "pose/bounding_box.hpp"
#include "pose/scene.hpp"

namespace lanegl::scene {

// The space that a scene sweeps through, in little memory however many poses it has. Its bounds are divided into a grid
// of columns along z, and each column keeps how far the vertices in it reach.
class Envelope {
public:
    // They hold every pose that will be added.
    explicit Envelope(const BoundingBox& bounds) : bounds(bounds) {}

    void add(const PosedScene& scene);

    // Every vertex lies in their convex hull, which is at most a column's width too large.
    std::vector<glm::dvec3> points() const;

private:
    static constexpr int side = 64;

    struct Column {
        double low = std::numeric_limits<double>::infinity();
        double high = -std::numeric_limits<double>::infinity();
    };

    BoundingBox bounds;
    std::vector<Column> columns = std::vector<Column>(size_t(side) * side);
};

}  // namespace lanegl::scene
