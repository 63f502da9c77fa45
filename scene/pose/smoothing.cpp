#include "pose/smoothing.hpp"

#include <cstring>
#include <glm/gtc/type_ptr.hpp>
#include <glm/trigonometric.hpp>

#include "model/accessors.hpp"
#include "model/building.hpp"
#include "model/creased_normals.hpp"
#include "model/limits.hpp"
#include "model/parallel.hpp"
#include "model/vertex_normals.hpp"
#include "model/welding.hpp"
#include "pose/elements.hpp"
#include "pose/stretches.hpp"

namespace lanegl::scene {
namespace {

constexpr Budget smoothingLimit(1ULL << 29, "attributes at the corners of the triangles to smooth");
constexpr size_t grain = 1 << 14;

// Trigonometry leaves 1e-16 for 0 on one side of a turned part's seam, which would keep it from being welded.
glm::vec3 withoutResidue(glm::vec3 position) {
    const glm::vec3 size = glm::abs(position);
    return glm::mix(position, glm::vec3(0), glm::lessThan(size, glm::vec3(1e-7f * std::max({size.x, size.y, size.z}))));
}

bool hasTriangles(const MeshPrimitive& primitive) { return primitive.hasFaces() && primitive.elementCount() >= 3; }

size_t targetCountOf(const Mesh& mesh) {
    size_t most = 0;
    for (const MeshPrimitive& primitive : mesh.primitives) most = std::max(most, primitive.morphTargets.size());
    return most;
}

template <class Visit>
void forEachAttributeMap(MeshPrimitive& primitive, const Visit& visit) {
    visit(primitive.attributes);
    for (AttributeMap& target : primitive.morphTargets) visit(target);
}

// One primitive's stretches of the lists of its mesh.
struct Piece {
    MeshPrimitive* primitive;
    size_t firstVertex, endVertex;
    size_t firstCorner, endCorner;
    std::vector<uint32_t> used;  // its vertices, if it uses few of those that its accessors hold
    size_t firstCopy = 0, endCopy = 0;

    uint32_t storedIndex(size_t vertex) const {
        return used.empty() ? uint32_t(vertex - firstVertex) : used[vertex - firstVertex];
    }
};

// The primitives of a mesh are smoothed together, so that a change of material is no crease.
class MeshSmoother {
public:
    MeshSmoother(std::span<const SharedBytes> buffers, Mesh& mesh) : buffers(buffers), targets(targetCountOf(mesh)) {
        for (MeshPrimitive& primitive : mesh.primitives)
            if (hasTriangles(primitive)) add(primitive);
    }

    // Returns all the buffers of the primitives that have triangles, which number them from 0.
    std::vector<SharedBytes> smooth(double angle, const std::optional<glm::dmat3>& stretch) && {
        if (pieces.empty()) return {};
        const Array<uint32_t> points = weldPositions(positions);
        for (const Piece& piece : pieces) mergeBareVertices(piece, points);
        copies =
            stretch ? creaseStretched(*stretch, points, angle) : creaseVertices(positions, points, triangles, angle);
        for (Piece& piece : pieces) {
            piece.firstCopy = std::ranges::lower_bound(copies.sources, piece.firstVertex) - copies.sources.begin();
            piece.endCopy = std::ranges::lower_bound(copies.sources, piece.endVertex) - copies.sources.begin();
            forEachAttributeMap(*piece.primitive, [&](AttributeMap& attributes) {
                for (auto& attribute : attributes) attribute.second = gather(piece, attribute.second);
            });
        }
        if (targets > 0) morphNormals();
        storeNormalsAndTriangles();
        return std::move(made.buffers);
    }

private:
    // Keeps the vertices that these name, and has them name their places among those.
    static std::vector<uint32_t> compact(std::span<uint32_t> indices) {
        std::vector<uint32_t> used(indices.begin(), indices.end());
        std::ranges::sort(used);
        used.erase(std::ranges::unique(used).begin(), used.end());
        generateInParallel(indices,
                           [&](size_t i) { return std::ranges::lower_bound(used, indices[i]) - used.begin(); });
        return used;
    }

