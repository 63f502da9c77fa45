#include "formats/arrays.hpp"

#include <cstring>

#include "image/image.hpp"
#include "model/building.hpp"
#include "model/error.hpp"
#include "model/recoloring.hpp"
#include "model/vertex_normals.hpp"

namespace lanegl::scene {
namespace {

template <class Vector>
std::vector<Vector> vectorsOf(std::span<const float> values, size_t vertices, std::string_view name) {
    require(values.size() == vertices * Vector::length(),
            "{} must have {} values for each of {} vertices, not {} in all", name, Vector::length(), vertices,
            values.size());
    const auto* first = reinterpret_cast<const Vector*>(values.data());
    return {first, first + vertices};
}

// From three or four bytes for each of `count` things.
std::vector<Rgba8> withAlpha(std::span<const uint8_t> bytes, size_t count, std::string_view name,
                             std::string_view things) {
    require(bytes.size() == 3 * count || bytes.size() == 4 * count,
            "{} must have 3 or 4 values for each of {} {}, not {} in all", name, count, things, bytes.size());
    std::vector<Rgba8> colors(count, {0, 0, 0, 255});
    if (bytes.size() == 4 * count)
        std::memcpy(colors.data(), bytes.data(), bytes.size());
    else
        for (size_t i = 0; i < count; ++i) std::memcpy(&colors[i], &bytes[3 * i], 3);
    return colors;
}

glm::vec3 srgbOf(Rgba8 color) { return glm::vec3(color[0], color[1], color[2]) / 255.0f; }

void blendIfTranslucent(Material& material, std::span<const Rgba8> colors) {
    if (std::ranges::any_of(colors, [](Rgba8 color) { return color[3] < 255; })) material.alphaMode = AlphaMode::Blend;
}

void addFaces(Model& model, MeshPrimitive& primitive, std::span<const uint32_t> faces) {
    require(faces.size() % 3 == 0, "faces must have 3 vertices each, but there are {} in all", faces.size());
    const uint32_t highest = std::ranges::max(faces);
    require(highest < primitive.vertexCount(), "a face names vertex {}, but there are {} vertices", highest,
            primitive.vertexCount());
    primitive.mode = GL_TRIANGLES;
    primitive.indices = store(model, std::vector(faces.begin(), faces.end()));
}

void addColors(Model& model, MeshPrimitive& primitive, std::span<const uint8_t> bytes) {
    const std::vector<Rgba8> colors = withAlpha(bytes, primitive.vertexCount(), "colors", "vertices");
    std::vector<VertexColor> linear(colors.size());
    std::ranges::transform(colors, linear.begin(), [](Rgba8 color) {
        return VertexColor(glm::u16vec3(vertexColor(srgbOf(color))), color[3] * 257);
    });
    primitive.attributes["COLOR_0"] = store(model, std::move(linear));
    blendIfTranslucent(model.materials[0], colors);
}

void addTexture(Model& model, const MeshArrays& mesh) {
    require(!mesh.uvs.empty(), "a texture needs uvs");
    requireSize(mesh.textureSize, "the texture");
    std::vector<Rgba8> texels = withAlpha(mesh.texture, mesh.textureSize.pixels(), "the texture", "pixels");
    blendIfTranslucent(model.materials[0], texels);
    model.images.push_back({"the texture", SharedBytes(std::move(texels)), mesh.textureSize});
    model.materials[0].textures[BaseColorSlot] = TextureUse();
}

Material materialOf(const MeshArrays& mesh) {
    Material material = plainMaterial(!mesh.colors.empty() || !mesh.texture.empty());
    material.unlit = mesh.unlit;
    material.doubleSided = mesh.doubleSided;
    if (mesh.color) setBaseColor(material, *mesh.color);
    return material;
}

}  // namespace

Model modelOf(const MeshArrays& mesh) {
    const size_t vertices = mesh.positions.size() / 3;
    require(vertices > 0 && mesh.positions.size() % 3 == 0,
            "positions must have 3 values for each vertex, not {} in all", mesh.positions.size());
    Model model = modelAt(glm::dvec3(0));
    model.materials = {materialOf(mesh)};
    MeshPrimitive primitive{.mode = GL_POINTS, .material = 0};
    AttributeMap& attributes = primitive.attributes;
    attributes["POSITION"] = store(model, vectorsOf<glm::vec3>(mesh.positions, vertices, "positions"));
    if (!mesh.faces.empty()) addFaces(model, primitive, mesh.faces);
    if (!mesh.normals.empty())
        attributes["NORMAL"] = store(model, vectorsOf<glm::vec3>(mesh.normals, vertices, "normals"));
    else if (mesh.smooth && primitive.hasFaces())
        attributes["NORMAL"] = store(model, vertexNormals(mesh.positions, mesh.faces));
    if (!mesh.colors.empty()) addColors(model, primitive, mesh.colors);
    if (!mesh.uvs.empty()) attributes["TEXCOORD_0"] = store(model, vectorsOf<glm::vec2>(mesh.uvs, vertices, "uvs"));
    if (!mesh.texture.empty()) addTexture(model, mesh);
    model.meshes[0].primitives.push_back(std::move(primitive));
    return model;
}

}  // namespace lanegl::scene
