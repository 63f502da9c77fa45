// A corner's normal is the mean of those of the faces in its sector, weighted by their angles at the point (Thürmer and
// Wüthrich, "Computing Vertex Normals from Polygonal Facets", 1998), which does not depend on how a polygon was cut up.
// But a facet, which is a flat stretch of triangles, has no say beside a much larger one: so a wall stays flat up to
// its fillet.
#include "model/creased_normals.hpp"

#include <atomic>
#include <numbers>
#include <numeric>

#include "model/building.hpp"
#include "model/fans.hpp"
#include "model/parallel.hpp"

namespace lanegl::scene {
namespace {

constexpr uint32_t none = UINT32_MAX;
constexpr size_t grain = 1 << 14;
constexpr double slack = 0.1 * std::numbers::pi / 180;  // what rounding does to the normals of thin triangles
constexpr float dominance = 4;                          // of one facet's area over another's

template <class T>
Array<T> filled(size_t count, T value) {
    Array<T> values(count);
    generateInParallel(values, [&](size_t) { return value; });
    return values;
}

// Disjoint sets that threads join at once. A parent has a lower number than its child, so each set ends with the same
// root in whatever order they work.
class Facets {
public:
    explicit Facets(size_t triangles) : parents(triangles) {
        generateInParallel(parents, [](size_t i) { return uint32_t(i); });
    }

    void join(uint32_t a, uint32_t b) {
        while ((a = rootOf(a)) != (b = rootOf(b))) {
            uint32_t later = std::max(a, b);
            if (std::atomic_ref(parents[later]).compare_exchange_weak(later, std::min(a, b))) return;
        }
    }

    // Replaces each triangle's value with the sum of its facet's.
    void total(std::span<float> values) {
        for (size_t i = 0; i < parents.size(); ++i) {
            parents[i] = parents[parents[i]];
            if (parents[i] != i) values[parents[i]] += values[i];
        }
        for (size_t i = 0; i < parents.size(); ++i) values[i] = values[parents[i]];
    }

private:
    uint32_t rootOf(uint32_t node) {
        const auto parentOf = [&](uint32_t child) { return std::atomic_ref(parents[child]); };
        for (uint32_t parent = 0; (parent = parentOf(node).load(std::memory_order_relaxed)) != node;) {
            const uint32_t grandparent = parentOf(parent).load(std::memory_order_relaxed);
            parentOf(std::exchange(node, grandparent)).store(grandparent, std::memory_order_relaxed);
        }
        return node;
    }

    Array<uint32_t> parents;
};

// Within 0.1% of the angle between two vectors: a fit to acos(c) / sqrt(1 - c).
float angleBetween(glm::dvec3 a, glm::dvec3 b) {
    const double cosine = glm::dot(a, b) / std::sqrt(glm::dot(a, a) * glm::dot(b, b));
    const double size = std::min(std::abs(cosine), 1.0);
    const auto acute = float(std::sqrt(1 - size) * (1.5703 + size * (-0.2055 + size * 0.0500)));
    return cosine >= 0 ? acute : std::numbers::pi_v<float> - acute;
}

// A new vertex, before it is known where it goes.
struct Copy {
    uint32_t source;
    uint32_t number;  // among the copies of its source
    uint32_t group;   // an earlier copy in the same list, or itself
    glm::vec3 normal;
};

class Creaser {
public:
    Creaser(std::span<const glm::vec3> positions, std::span<const uint32_t> points, std::span<uint32_t> triangles,
            double angle)
        : positions(positions),
          points(points),
          triangles(triangles),
          // Faces that meet at just the angle must not be left to rounding.
          leastCosine(std::max(float(std::cos(std::max(angle - slack, 0.0))), foldedCosine)) {}

    CreasedVertices run() && {
        measureFaces();
        linkCorners();
        measureFacets();
        copyCounts = filled<uint32_t>(positions.size() + 1, 0);
        std::vector<std::vector<Copy>> copies((positions.size() + grain - 1) / grain);
        forRanges(positions.size(), grain, [&](size_t begin, size_t end) {
            Scratch scratch;
            for (size_t point = begin; point < end; ++point)
                if (load(point, scratch.fan)) copyVertices(scratch, copies[begin / grain]);
        });
        return place(copies);
    }

private:
    struct Sector {
        float largestFacet = 0;
        glm::vec3 sum{0};
    };
    struct ShadedCorner {
        uint32_t group;  // a sector, or past them a face that keeps its own normal
        uint32_t vertex;
        uint32_t corner;  // in the fan

        auto operator<=>(const ShadedCorner&) const = default;
    };
    struct Scratch {
        Fan fan;
        std::vector<Sector> sectors;
        std::vector<ShadedCorner> shaded;
    };

    void measureFaces() {
        faceNormals.resize(triangles.size() / 3);
        areas.resize(faceNormals.size());
        forRanges(areas.size(), grain, [&](size_t begin, size_t end) {
            for (size_t i = begin; i < end; ++i) {
                const auto corner = [&](size_t c) { return glm::dvec3(positions[triangles[3 * i + c]]); };
                const glm::dvec3 product = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
                faceNormals[i] = directionOf(product);
                areas[i] = float(glm::length(product));
            }
        });
    }

    void linkCorners() {
        firstCorners = filled(positions.size(), none);
        links.resize(triangles.size());
        cornerPoints.resize(triangles.size());
        forRanges(triangles.size(), 4 * grain, [&](size_t begin, size_t end) {
            for (size_t i = begin; i < end; ++i) {
                cornerPoints[i] = points[triangles[i]];
                links[i] = std::atomic_ref(firstCorners[cornerPoints[i]]).exchange(i, std::memory_order_relaxed);
            }
        });
    }

