#include "render/panorama_builder.hpp"

#include <algorithm>

#include "model/error.hpp"

namespace lanegl::scene {
namespace {

constexpr size_t maxPixels = 1 << 29;
constexpr int keptWidth = 1024;

std::vector<int> binsOf(int count, int bins) {
    std::vector<int> result(count);
    for (int i = 0; i < count; ++i) result[i] = int(int64_t(i) * bins / count);
    return result;
}

std::vector<float> sizesOf(std::span<const int> bins) {
    std::vector<float> sizes(bins.back() + 1);
    for (const int bin : bins) ++sizes[bin];
    return sizes;
}

}  // namespace

PanoramaBuilder::PanoramaBuilder(Size picture)
    : sums{std::min(picture.width, keptWidth), std::min(picture.height, keptWidth / 2)} {
    if (picture.pixels() > maxPixels) throw Error("the picture has more than {} pixels", maxPixels);
    columns = binsOf(picture.width, sums.width);
    rows = binsOf(picture.height, sums.height);
    sums.radiance.resize(size_t(sums.width) * sums.height, glm::vec3(0));
}

void PanoramaBuilder::addRow(int left, int y, std::span<const glm::vec3> pixels) {
    glm::vec3* const row = &sums.radiance[size_t(rows[y]) * sums.width];
    for (size_t i = 0; i < pixels.size(); ++i) row[columns[left + i]] += pixels[i];
}

Panorama PanoramaBuilder::finish() && {
    const std::vector<float> widths = sizesOf(columns);
    auto sum = sums.radiance.begin();
    for (const float height : sizesOf(rows))
        for (const float width : widths) *sum++ /= width * height;
    return std::move(sums);
}

}  // namespace lanegl::scene
