#include "pose/edges.hpp"

#include <algorithm>
#include <numeric>

#include "model/accessors.hpp"
#include "model/parallel.hpp"
#include "model/welding.hpp"
#include "pose/elements.hpp"

namespace lanegl::scene {
namespace {

constexpr size_t verticesPerBlock = 1 << 14;
// Of a little over 30 degrees, so that rounding does not pick out some sides of a cylinder of twelve.
constexpr double creaseCosine = 0.865;

// One triangle's side, filed under the lower of its ends.
struct Side {
    uint32_t end, opposite;

    auto operator<=>(const Side&) const = default;
};

struct SidesByVertex {
    std::vector<size_t> starts;
    Array<Side> sides;

    std::span<Side> of(size_t vertex) { return {sides.data() + starts[vertex], sides.data() + starts[vertex + 1]}; }
};

SidesByVertex fileSides(std::span<const uint32_t> corners, size_t vertexCount) {
    const auto forEachSide = [&](auto visit) {
        for (size_t i = 0; i + 2 < corners.size(); i += 3) {
            const uint32_t a = corners[i], b = corners[i + 1], c = corners[i + 2];
            const uint32_t low = std::min({a, b, c}), high = std::max({a, b, c}), middle = a ^ b ^ c ^ low ^ high;
            if (a == b || b == c || c == a) continue;
            visit(low, Side{middle, high});
            visit(low, Side{high, middle});
            visit(middle, Side{high, low});
        }
    };
    SidesByVertex filed{std::vector<size_t>(vertexCount + 1)};
    forEachSide([&](uint32_t vertex, Side) { ++filed.starts[vertex]; });
    std::inclusive_scan(filed.starts.begin(), filed.starts.end(), filed.starts.begin());
    filed.sides.resize(filed.starts.back());
    forEachSide([&](uint32_t vertex, Side side) { filed.sides[--filed.starts[vertex]] = side; });
    return filed;
}

// Takes the edge and the two third corners, from one of its ends. Which way the faces are wound does not matter.
bool isCrease(glm::dvec3 along, glm::dvec3 left, glm::dvec3 right) {
    const glm::dvec3 first = glm::cross(along, left), second = glm::cross(right, along);
    const double area1 = glm::length(first), area2 = glm::length(second);
    // A sliver's normal is only the rounding of its corners.
    const bool hasSliver = std::min(area1, area2) < 1e-5 * glm::dot(along, along);
    return !hasSliver && glm::dot(first, second) < creaseCosine * area1 * area2;
}

}  // namespace

MeshEdges::MeshEdges(std::span<const SharedBytes> buffers, const MeshPrimitive& primitive,
                     const glm::dmat3& placement) {
    // Primitives may share one long accessor.
    std::vector<uint32_t> corners = listIndices(buffers, primitive);
    const Accessor& stored = primitive.attributes.at("POSITION");
    const bool isChosen = corners.size() < stored.count;
    const std::vector<glm::vec4> decoded =
        isChosen ? decodeVectors(buffers, stored, corners) : decodeVectors(buffers, stored);
    positions.resize(decoded.size());
    generateInParallel(positions, [&](size_t i) { return glm::vec3(decoded[i]); });
    const Array<uint32_t> welded = weldPositions(positions);
    generateInParallel(corners, [&](size_t i) { return welded[isChosen ? i : corners[i]]; });

    SidesByVertex filed = fileSides(corners, positions.size());
    blocks.resize((positions.size() + verticesPerBlock - 1) / verticesPerBlock);
    forRanges(blocks.size(), 1, [&](size_t block, size_t) {
        for (size_t from = block * verticesPerBlock; from < std::min((block + 1) * verticesPerBlock, positions.size());
             ++from) {
            const auto towards = [&](uint32_t to) { return placement * glm::dvec3(positions[to] - positions[from]); };
            const std::span<Side> sides = filed.of(from);
            std::ranges::sort(sides);
            const auto last = std::unique(sides.begin(), sides.end());  // twin faces count once
            for (auto first = sides.begin(), next = first; first != last; first = next) {
                next = std::find_if(first, last, [&](Side side) { return side.end != first->end; });
                const uint32_t left = first->opposite, right = next[-1].opposite;
                const bool isSharp = next - first != 2 || isCrease(towards(first->end), towards(left), towards(right));
                blocks[block].push_back({uint32_t(from), first->end, isSharp ? sharp : left, right});
            }
        }
    });
}

template <class Test>
Array<MeshEdges::Segment> MeshEdges::select(Test isShown) const {
    std::vector<std::vector<Segment>> found(blocks.size());
    forRanges(blocks.size(), 1, [&](size_t block, size_t) {
        for (const Edge& edge : blocks[block])
            if (isShown(edge)) found[block].push_back({positions[edge.from], positions[edge.to]});
    });
    Array<Segment> segments;
    for (const std::vector<Segment>& some : found) segments.insert(segments.end(), some.begin(), some.end());
    return segments;
}

Array<MeshEdges::Segment> MeshEdges::all() const {
    return select([](const Edge&) { return true; });
}

// On the outline, both faces lie to one side of the edge.
Array<MeshEdges::Segment> MeshEdges::features(const glm::dvec4& eye) const {
    return select([&](const Edge& edge) {
        if (edge.left == sharp) return true;
        const glm::dvec3 from = positions[edge.from], along = glm::dvec3(positions[edge.to]) - from;
        const glm::dvec3 left = glm::dvec3(positions[edge.left]) - from,
                         right = glm::dvec3(positions[edge.right]) - from;
        const glm::dvec3 across = glm::cross(along, glm::dvec3(eye) - eye.w * from);
        const bool isFolded = glm::dot(glm::cross(along, left), glm::cross(along, right)) > 0;  // by a sliver
        return !isFolded && (glm::dot(across, left) > 0) == (glm::dot(across, right) > 0);
    });
}

}  // namespace lanegl::scene
