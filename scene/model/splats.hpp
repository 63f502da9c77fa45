#pragma once

#include <bit>
#include <glm/gtc/quaternion.hpp>
#include <lanegl/scene/options.hpp>

#include "kernels/splat/batch.hpp"
#include "model/array.hpp"
#include "model/limits.hpp"

namespace lanegl::scene {

inline constexpr Budget splatLimit(1ULL << 25, "Gaussian splats");

inline constexpr std::string_view splatStyleWarning =
    "Gaussian splats ignore edges, a wireframe, a plain colour and your own shaders";

// The Gaussians around a primitive's points, one for each vertex.
struct Splats {
    int degree = 0;              // of the spherical harmonics
    bool isAntialiased = false;  // trained with the 2D filter of Mip-Splatting
    UpAxis up = UpAxis::MinusY;  // by the custom of the format
    Array<Row> rows;             // batch after batch; the last is filled up with zeros

    const Row* batch(size_t number) const { return &rows[number * splatRows(degree)]; }

    float opacity(size_t splat) const { return value(splat, OpacityRow); }
    glm::vec3 color(size_t splat) const { return vector(splat, ColorRows); }
    glm::vec3 scale(size_t splat) const { return vector(splat, ScaleRows); }
    glm::mat3 axes(size_t splat) const {
        return glm::mat3_cast(glm::quat(value(splat, RotationRows), vector(splat, RotationRows + 1)));
    }

private:
    float value(size_t splat, int row) const {
        return std::bit_cast<float>(batch(splat / batchLanes)[row].lanes[splat % batchLanes]);
    }
    glm::vec3 vector(size_t splat, int row) const {
        return {value(splat, row), value(splat, row + 1), value(splat, row + 2)};
    }
};

}  // namespace lanegl::scene
