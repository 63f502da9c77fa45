#include "frames/picture.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>

namespace lanegl::frames {
namespace {

constexpr int blockSide = 4, outlyingLevels = 24;

double blockDifference(const Picture& first, const Picture& second, int left, int bottom) {
    const int right = std::min(left + blockSide, first.size.width),
              top = std::min(bottom + blockSide, first.size.height);
    std::array<int, 4> sums{};
    for (int y = bottom; y < top; ++y) {
        const size_t row = size_t(y) * first.size.width;
        for (size_t at = 4 * (row + left); at < 4 * (row + right); ++at)
            sums[at % 4] += first.rgba[at] - second.rgba[at];
    }
    const auto [lowest, highest] = std::ranges::minmax(sums);
    return double(std::max(-lowest, highest)) / ((right - left) * (top - bottom));
}

}  // namespace

Difference compare(const Picture& first, const Picture& second) {
    double sum = 0, outliers = 0, blocks = 0;
    for (int bottom = 0; bottom < first.size.height; bottom += blockSide) {
        for (int left = 0; left < first.size.width; left += blockSide, ++blocks) {
            const double levels = blockDifference(first, second, left, bottom);
            sum += levels;
            outliers += levels > outlyingLevels;
        }
    }
    return {sum / blocks, 100 * outliers / blocks};
}

void writePpm(const Picture& picture, const std::filesystem::path& path) {
    const auto [width, height] = picture.size;
    std::ofstream file(path, std::ios::binary);
    file << "P6 " << width << ' ' << height << " 255\n";
    for (int y = height - 1; y >= 0; --y)
        for (int x = 0; x < width; ++x)
            file.write(reinterpret_cast<const char*>(&picture.rgba[4 * (size_t(y) * width + x)]), 3);
    if (!file.flush()) throw std::runtime_error("cannot write " + path.string());
}

}  // namespace lanegl::frames
