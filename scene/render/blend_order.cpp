// A sort by one depth for each element is right for small triangles, but a large one may lie both before and behind
// that depth. So the triangles are also compared on a coarse grid of rays, and each waits for those that a ray finds
// behind it.
#include "render/blend_order.hpp"

#include <algorithm>
#include <bit>
#include <glm/gtc/matrix_access.hpp>
#include <numeric>
#include <utility>

#include "pose/camera_parameters.hpp"

namespace lanegl::scene {
namespace {

constexpr size_t mostCompared = 1 << 16;  // with more elements than this, they are small
constexpr size_t mostRayTests = 1 << 23;
constexpr int pixelsPerRay = 4;  // across and down
constexpr int mostRaysAcross = 256;

struct Keyed {
    uint32_t key;
    uint32_t value;
};

// A radix sort. If the values rise to begin with, they still do among equal keys.
void sortByKey(std::vector<Keyed>& items) {
    constexpr int bits = 11;
    constexpr uint32_t digits = 1 << bits;
    if (items.size() < digits / 4)
        return void(std::ranges::sort(items, {}, [](Keyed item) { return std::pair(item.key, item.value); }));
    std::vector<Keyed> sorted(items.size());
    for (int shift = 0; shift < 32; shift += bits) {
        std::array<uint32_t, digits> starts{};
        for (const Keyed item : items) ++starts[(item.key >> shift) % digits];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const Keyed item : items) sorted[starts[(item.key >> shift) % digits]++] = item;
        items.swap(sorted);
    }
}

// Rises with z, which is towards the eye.
uint32_t keyOf(double z) {
    const auto bits = std::bit_cast<uint32_t>(float(z));
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

// A layer, with the camera brought into its mesh's space.
struct ViewedLayer : BlendedInstance {
    ViewedLayer(const BlendedInstance& layer, const glm::dmat4& projection)
        : BlendedInstance(layer), zRow(glm::row(modelView, 2)), eye(eyeOf(modelView, projection)) {}

    double zOf(glm::vec3 corner) const { return glm::dot(zRow, glm::dvec4(corner, 1)); }

    // A mesh that is pressed flat has no eye in its space, and counts as facing it.
    bool facesAway(std::span<const glm::vec3> corners) const {
        if (corners.size() < 3) return false;
        const glm::dvec3 a = corners[0], b = corners[1], c = corners[2];
        return glm::dot(glm::cross(b - a, c - a), glm::dvec3(eye) - a * eye.w) < 0;
    }

    // A ray enters a solid by a front face and leaves by a back face. Taking the nearest corner of the one and the
    // farthest of the other keeps those two in order, whatever their sizes.
    double sortingZ(size_t element) const {
        const std::span<const glm::vec3> corners = elements->cornersOf(element);
        const double a = zOf(corners[0]), b = zOf(corners[corners.size() / 2]), c = zOf(corners.back());
        if (!isDoubleSided || corners.size() < 3) return (a + b + c) / 3;
        return facesAway(corners) ? std::min({a, b, c}) : std::max({a, b, c});
    }

    glm::dvec4 zRow;
    glm::dvec4 eye;
};

// Elements are numbered through all the layers.
class RayGrid {
public:
    RayGrid(const glm::dmat4& projection, image::Size size)
        : projection(projection),
          rays(glm::min(glm::ivec2(size.width, size.height) / pixelsPerRay + 1, mostRaysAcross)) {}

    void add(const ViewedLayer& layer, uint32_t first) {
        if (layer.elements->cornerCount < 3) return;
        const glm::dmat4 toClip = projection * layer.modelView;
        for (uint32_t i = 0; i < layer.elements->count() && tests < mostRayTests; ++i) {
            const std::span<const glm::vec3> corners = layer.elements->cornersOf(i);
            if (!layer.isDoubleSided && layer.facesAway(corners)) continue;
            glm::dmat3 projected;
            glm::dvec3 z;
            for (int c = 0; c < 3; ++c) {
                const glm::dvec4 clip = toClip * glm::dvec4(corners[c], 1);
                projected[c] = {(glm::dvec2(clip) + clip.w) * glm::dvec2(rays) / 2.0, clip.w};
                z[c] = layer.zOf(corners[c]);
            }
            addTriangle(projected, z, first + i);
        }
    }

    // For each pair that some ray meets one after the other, the nearer as the key and the farther as the value.
    std::vector<Keyed> overlaps(size_t elementCount) && {
        sortByKey(byRay);
        std::vector<Keyed> pairs;
        std::vector<uint32_t> lastBehind(elementCount, UINT32_MAX);
        std::vector<Hit> along;
        for (size_t i = 0; i < byRay.size(); ++i) {
            along.push_back(hits[byRay[i].value]);
            if (i + 1 < byRay.size() && byRay[i + 1].key == byRay[i].key) continue;
            sortAlongRay(along);
            for (size_t j = 1; j < along.size(); ++j) {
                const uint32_t nearer = along[j].element, farther = along[j - 1].element;
                if (std::exchange(lastBehind[nearer], farther) != farther) pairs.push_back({nearer, farther});
            }
            along.clear();
        }
        sortByKey(pairs);
        return pairs;
    }

private:
    struct Hit {
        float z;
        uint32_t element;
    };

    // In homogeneous coordinates, which need no clipping.
    void addTriangle(const glm::dmat3& projected, glm::dvec3 z, uint32_t element) {
        const glm::dvec3 w = glm::row(projected, 2);
        if (!(std::max({w.x, w.y, w.z}) > 0)) return;
        glm::dvec2 low(0), high(rays);
        if (std::min({w.x, w.y, w.z}) > 0) {
            const glm::dvec2 a = projected[0] / w.x, b = projected[1] / w.y, c = projected[2] / w.z;
            low = glm::max(low, glm::min(a, glm::min(b, c)));
            high = glm::min(high, glm::max(a, glm::max(b, c)));
        }
        if (!(low.x < high.x && low.y < high.y)) return;
        constexpr glm::dvec2 offset(0.47, 0.58);  // off the diagonals of a model that is seen squarely
        const glm::ivec2 first = glm::ceil(low - offset), end = glm::ceil(high - offset);
        const glm::dmat3 toWeights = glm::inverse(projected);
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x, ++tests) {
                const glm::dvec3 weights = toWeights * glm::dvec3(glm::dvec2(x, y) + offset, 1);
                if (!(weights.x > 0 && weights.y > 0 && weights.z > 0)) continue;
                const auto depth = float(glm::dot(weights, z) / (weights.x + weights.y + weights.z));
                if (!std::isfinite(depth)) continue;
                byRay.push_back({uint32_t(y * rays.x + x), uint32_t(hits.size())});
                hits.push_back({depth, element});
            }
        }
    }