    void add(MeshPrimitive& primitive) {
        std::vector<uint32_t> indices = listIndices(buffers, primitive);
        std::vector<uint32_t> used;
        if (primitive.elementCount() < primitive.vertexCount()) used = compact(indices);
        const size_t first = positions.size(), count = used.empty() ? primitive.vertexCount() : used.size();
        const std::span corners(extend(triangles, indices.size()), indices.size());
        generateInParallel(corners, [&](size_t i) { return uint32_t(first + indices[i]); });
        glm::vec3* const out = extend(positions, count);
        const Accessor& stored = primitive.attributes.at("POSITION");
        forRanges(count, grain, [&](size_t begin, size_t end) {
            std::ranges::transform(used.empty() ? decodeVectors(buffers, slice(stored, begin, end - begin))
                                                : decodeVectors(buffers, stored, {&used[begin], end - begin}),
                                   out + begin, withoutResidue);
        });
        pieces.push_back(
            {&primitive, first, first + count, triangles.size() - corners.size(), triangles.size(), std::move(used)});
    }

    std::span<uint32_t> cornersOf(const Piece& piece) {
        return std::span(triangles).subspan(piece.firstCorner, piece.endCorner - piece.firstCorner);
    }

    // Vertices that have only a position are the same if that is. An STL file is left with a sixth as many to draw.
    void mergeBareVertices(const Piece& piece, std::span<const uint32_t> points) {
        if (piece.primitive->attributes.size() > 1 || !piece.primitive->morphTargets.empty()) return;
        const std::span<uint32_t> corners = cornersOf(piece);
        generateInParallel(corners, [&](size_t i) {
            return points[corners[i]] >= piece.firstVertex ? points[corners[i]] : corners[i];
        });
    }

    // Creases and normals are found on the shape that is seen, and the normals are then taken back to the mesh's space.
    CreasedVertices creaseStretched(const glm::dmat3& stretch, std::span<const uint32_t> points, double angle) {
        Array<glm::vec3> seen(positions.size());
        generateInParallel(seen, [&](size_t i) { return glm::vec3(stretch * glm::dvec3(positions[i])); });
        CreasedVertices creased = creaseVertices(seen, points, triangles, angle);
        const glm::dmat3 back = glm::transpose(stretch);
        generateInParallel(creased.normals,
                           [&](size_t i) { return directionOf(back * glm::dvec3(creased.normals[i])); });
        return creased;
    }

    // The elements for the piece's new vertices, in the same format.
    Accessor gather(const Piece& piece, Accessor accessor) {
        const std::byte* const stored = buffers[accessor.buffer].data() + accessor.offset;
        const size_t bytes = elementBytes(accessor), stride = (bytes + 3) / 4 * 4;
        accessor.count = piece.endCopy - piece.firstCopy;
        Array<std::byte> gathered(accessor.count * stride);
        forRanges(accessor.count, fillingGrain, [&](size_t begin, size_t end) {
            std::fill(gathered.data() + begin * stride, gathered.data() + end * stride, std::byte(0));
            for (size_t i = begin; i < end; ++i)
                std::memcpy(&gathered[i * stride],
                            stored + piece.storedIndex(copies.sources[piece.firstCopy + i]) * accessor.stride, bytes);
        });
        accessor.buffer = made.buffers.size();
        accessor.offset = 0;
        accessor.stride = stride;
        made.buffers.emplace_back(std::move(gathered));
        return accessor;
    }

    // Of the new vertices, with one morph target at its full weight, or with none.
    std::vector<glm::vec3> plainNormals(std::optional<size_t> target) const {
        std::vector<glm::vec3> moved(copies.sources.size());
        generateInParallel(moved, [&](size_t i) { return positions[copies.sources[i]]; });
        for (const Piece& piece : pieces) {
            const std::vector<AttributeMap>& all = piece.primitive->morphTargets;
            if (!target || *target >= all.size() || !all[*target].contains("POSITION")) continue;
            glm::vec3* position = &moved[piece.firstCopy];
            for (const glm::vec3 step : decodeVectors(made.buffers, all[*target].at("POSITION"))) *position++ += step;
        }
        std::vector<glm::vec3> sums = vertexNormals({glm::value_ptr(moved[0]), 3 * moved.size()}, triangles);
        for (size_t i = 0; i < sums.size(); ++i)
            if (copies.groups[i] != i) sums[copies.groups[i]] += sums[i];
        generateInParallel(moved, [&](size_t i) { return directionOf(sums[copies.groups[i]]); });
        return moved;
    }

