#include "formats/gltf/materials.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/exponential.hpp>

#include "formats/gltf/choice.hpp"
#include "formats/gltf/named.hpp"
#include "formats/gltf/vectors.hpp"

namespace lanegl::scene::gltf {
namespace {

constexpr GLenum magFilters[] = {GL_NEAREST, GL_LINEAR};
constexpr GLenum minFilters[] = {GL_NEAREST,
                                 GL_LINEAR,
                                 GL_NEAREST_MIPMAP_NEAREST,
                                 GL_LINEAR_MIPMAP_NEAREST,
                                 GL_NEAREST_MIPMAP_LINEAR,
                                 GL_LINEAR_MIPMAP_LINEAR};
constexpr GLenum wrapModes[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};

struct NamedAlphaMode {
    std::string_view name;
    AlphaMode mode;
};
constexpr NamedAlphaMode alphaModes[] = {
    {"OPAQUE", AlphaMode::Opaque}, {"MASK", AlphaMode::Mask}, {"BLEND", AlphaMode::Blend}};

SamplerSettings readSampler(const Json& json) {
    SamplerSettings sampler;
    if (const Json value = json["magFilter"]) sampler.magFilter = choose(value, magFilters);
    if (const Json value = json["minFilter"]) sampler.minFilter = choose(value, minFilters);
    if (const Json value = json["wrapS"]) sampler.wrapS = choose(value, wrapModes);
    if (const Json value = json["wrapT"]) sampler.wrapT = choose(value, wrapModes);
    return sampler;
}

// KHR_texture_transform: scale, then turn anticlockwise in a space whose v points down, then move.
glm::mat3 readTextureTransform(const Json& json) {
    const glm::vec2 offset = readVector(json["offset"], glm::vec2(0));
    const glm::vec2 scale = readVector(json["scale"], glm::vec2(1));
    const double angle = json["rotation"].number(0);
    const glm::vec3 u(std::cos(angle), -std::sin(angle), 0);
    const glm::vec3 v(std::sin(angle), std::cos(angle), 0);
    return {u * scale.x, v * scale.y, glm::vec3(offset, 1)};
}

// Beer's law: after the attenuation distance, white light has the attenuation colour.
glm::vec3 readAbsorption(const Json& volume) {
    const Json distance = volume["attenuationDistance"];
    if (!distance) return glm::vec3(0);
    const glm::vec3 color = glm::clamp(readVector(volume["attenuationColor"], glm::vec3(1)), 1e-30f, 1.0f);
    return -glm::log(color) / std::max(distance.single(), 1e-30f);
}

// A plain image is quicker to read than KTX2 or AVIF, and at least as good. One in DDS is reported as unreadable.
Json sourceOf(const Json& texture) {
    const Json extensions = texture["extensions"];
    if (const Json webp = extensions["EXT_texture_webp"]["source"]) return webp;
    if (!texture["source"])
        for (const std::string_view name : {"KHR_texture_basisu", "EXT_texture_avif", "MSFT_texture_dds"})
            if (const Json source = extensions[name]["source"]) return source;
    return texture["source"];
}

class MaterialReader {
public:
    explicit MaterialReader(const Json& document)
        : textures(document["textures"].items()),
          samplers(document["samplers"].items()),
          images(document["images"].size()) {}

