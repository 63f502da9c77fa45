#include "formats/imported/materials.hpp"

#include <glm/common.hpp>

#include "formats/obj/converter.hpp"
#include "model/building.hpp"

namespace lanegl::scene::imported {
namespace {

std::optional<obj::TextureMap> textureMapOf(const Map& map) {
    if (map.file.empty()) return std::nullopt;
    return obj::TextureMap{.file = map.file, .offset = map.offset, .scale = map.scale, .isClamped = map.isClamped};
}

class Painter {
public:
    Painter(Import& import, Source& source)
        : import(import), model(import.model), fileName(source.path.filename()), converter(source, model) {}

    void paint(MeshPrimitive& primitive) {
        AttributeMap& attributes = primitive.attributes;
        const Use use{*primitive.material, attributes.contains("TEXCOORD_0"), attributes.contains("COLOR_0")};
        const auto [place, isNew] = materials.try_emplace(use, model.materials.size());
        if (isNew) model.materials.push_back(convert(use));
        primitive.material = place->second;
        // A scan that has both a texture and vertex colours has the same paint twice.
        if (model.materials[place->second].textures[BaseColorSlot]) attributes.erase("COLOR_0");
        if (const auto colors = attributes.find("COLOR_0"); colors != attributes.end())
            colors->second = linearColors(colors->second);
    }

private:
    struct Use {
        size_t finish;
        bool hasCoordinates;
        bool hasColors;

        auto operator<=>(const Use&) const = default;
    };

    obj::Definition definitionOf(const Finish& finish) const {
        const auto linear = [&](const std::optional<glm::vec3>& color) -> std::optional<glm::vec3> {
            if (!color) return std::nullopt;
            return import.hasLinearColors ? glm::clamp(*color, 0.0f, 1.0f) : linearColor(*color);
        };
        return {.library = fileName,
                .diffuse = linear(finish.diffuse),
                .specular = linear(finish.specular),
                .emissive = linear(finish.emissive),
                .shininess = finish.shininess,
                .opacity = finish.opacity,
                .roughness = finish.roughness,
                .metallic = finish.metallic,
                .diffuseMap = textureMapOf(finish.diffuseMap),
                .opacityMap = textureMapOf(finish.opacityMap),
                .emissiveMap = textureMapOf(finish.emissiveMap),
                .normalMap = textureMapOf(finish.normalMap),
                .bumpMap = textureMapOf(finish.bumpMap),
                .roughnessMap = textureMapOf(finish.roughnessMap),
                .metallicMap = textureMapOf(finish.metallicMap),
                .occlusionMap = textureMapOf(finish.occlusionMap)};
    }

    Material convert(const Use& use) {
        const Finish& finish = import.finishes[use.finish];
        const obj::Definition definition = definitionOf(finish);
        Material material = converter.convert(definition, use.hasCoordinates, use.hasColors);
        material.name = finish.name;
        material.unlit = finish.unlit;
        // In these formats a texture takes the place of the colour, which is only what the editor showed.
        if (definition.diffuseMap && material.textures[BaseColorSlot])
            material.baseColor = glm::vec4(glm::vec3(1), material.baseColor.a);
        return material;
    }

    Accessor linearColors(const Accessor& srgb) {
        const auto [place, isNew] = converted.try_emplace(srgb.buffer);
        const std::span colors(reinterpret_cast<const glm::vec3*>(model.buffers[srgb.buffer].data()), srgb.count);
        if (isNew) place->second = store(model, vertexColors(colors));
        return place->second;
    }

    const Import& import;
    Model& model;
    std::string fileName;
    obj::Converter converter;
    std::map<Use, size_t> materials;
    std::map<size_t, Accessor> converted;  // by the buffer of sRGB colours
};

}  // namespace

void addMaterials(Import& import, Source& source) {
    source.embeddedImages = std::move(import.embedded);
    Painter painter(import, source);
    for (Mesh& mesh : import.model.meshes)
        for (MeshPrimitive& primitive : mesh.primitives) painter.paint(primitive);
}

}  // namespace lanegl::scene::imported