    // Each morph target turns the normals as it turns the faces. The creases stay where they are at rest.
    void morphNormals() {
        const std::vector<glm::vec3> atRest = plainNormals(std::nullopt);
        std::vector<std::vector<glm::vec3>> turns(targets);
        forRanges(targets, 1, [&](size_t target, size_t) {
            turns[target] = plainNormals(target);
            std::ranges::transform(turns[target], atRest, turns[target].begin(), std::minus());
        });
        std::vector<Accessor> stored(targets);
        for (size_t target = 0; target < targets; ++target) stored[target] = store(made, std::move(turns[target]));
        for (const Piece& piece : pieces)
            for (size_t target = 0; target < piece.primitive->morphTargets.size(); ++target)
                piece.primitive->morphTargets[target]["NORMAL"] =
                    slice(stored[target], piece.firstCopy, piece.endCopy - piece.firstCopy);
    }

    void storeNormalsAndTriangles() {
        for (const Piece& piece : std::span(pieces).subspan(1))
            for (uint32_t& corner : cornersOf(piece)) corner -= piece.firstCopy;
        const Accessor normals = store(made, std::move(copies.normals));
        const Accessor indices = store(made, std::move(triangles));
        for (const Piece& piece : pieces) {
            piece.primitive->mode = GL_TRIANGLES;
            piece.primitive->indices = slice(indices, piece.firstCorner, piece.endCorner - piece.firstCorner);
            piece.primitive->attributes["NORMAL"] = slice(normals, piece.firstCopy, piece.endCopy - piece.firstCopy);
        }
    }

    std::span<const SharedBytes> buffers;
    size_t targets;
    std::vector<Piece> pieces;
    Array<glm::vec3> positions;
    Array<uint32_t> triangles;
    CreasedVertices copies;
    Model made;  // holds the new buffers
};

void dropNormals(Model& model) {
    for (Mesh& mesh : model.meshes)
        for (MeshPrimitive& primitive : mesh.primitives)
            if (primitive.hasFaces())
                forEachAttributeMap(primitive, [](AttributeMap& attributes) { attributes.erase("NORMAL"); });
}

void checkSize(Model& model) {
    Budget budget = smoothingLimit;
    for (Mesh& mesh : model.meshes) {
        const size_t targets = targetCountOf(mesh);
        for (MeshPrimitive& primitive : mesh.primitives) {
            if (!hasTriangles(primitive)) continue;
            const size_t corners = primitive.elementCount() * (primitive.mode == GL_TRIANGLES ? 1 : 3);
            budget.spend(corners * (1 + targets));  // the normals
            forEachAttributeMap(primitive, [&](AttributeMap& all) { budget.spend(corners * all.size()); });
        }
    }
}

void adoptBuffers(Model& model, Mesh& mesh, std::vector<SharedBytes> buffers) {
    for (MeshPrimitive& primitive : mesh.primitives) {
        if (!hasTriangles(primitive)) continue;
        primitive.indices->buffer += model.buffers.size();
        forEachAttributeMap(primitive, [&](AttributeMap& attributes) {
            for (auto& attribute : attributes) attribute.second.buffer += model.buffers.size();
        });
    }
    std::ranges::move(buffers, std::back_inserter(model.buffers));
}

}  // namespace

void smoothModel(Model& model, double degrees) {
    dropNormals(model);
    if (degrees == 0) return;
    checkSize(model);
    const std::vector<std::optional<glm::dmat3>> stretches = stretchesOfMeshes(model);
    std::vector<std::vector<SharedBytes>> buffers(model.meshes.size());
    forRanges(buffers.size(), 1, [&](size_t mesh, size_t) {
        buffers[mesh] = MeshSmoother(model.buffers, model.meshes[mesh]).smooth(glm::radians(degrees), stretches[mesh]);
    });
    for (size_t i = 0; i < buffers.size(); ++i) adoptBuffers(model, model.meshes[i], std::move(buffers[i]));
}

}  // namespace lanegl::scene