    Material read(const Json& json) {
        const Json extensions = json["extensions"];
        Material material;
        material.name = nameOf(json);
        material.emissive = readVector(json["emissiveFactor"], material.emissive) *
                            extensions["KHR_materials_emissive_strength"]["emissiveStrength"].single(1);
        material.normalScale = json["normalTexture"]["scale"].single(material.normalScale);
        material.occlusionStrength = json["occlusionTexture"]["strength"].single(material.occlusionStrength);
        material.alphaCutoff = json["alphaCutoff"].single(material.alphaCutoff);
        if (const Json mode = json["alphaMode"])
            material.alphaMode = choose(mode, alphaModes, &NamedAlphaMode::name).mode;
        material.doubleSided = json["doubleSided"].boolean(false);
        material.unlit = bool(extensions["KHR_materials_unlit"]);

        material.textures[NormalSlot] = readTextureUse(json["normalTexture"]);
        material.textures[OcclusionSlot] = readTextureUse(json["occlusionTexture"]);
        material.textures[EmissiveSlot] = readTextureUse(json["emissiveTexture"]);

        if (const Json glossy = extensions["KHR_materials_pbrSpecularGlossiness"]; glossy && !material.unlit) {
            readSpecularGlossiness(glossy, material);
            return material;
        }
        readMetallicRoughness(json["pbrMetallicRoughness"], material);
        material.ior = extensions["KHR_materials_ior"]["ior"].single(material.ior);
        readSpecular(extensions["KHR_materials_specular"], material);
        readClearcoat(extensions["KHR_materials_clearcoat"], material);
        readSheen(extensions["KHR_materials_sheen"], material);
        readIridescence(extensions["KHR_materials_iridescence"], material);
        readAnisotropy(extensions["KHR_materials_anisotropy"], material);
        readTransmission(extensions["KHR_materials_transmission"], material);
        readDiffuseTransmission(extensions["KHR_materials_diffuse_transmission"], material);
        readVolume(extensions["KHR_materials_volume"], extensions["KHR_materials_dispersion"], material);
        return material;
    }

private:
    void readMetallicRoughness(const Json& json, Material& material) {
        material.baseColor = readVector(json["baseColorFactor"], material.baseColor);
        material.metallic = json["metallicFactor"].single(material.metallic);
        material.roughness = json["roughnessFactor"].single(material.roughness);
        material.textures[BaseColorSlot] = readTextureUse(json["baseColorTexture"]);
        material.textures[MetallicRoughnessSlot] = readTextureUse(json["metallicRoughnessTexture"]);
    }

    // A dielectric whose index of refraction is infinite reflects just its specular colour.
    void readSpecularGlossiness(const Json& json, Material& material) {
        material.metallic = 0;
        material.ior = 0;
        material.baseColor = readVector(json["diffuseFactor"], material.baseColor);
        material.specularColor = readVector(json["specularFactor"], material.specularColor);
        material.roughness = 1 - json["glossinessFactor"].single(1);
        material.textures[BaseColorSlot] = readTextureUse(json["diffuseTexture"]);
        material.textures[SpecularColorSlot] = readTextureUse(json["specularGlossinessTexture"]);
        material.textures[GlossinessSlot] = material.textures[SpecularColorSlot];
    }

    void readSpecular(const Json& json, Material& material) {
        material.specular = json["specularFactor"].single(material.specular);
        material.specularColor = readVector(json["specularColorFactor"], material.specularColor);
        material.textures[SpecularSlot] = readTextureUse(json["specularTexture"]);
        material.textures[SpecularColorSlot] = readTextureUse(json["specularColorTexture"]);
    }

    void readClearcoat(const Json& json, Material& material) {
        material.clearcoat = json["clearcoatFactor"].single(0);
        if (material.clearcoat == 0) return;
        material.clearcoatRoughness = json["clearcoatRoughnessFactor"].single(0);
        material.clearcoatNormalScale = json["clearcoatNormalTexture"]["scale"].single(1);
        material.textures[ClearcoatSlot] = readTextureUse(json["clearcoatTexture"]);
        material.textures[ClearcoatRoughnessSlot] = readTextureUse(json["clearcoatRoughnessTexture"]);
        material.textures[ClearcoatNormalSlot] = readTextureUse(json["clearcoatNormalTexture"]);
    }

    void readSheen(const Json& json, Material& material) {
        material.sheenColor = readVector(json["sheenColorFactor"], material.sheenColor);
        if (material.sheenColor == glm::vec3(0)) return;
        material.sheenRoughness = json["sheenRoughnessFactor"].single(0);
        material.textures[SheenColorSlot] = readTextureUse(json["sheenColorTexture"]);
        material.textures[SheenRoughnessSlot] = readTextureUse(json["sheenRoughnessTexture"]);
    }

