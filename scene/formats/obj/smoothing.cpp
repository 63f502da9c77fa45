#include "formats/obj/smoothing.hpp"

#include <algorithm>
#include <atomic>
#include <glm/geometric.hpp>
#include <unordered_map>

#include "model/fans.hpp"
#include "model/parallel.hpp"

namespace lanegl::scene::obj {
namespace {

// A triangle's corner. The corners of a smoothing group that meet at a position are a fan, and share a normal.
struct Corner {
    uint32_t* index;          // in its batch
    uint32_t fan;             // counted from the first of them
    uint32_t previous, next;  // the positions of the other two corners
    glm::dvec3 area;
};

// Of some of a batch's triangles.
template <class Visit>
void visitCorners(const Geometry& geometry, uint32_t firstNormal, std::span<uint32_t> indices, const Visit& visit) {
    for (size_t first = 0; first < indices.size(); first += 3) {
        const Vertex& a = geometry.vertices[indices[first]];
        const Vertex& b = geometry.vertices[indices[first + 1]];
        const Vertex& c = geometry.vertices[indices[first + 2]];
        const auto point = [&](const Vertex& at) { return glm::dvec3(geometry.positions.offsets[at.position]); };
        if (a.smoothingGroup == 0) continue;
        const glm::dvec3 area = glm::cross(point(b) - point(a), point(c) - point(a));
        if (!std::isnormal(glm::dot(area, area))) continue;
        visit(Corner{&indices[first], a.normal - firstNormal, c.position, b.position, area});
        visit(Corner{&indices[first + 1], b.normal - firstNormal, a.position, c.position, area});
        visit(Corner{&indices[first + 2], c.normal - firstNormal, b.position, a.position, area});
    }
}

template <class Visit>
void forEachCorner(Geometry& geometry, uint32_t firstNormal, const Visit& visit) {
    for (auto& [style, indices] : geometry.batches)
        if (style.mode == GL_TRIANGLES) visitCorners(geometry, firstNormal, indices, visit);
}

template <class Visit>
void forEachCornerInParallel(Geometry& geometry, uint32_t firstNormal, const Visit& visit) {
    constexpr size_t grain = 3 << 15;
    for (auto& batch : geometry.batches)
        forRanges(batch.first.mode == GL_TRIANGLES ? batch.second.size() : 0, grain, [&](size_t begin, size_t end) {
            visitCorners(geometry, firstNormal, std::span(batch.second).subspan(begin, end - begin), visit);
        });
}

// Gives the vertices of each fan the index of a normal that is still to come. Returns how many fans there are.
uint32_t numberFans(Geometry& geometry, uint32_t firstNormal) {
    Array<uint32_t> firstVertices;                     // at each position, of whatever group
    std::unordered_map<uint64_t, uint32_t> laterFans;  // by group and position
    uint32_t count = 0;
    for (size_t i = 0; i < geometry.vertices.size(); ++i) {
        Vertex& vertex = geometry.vertices[i];
        if (vertex.smoothingGroup == 0) continue;
        if (count == 0) firstVertices.resize(geometry.positions.size(), absent);
        uint32_t& first = firstVertices[vertex.position];
        vertex.normal = firstNormal + count;
        if (first == absent) first = uint32_t(i);
        const uint64_t key = uint64_t(vertex.smoothingGroup) << 32 | vertex.position;
        vertex.normal = geometry.vertices[first].smoothingGroup == vertex.smoothingGroup
                            ? geometry.vertices[first].normal
                            : laterFans.try_emplace(key, vertex.normal).first->second;
        count += vertex.normal == firstNormal + count;
    }
    return count;
}

// For each corner of a fan, one corner that stands for its side. Empty if no face is folded back onto another.
std::vector<size_t> sidesOf(std::span<const Corner> corners) {
    Fan fan;
    for (const Corner& corner : corners)
        fan.corners.push_back({uint32_t(fan.corners.size()), corner.previous, corner.next, directionOf(corner.area)});
    if (!fan.split(foldedCosine)) return {};
    std::vector<size_t> sides(corners.size());
    for (size_t i = 0; i < sides.size(); ++i) sides[fan.corners[i].number] = fan.sectorOf(i);
    return sides;
}

void separateSides(Geometry& geometry, std::span<const Corner> fan) {
    const std::vector<size_t> sides = sidesOf(fan);
    std::vector<glm::dvec3> sums(sides.size(), glm::dvec3(0));
    for (size_t i = 0; i < sides.size(); ++i) sums[sides[i]] += fan[i].area;
    std::map<std::pair<uint32_t, size_t>, uint32_t> split;  // by vertex and side
    std::set<uint32_t> taken;                               // the first side to use a vertex keeps it
    for (size_t i = 0; i < sides.size(); ++i) {
        uint32_t& index = *fan[i].index;
        const auto [place, isNew] = split.try_emplace({index, sides[i]}, index);
        if (isNew) {
            if (!taken.insert(index).second) {
                place->second = uint32_t(geometry.vertices.size());
                geometry.vertices.push_back(geometry.vertices[index]);
            }
            geometry.vertices[place->second].normal = uint32_t(geometry.normals.size());
            geometry.normals.push_back(directionOf(sums[sides[i]]));
        }
        index = place->second;
    }
}

}  // namespace

void addSmoothNormals(Geometry& geometry) {
    const auto firstNormal = uint32_t(geometry.normals.size());
    const uint32_t fans = numberFans(geometry, firstNormal);
    if (fans == 0) return;
    Array<glm::dvec3> sums(fans, glm::dvec3(0));
    forEachCorner(geometry, firstNormal, [&](const Corner& corner) { sums[corner.fan] += corner.area; });
    const std::span<glm::vec3> means(extend(geometry.normals, fans), fans);
    generateInParallel(means, [&](size_t fan) { return directionOf(sums[fan]); });

    // Of two twins, at least one is turned away from the mean, or nearly so.
    std::vector<std::atomic<bool>> mayHaveTwins(fans);
    forEachCornerInParallel(geometry, firstNormal, [&](const Corner& corner) {
        if (glm::dot(corner.area, glm::dvec3(means[corner.fan])) < 0.2 * glm::length(corner.area))
            mayHaveTwins[corner.fan] = true;
    });
    if (std::ranges::none_of(mayHaveTwins, std::identity())) return;
    std::vector<Corner> corners;
    forEachCorner(geometry, firstNormal, [&](const Corner& corner) {
        if (mayHaveTwins[corner.fan]) corners.push_back(corner);
    });
    std::ranges::sort(corners, {}, [](const Corner& corner) { return std::pair(corner.fan, corner.previous); });
    for (auto first = corners.begin(); first != corners.end();) {
        const auto end = std::find_if(first, corners.end(), [&](const Corner& c) { return c.fan != first->fan; });
        separateSides(geometry, {first, end});
        first = end;
    }
}

}  // namespace lanegl::scene::obj
