#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace lanegl::frames {

struct Size {
    int width, height;

    size_t area() const { return size_t(width) * height; }
    bool operator==(const Size&) const = default;
};

struct Picture {
    explicit Picture(Size size) : size(size), rgba(4 * size.area()) {}

    Size size;
    std::vector<uint8_t> rgba;  // bottom row first
};

// Correct drivers differ in rounding, in which pixels an edge covers and in their choice of mipmap, so pictures are
// compared by the mean colours of small blocks.
struct Difference {
    double mean;      // in 8-bit levels, of each block's worst channel
    double outliers;  // the percentage of blocks that are plainly of another colour

    bool isSmall() const { return mean <= 2 && outliers <= 0.1; }
};

// The pictures have the same size.
Difference compare(const Picture& first, const Picture& second);

void writePpm(const Picture& picture, const std::filesystem::path& path);

}  // namespace lanegl::frames