    void readIridescence(const Json& json, Material& material) {
        material.iridescence = json["iridescenceFactor"].single(0);
        if (material.iridescence == 0) return;
        material.iridescenceIor = json["iridescenceIor"].single(material.iridescenceIor);
        material.iridescenceThickness = {json["iridescenceThicknessMinimum"].single(material.iridescenceThickness.x),
                                         json["iridescenceThicknessMaximum"].single(material.iridescenceThickness.y)};
        material.textures[IridescenceSlot] = readTextureUse(json["iridescenceTexture"]);
        material.textures[IridescenceThicknessSlot] = readTextureUse(json["iridescenceThicknessTexture"]);
    }

    void readAnisotropy(const Json& json, Material& material) {
        material.anisotropy = json["anisotropyStrength"].single(0);
        if (material.anisotropy == 0) return;
        material.anisotropyRotation = json["anisotropyRotation"].single(0);
        material.textures[AnisotropySlot] = readTextureUse(json["anisotropyTexture"]);
    }

    void readTransmission(const Json& json, Material& material) {
        material.transmission = json["transmissionFactor"].single(0);
        if (material.transmission == 0) return;
        material.textures[TransmissionSlot] = readTextureUse(json["transmissionTexture"]);
    }

    void readDiffuseTransmission(const Json& json, Material& material) {
        material.diffuseTransmission = json["diffuseTransmissionFactor"].single(0);
        if (material.diffuseTransmission == 0) return;
        material.diffuseTransmissionColor =
            readVector(json["diffuseTransmissionColorFactor"], material.diffuseTransmissionColor);
        material.textures[DiffuseTransmissionSlot] = readTextureUse(json["diffuseTransmissionTexture"]);
        material.textures[DiffuseTransmissionColorSlot] = readTextureUse(json["diffuseTransmissionColorTexture"]);
    }

    // It shows only in light that gets through the surface.
    void readVolume(const Json& json, const Json& dispersion, Material& material) {
        if (material.transmission == 0 && material.diffuseTransmission == 0) return;
        material.thickness = json["thicknessFactor"].single(0);
        material.textures[ThicknessSlot] = readTextureUse(json["thicknessTexture"]);
        material.absorption = readAbsorption(json);
        if (material.thickness > 0) material.dispersion = dispersion["dispersion"].single(0);
    }

    std::optional<TextureUse> readTextureUse(const Json& json) {
        if (!json) return std::nullopt;
        const Json& texture = textures[json["index"].index(textures.size(), "textures")];
        const Json source = sourceOf(texture);
        if (!source || source.number() == -1) return std::nullopt;  // some writers' way to say none
        const Json sampler = texture["sampler"];
        const Json transform = json["extensions"]["KHR_texture_transform"];
        return TextureUse{
            .image = source.index(images, "images"),
            .sampler = sampler ? readSampler(samplers[sampler.index(samplers.size(), "samplers")]) : SamplerSettings(),
            .texCoord = transform["texCoord"].whole(json["texCoord"].whole(0)),
            .transform = readTextureTransform(transform),
        };
    }

    std::vector<Json> textures;
    std::vector<Json> samplers;
    size_t images;
};

}  // namespace

void readMaterials(const Json& document, Model& model) {
    const std::vector<Json> materials = document["materials"].items();
    MaterialReader reader(document);
    std::map<size_t, size_t> places;  // from an index of the document's to one of the model's
    for (Mesh& mesh : model.meshes) {
        for (MeshPrimitive& primitive : mesh.primitives) {
            if (!primitive.material) continue;
            const auto [place, isNew] = places.try_emplace(*primitive.material, model.materials.size());
            if (isNew) model.materials.push_back(reader.read(materials[*primitive.material]));
            primitive.material = place->second;
        }
    }
}

}  // namespace lanegl::scene::gltf
