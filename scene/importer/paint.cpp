#include "importer/paint.hpp"

#include "importer/buffers.hpp"
#include "model/error.hpp"

namespace lanegl::scene::importer {

void paintTriangles(Model& model, Mesh& mesh, std::span<const TrianglePaint> paints) {
    using enum TrianglePaint::Kind;
    const auto found = std::ranges::find(mesh.primitives, GLenum(GL_TRIANGLES), &MeshPrimitive::mode);
    if (found == mesh.primitives.end()) return;
    const MeshPrimitive whole = std::move(*found);
    mesh.primitives.erase(found);
    const std::span indices = elementsOf<uint32_t>(model, *whole.indices);
    if (indices.size() != 3 * paints.size()) throw Error("the colours do not match the faces");

    std::map<std::pair<size_t, TrianglePaint::Kind>, std::vector<size_t>> groups;
    for (size_t i = 0; i < paints.size(); ++i) groups[{paints[i].finish, paints[i].kind}].push_back(i);
    for (const auto& group : groups) {
        const auto [finish, kind] = group.first;
        const std::vector<size_t>& triangles = group.second;
        const auto storeCorners = [&](const auto& valueAt) { return storeEach(model, 3 * triangles.size(), valueAt); };
        const auto vertexAt = [&](size_t corner) { return indices[3 * triangles[corner / 3] + corner % 3]; };
        const auto paintAt = [&](size_t corner) { return paints[triangles[corner / 3]].corners[corner % 3]; };
        MeshPrimitive& primitive = mesh.primitives.emplace_back(MeshPrimitive{.material = finish});
        if (kind == Plain) {
            primitive.attributes = whole.attributes;
            primitive.indices = storeCorners(vertexAt);
            continue;
        }
        for (const char* name : {"POSITION", "NORMAL"}) {
            if (!whole.attributes.contains(name)) continue;
            const std::span vectors = elementsOf<glm::vec3>(model, whole.attributes.at(name));
            primitive.attributes[name] = storeCorners([&](size_t corner) { return vectors[vertexAt(corner)]; });
        }
        if (kind == Colors)
            primitive.attributes["COLOR_0"] = storeCorners(paintAt);
        else
            primitive.attributes["TEXCOORD_0"] =
                storeCorners([&](size_t corner) { return textureCoordinates(paintAt(corner).x, paintAt(corner).y); });
    }
}

}  // namespace lanegl::scene::importer
