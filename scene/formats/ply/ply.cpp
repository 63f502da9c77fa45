#include "formats/ply/ply.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "formats/ply/elements.hpp"
#include "formats/ply/gaussians.hpp"
#include "model/triangulate.hpp"

namespace lanegl::scene::ply {
namespace {

using Triangles = std::map<size_t, Array<uint32_t>>;  // indices of vertices, by texture

template <class Values>
void keepOnly(Values& values, std::span<const uint32_t> indices) {
    if (values.empty()) return;
    Values kept(indices.size());
    generateInParallel(kept, [&](size_t i) { return values[indices[i]]; });
    values = std::move(kept);
}

void keepOnly(Vertices& vertices, std::span<const uint32_t> indices) {
    keepOnly(vertices.positions.offsets, indices);
    keepOnly(vertices.normals, indices);
    keepOnly(vertices.coordinates, indices);
    keepOnly(vertices.colors, indices);
}

// Gives each corner a vertex of its own, which can then hold what the file says of the corner or of its face.
void separateCorners(Vertices& vertices, Faces& faces) {
    keepOnly(vertices, faces.vertices);
    std::iota(faces.vertices.begin(), faces.vertices.end(), 0);
    if (!faces.coordinates.empty()) vertices.coordinates = std::move(faces.coordinates);
    if (faces.colors.empty()) return;
    vertices.colors.clear();
    for (size_t face = 0; face < faces.sizes.size(); ++face)
        vertices.colors.insert(vertices.colors.end(), faces.sizes[face], faces.colors[face]);
}

bool varies(const std::vector<VertexColor>& colors) {
    return std::ranges::adjacent_find(colors, std::not_equal_to()) != colors.end();
}

Triangles cutFaces(std::span<const glm::vec3> positions, const Faces& faces) {
    constexpr size_t grain = 1 << 13;
    struct Stretch {
        size_t first = 0;
        std::span<const uint32_t> sizes;
        std::span<const uint32_t> corners;
    };
    Stretch rest{.sizes = faces.sizes, .corners = faces.vertices};
    const auto next = [&]() -> std::optional<Stretch> {
        if (rest.sizes.empty()) return std::nullopt;
        const std::span<const uint32_t> sizes = takeFirst(rest.sizes, std::min(grain, rest.sizes.size()));
        return Stretch{std::exchange(rest.first, rest.first + sizes.size()), sizes,
                       takeFirst(rest.corners, std::reduce(sizes.begin(), sizes.end(), size_t(0)))};
    };
    const auto cut = [&](Stretch stretch) {
        Triangles some;
        Triangulator triangulator;
        for (size_t i = 0; i < stretch.sizes.size(); ++i) {
            const std::span<const uint32_t> face = takeFirst(stretch.corners, stretch.sizes[i]);
            if (face.size() < 3) continue;
            Array<uint32_t>& indices = some[faces.textures.empty() ? 0 : faces.textures[stretch.first + i]];
            for (const uint32_t corner : triangulator.cut(positions, face)) indices.push_back(face[corner]);
        }
        return std::pair(std::move(some), triangulator.stepsTaken());
    };

    Triangles triangles;
    Budget steps = triangulationLimit;
    const auto addIndices = [](size_t sum, size_t corners) { return sum + 3 * (std::max<size_t>(corners, 2) - 2); };
    if (faces.textures.empty())
        triangles[0].reserve(std::accumulate(faces.sizes.begin(), faces.sizes.end(), size_t(0), addIndices));
    pipeline(faces.sizes.size() / grain, next, cut, [&](const auto& result) {
        steps.spend(result.second);
        for (const auto& [texture, indices] : result.first) append(triangles[texture], indices);
    });
    return triangles;
}

Triangles triangulate(Vertices& vertices, Faces faces) {
    if (std::ranges::all_of(faces.sizes, [](uint32_t corners) { return corners < 3; })) return {};
    // A program that writes both kinds of colour fills the kind that it does not use with one value.
    if (!vertices.colors.empty() && (varies(vertices.colors) || !varies(faces.colors))) faces.colors.clear();
    if (!faces.colors.empty() || !faces.coordinates.empty()) separateCorners(vertices, faces);

    if (!faces.textures.empty() || std::ranges::any_of(faces.sizes, [](uint32_t corners) { return corners != 3; }))
        return cutFaces(vertices.positions.offsets, faces);
    Triangles triangles;
    triangles[0] = std::move(faces.vertices);
    return triangles;
}

// Depth cameras write NaN where they saw nothing.
void dropAbsentPoints(Vertices& vertices, std::vector<std::string>& warnings) {
    const Array<glm::vec3>& points = vertices.positions.offsets;
    const auto isPresent = [](glm::dvec3 point) { return std::isfinite(point.x + point.y + point.z); };
    if (std::ranges::all_of(points, isPresent)) return;
    std::vector<uint32_t> present;
    for (uint32_t i = 0; i < points.size(); ++i)
        if (isPresent(points[i])) present.push_back(i);
    warnings.push_back(fmt::format("points that are not finite are left out: {}", points.size() - present.size()));
    keepOnly(vertices, present);
}

AttributeMap storeVertices(Model& model, Vertices vertices) {
    AttributeMap attributes{{"POSITION", store(model, std::move(vertices.positions.offsets))}};
    if (!vertices.normals.empty()) attributes["NORMAL"] = store(model, std::move(vertices.normals));
    if (!vertices.coordinates.empty()) attributes["TEXCOORD_0"] = store(model, std::move(vertices.coordinates));
    if (!vertices.colors.empty()) attributes["COLOR_0"] = store(model, std::move(vertices.colors));
    return attributes;
}

void addIndexed(Model& model, GLenum mode, const AttributeMap& attributes, Array<uint32_t> indices) {
    model.meshes[0].primitives.push_back({.mode = mode,
                                          .attributes = attributes,
                                          .indices = store(model, std::move(indices)),
                                          .material = model.materials.size()});
    model.materials.push_back(plainMaterial(attributes.contains("COLOR_0")));
}

// To the latest primitive, in place of its colours.
void addTexture(Model& model, std::string_view name, Source& source) {
    const std::optional<SharedBytes> file =
        unlessMissing(model.missing, [&] { return concerning(name, [&] { return source.loadImage(name); }); });
    if (!file) return;
    model.meshes[0].primitives.back().attributes.erase("COLOR_0");
    model.materials.back() = plainMaterial(true);
    model.materials.back().textures[BaseColorSlot] = TextureUse{.image = model.images.size()};
    model.images.push_back({printable(name), *file});
}

void addSurface(Model& model, Vertices vertices, Triangles triangles, const Header& header, Source& source) {
    const auto hasNoNormal = [&](uint32_t index) { return vertices.normals[index] == glm::vec3(0); };
    const auto usesSuchVertex = [&](const auto& entry) { return std::ranges::any_of(entry.second, hasNoNormal); };
    // The first test is the quicker, and seldom holds.
    if (std::ranges::count(vertices.normals, glm::vec3(0)) != 0 && std::ranges::any_of(triangles, usesSuchVertex))
        vertices.normals.clear();
    const bool isTextured = !header.textures.empty() && !vertices.coordinates.empty();
    if (!header.textures.empty() && !isTextured)
        warn(model.warnings, "there are no texture coordinates, so no texture is drawn");

    materialLimit.check(triangles.size());
    const AttributeMap attributes = storeVertices(model, std::move(vertices));
    for (auto& [texture, indices] : triangles) {
        addIndexed(model, GL_TRIANGLES, attributes, std::move(indices));
        if (isTextured && !header.textures[texture].empty()) addTexture(model, header.textures[texture], source);
    }
}

}  // namespace

Model read(Source& source) {
    const InputFile file = source.open();
    BlockReader blocks(file);
    const Header header = readHeader(blocks);
    for (const auto readSplats : {readGaussians, readPackedGaussians})
        if (std::optional<Model> model = readSplats(blocks, header)) return *std::move(model);
    ElementData elements = readElements(blocks, header);
    Vertices& vertices = elements.vertices;
    Model model = modelAt(vertices.positions.origin);
    model.warnings = std::move(elements.warnings);

    Triangles triangles = triangulate(vertices, std::move(elements.faces));
    if (!elements.stripTriangles.empty()) {
        if (!triangles.empty()) throw Error("a file cannot have both faces and tristrips");
        triangles[0] = std::move(elements.stripTriangles);
    }
    if (!triangles.empty()) {
        addSurface(model, std::move(vertices), std::move(triangles), header, source);
    } else if (!elements.edges.empty()) {
        vertices.normals.clear();
        addIndexed(model, GL_LINES, storeVertices(model, std::move(vertices)), std::move(elements.edges));
    } else {
        dropAbsentPoints(vertices, model.warnings);
        if (std::ranges::all_of(vertices.normals, [](glm::vec3 n) { return n == glm::vec3(0); })) vertices.normals = {};
        if (vertices.positions.size() != 0) addPointCloud(model, storeVertices(model, std::move(vertices)));
    }
    return model;
}

}  // namespace lanegl::scene::ply
