#pragma once

#include <span>

#include "render/panorama.hpp"

namespace lanegl::scene {

// Makes a panorama from the pixels of a picture. One with more detail than lighting can use is averaged down.
class PanoramaBuilder {
public:
    static constexpr float brightest = 256e12f;  // so that sums of pixels stay finite

    // Throws if the picture is too large.
    explicit PanoramaBuilder(Size picture);

    // The pixels from (left, y) on, which must be in the picture. Those that are never given are black.
    void addRow(int left, int y, std::span<const glm::vec3> pixels);
    Panorama finish() &&;

private:
    std::vector<int> columns;  // the panorama's, for each of the picture's
    std::vector<int> rows;
    Panorama sums;
};

}  // namespace lanegl::scene