    // A triangle without area gets edges that match no other's.
    bool load(size_t point, Fan& fan) const {
        fan.corners.clear();
        for (uint32_t corner = firstCorners[point]; corner != none; corner = links[corner]) {
            const uint32_t face = corner / 3, which = corner % 3;
            const uint32_t* around = &cornerPoints[size_t(3) * face];
            const bool hasArea = faceNormals[face] != glm::vec3(0);
            Fan::Corner& added = fan.corners.emplace_back();
            added.number = corner;
            added.previous = hasArea ? around[(which + 2) % 3] : none;
            added.next = hasArea ? around[(which + 1) % 3] : none - 1;
            added.normal = faceNormals[face];
        }
        return !fan.corners.empty();
    }

    void measureFacets() {
        Facets facets(areas.size());
        forRanges(positions.size(), grain, [&](size_t begin, size_t end) {
            Fan fan;
            for (size_t point = begin; point < end; ++point) {
                if (!load(point, fan)) continue;
                fan.split(float(std::cos(slack)));
                for (size_t i = 0; i < fan.corners.size(); ++i)
                    if (const uint32_t other = fan.sectorOf(i); other != i)
                        facets.join(fan.corners[i].number / 3, fan.corners[other].number / 3);
            }
        });
        facets.total(areas);
    }

    void sumSectors(Fan& fan, std::vector<Sector>& sectors) const {
        sectors.assign(fan.corners.size(), {});
        for (size_t i = 0; i < fan.corners.size(); ++i) {
            float& largest = sectors[fan.sectorOf(i)].largestFacet;
            largest = std::max(largest, areas[fan.corners[i].number / 3]);
        }
        const glm::dvec3 centre = positions[cornerPoints[fan.corners[0].number]];
        const auto towards = [&](uint32_t point) { return glm::dvec3(positions[point]) - centre; };
        for (size_t i = 0; i < fan.corners.size(); ++i) {
            const auto& [number, previous, next, normal] = fan.corners[i];
            Sector& sector = sectors[fan.sectorOf(i)];
            if (previous != none && dominance * areas[number / 3] >= sector.largestFacet)
                sector.sum += normal * angleBetween(towards(previous), towards(next));
        }
        for (Sector& sector : sectors)
            if (sector.sum != glm::vec3(0)) sector.sum = directionOf(sector.sum);
    }

    // Leaves in `links`, for each corner, which copy of its vertex it takes.
    void copyVertices(Scratch& scratch, std::vector<Copy>& copies) {
        auto& [fan, sectors, shaded] = scratch;
        fan.split(leastCosine);
        sumSectors(fan, sectors);
        const auto count = uint32_t(fan.corners.size());
        shaded.resize(count);
        for (uint32_t i = 0; i < count; ++i) {
            // At the tip of a cone, gentle edges go all the way round, and the mean is like none of the faces.
            const uint32_t sector = fan.sectorOf(i);
            const bool fits = glm::dot(fan.corners[i].normal, sectors[sector].sum) > std::max(leastCosine, 0.0f);
            shaded[i] = {fits ? sector : count + i, triangles[fan.corners[i].number], i};
        }
        std::ranges::sort(shaded);
        for (size_t i = 0; i < count; ++i) {
            const auto [group, vertex, corner] = shaded[i];
            const bool startsGroup = i == 0 || group != shaded[i - 1].group;
            if (startsGroup || vertex != shaded[i - 1].vertex)
                copies.push_back({vertex, copyCounts[vertex]++,
                                  startsGroup ? uint32_t(copies.size()) : copies.back().group,
                                  group < count ? sectors[group].sum : fan.corners[corner].normal});
            links[fan.corners[corner].number] = copies.back().number;
        }
    }

    CreasedVertices place(std::span<const std::vector<Copy>> lists) {
        Array<uint32_t>& starts = copyCounts;
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), uint32_t(0));
        const size_t total = starts.back();
        CreasedVertices result{Array<uint32_t>(total), Array<glm::vec3>(total), Array<uint32_t>(total)};
        forRanges(lists.size(), 1, [&](size_t list, size_t) {
            const auto placeOf = [&](const Copy& copy) { return starts[copy.source] + copy.number; };
            for (const Copy& copy : lists[list]) {
                result.sources[placeOf(copy)] = copy.source;
                result.normals[placeOf(copy)] = copy.normal;
                result.groups[placeOf(copy)] = placeOf(lists[list][copy.group]);
            }
        });
        generateInParallel(triangles, [&](size_t corner) { return starts[triangles[corner]] + links[corner]; });
        return result;
    }

    std::span<const glm::vec3> positions;
    std::span<const uint32_t> points;
    std::span<uint32_t> triangles;
    float leastCosine;
    Array<glm::vec3> faceNormals;
    Array<float> areas;  // twice each triangle's, and later its facet's
    Array<uint32_t> cornerPoints;
    Array<uint32_t> firstCorners;  // at each point
    Array<uint32_t> links;         // from each corner to the next at its point
    Array<uint32_t> copyCounts;    // of each vertex
};

}  // namespace

CreasedVertices creaseVertices(std::span<const glm::vec3> positions, std::span<const uint32_t> points,
                               std::span<uint32_t> triangles, double angle) {
    return Creaser(positions, points, triangles, angle).run();
}

}  // namespace lanegl::scene