    static void sortAlongRay(std::vector<Hit>& along) {
        std::ranges::sort(along, {}, [](Hit hit) { return std::pair(hit.z, hit.element); });
        for (auto first = along.begin(); first != along.end();) {
            const float coincident = first->z + 1e-6f * std::abs(first->z);
            const auto end = std::find_if(first + 1, along.end(), [&](Hit hit) { return hit.z > coincident; });
            std::ranges::sort(first, end, {}, &Hit::element);
            first = end;
        }
    }

    glm::dmat4 projection;
    glm::ivec2 rays;
    size_t tests = 0;
    std::vector<Hit> hits;
    std::vector<Keyed> byRay;  // the number of a ray, and of a hit
};

// A depth-first topological sort, which keeps the order where it may. Triangles that cross form a cycle, which it cuts.
std::vector<Keyed> afterThoseBehind(const std::vector<Keyed>& order, const std::vector<Keyed>& overlaps) {
    std::vector<size_t> nextOverlap(order.size(), overlaps.size());
    for (size_t i = overlaps.size(); i-- > 0;) nextOverlap[overlaps[i].key] = i;
    std::vector<bool> isReached(order.size());
    std::vector<uint32_t> waiting;
    const auto reach = [&](uint32_t element) {
        if (!isReached[element]) waiting.push_back(element);
        isReached[element] = true;
    };
    std::vector<Keyed> result;
    result.reserve(order.size());
    for (const Keyed item : order) {
        reach(item.value);
        while (!waiting.empty()) {
            const uint32_t element = waiting.back();
            if (size_t& next = nextOverlap[element]; next < overlaps.size() && overlaps[next].key == element) {
                reach(overlaps[next++].value);
            } else {
                result.push_back({.value = element});
                waiting.pop_back();
            }
        }
    }
    return result;
}

}  // namespace

BlendOrder sortForBlending(std::span<const BlendedInstance> layers, const glm::dmat4& projection, image::Size size) {
    std::vector<uint32_t> firsts{0};
    for (const BlendedInstance& layer : layers) firsts.push_back(firsts.back() + uint32_t(layer.elements->count()));
    std::vector<Keyed> order(firsts.back());
    RayGrid grid(projection, size);
    for (size_t i = 0; i < layers.size(); ++i) {
        const ViewedLayer layer(layers[i], projection);
        for (uint32_t element = firsts[i]; element < firsts[i + 1]; ++element)
            order[element] = {keyOf(layer.sortingZ(element - firsts[i])), element};
        if (order.size() <= mostCompared) grid.add(layer, firsts[i]);
    }
    sortByKey(order);
    if (order.size() <= mostCompared) order = afterThoseBehind(order, std::move(grid).overlaps(order.size()));

    BlendOrder result;
    result.indices.reserve(3 * order.size());
    for (const Keyed item : order) {
        const size_t layer = std::ranges::upper_bound(firsts, item.value) - firsts.begin() - 1;
        if (result.runs.empty() || result.runs.back().layer != layer)
            result.runs.push_back({layer, result.indices.size(), 0});
        const std::span<const uint32_t> indices = layers[layer].elements->indicesOf(item.value - firsts[layer]);
        for (const uint32_t index : indices) result.indices.push_back(index);
        result.runs.back().count += indices.size();
    }
    return result;
}

}  // namespace lanegl::scene
