#include "formats/obj/converter.hpp"

#include <algorithm>
#include <cmath>

#include "model/building.hpp"

namespace lanegl::scene::obj {
namespace {

bool isGrey(glm::vec3 color) { return color.r == color.g && color.g == color.b; }

// A Blinn-Phong lobe matches a microfacet one of width sqrt(2 / (Ns + 2)), and roughness is the root of that width.
float roughnessOf(const Definition& definition, float fallback) {
    if (definition.roughness) return std::clamp(*definition.roughness, 0.0f, 1.0f);
    if (definition.specular && brightest(*definition.specular) <= 0) return 1;
    return definition.shininess ? std::sqrt(std::sqrt(2 / (std::max(*definition.shininess, 0.0f) + 2))) : fallback;
}

// Tr is 1 - d, but some exporters write "Tr 1" for a solid surface, and none means an invisible one by it.
float opacityOf(const Definition& definition) {
    const float transparency = definition.transparency.value_or(0);
    return std::clamp(definition.opacity.value_or(transparency < 1 ? 1 - transparency : 1), 0.0f, 1.0f);
}

Material convertFactors(const Definition& definition, bool isPainted) {
    Material material = plainMaterial(isPainted);
    glm::vec3 color = material.baseColor;
    // Beside a texture or vertex colours, a grey or black Kd is an exporter's default, and only a tint is meant.
    // Black is no likelier to be meant where the texture cannot be drawn.
    if (const auto& diffuse = definition.diffuse)
        if (!(isPainted && isGrey(*diffuse)) && !(definition.diffuseMap && brightest(*diffuse) == 0)) color = *diffuse;
    // What has no diffuse colour and a coloured highlight is a metal.
    const bool isMetal = brightest(color) == 0 && definition.specular && !isGrey(*definition.specular);
    if (isMetal) color = *definition.specular;
    material.baseColor = glm::vec4(color, opacityOf(definition));
    if (material.baseColor.a < 1) material.alphaMode = AlphaMode::Blend;
    material.metallic = std::clamp(definition.metallic.value_or(isMetal ? 1 : 0), 0.0f, 1.0f);
    material.roughness = roughnessOf(definition, material.roughness);
    material.emissive = definition.emissive.value_or(glm::vec3(0));
    return material;
}

}  // namespace

Material Converter::convert(const Definition& definition, bool hasCoordinates, bool hasColors) {
    if (!hasCoordinates) {
        if (definition.diffuseMap) warn(model.warnings, "faces without texture coordinates are drawn without textures");
        return convertFactors(definition, hasColors);
    }
    const std::optional<TextureUse> base = textureOf(definition, definition.diffuseMap);
    Material material = convertFactors(definition, hasColors || base);
    material.textures[BaseColorSlot] = base;
    addOpacityMap(definition, material);
    addEmissiveMap(definition, material);
    addNormalMap(definition, material);
    addMetallicRoughnessMaps(definition, material);
    material.textures[OcclusionSlot] = textureOf(definition, definition.occlusionMap);
    if (!definition.ignoredMap.empty())
        warn(model.warnings, fmt::format("the textures of {} are left out", definition.ignoredMap));
    return material;
}

// A cut-out is masked, since that needs no order of drawing.
void Converter::addOpacityMap(const Definition& definition, Material& material) {
    const std::optional<TextureUse> opacity = textureOf(definition, definition.opacityMap);
    if (!opacity) return;
    std::optional<TextureUse>& base = material.textures[BaseColorSlot];
    const bool isShared = base && base->image == opacity->image;
    const std::optional<Images::Traits> traits = images.traitsOf(opacity->image);
    if (!traits && isShared) base.reset();
    if (!traits || (isShared && !traits->hasAlpha)) return;
    if (!isShared) {
        const size_t color = base ? base->image : images.white();
        if (!base) base = opacity;
        base->image = images.combine(color, opacity->image, Images::Alpha);
    }
    if (material.alphaMode == AlphaMode::Opaque)
        material.alphaMode = traits->isSoft ? AlphaMode::Blend : AlphaMode::Mask;
}

void Converter::addEmissiveMap(const Definition& definition, Material& material) {
    if (!definition.emissiveMap) return;
    material.textures[EmissiveSlot] = textureOf(definition, definition.emissiveMap);
    if (!material.textures[EmissiveSlot])
        material.emissive = glm::vec3(0);  // or the whole surface would glow
    else if (brightest(material.emissive) == 0)
        material.emissive = glm::vec3(1);
}

void Converter::addNormalMap(const Definition& definition, Material& material) {
    const std::optional<TextureMap>& map = definition.normalMap ? definition.normalMap : definition.bumpMap;
    const std::optional<TextureUse> texture = textureOf(definition, map);
    if (!map || !texture) return;
    if (!definition.normalMap) {
        const std::optional<Images::Traits> traits = images.traitsOf(texture->image);
        if (!traits) return;
        if (!traits->holdsNormals) return warn(model.warnings, "bump maps that hold heights are left out");
    }
    material.normalScale = map->bumpScale;
    material.textures[NormalSlot] = texture;
}

void Converter::addMetallicRoughnessMaps(const Definition& definition, Material& material) {
    std::optional<TextureUse>& packed = material.textures[MetallicRoughnessSlot];
    packed = textureOf(definition, definition.roughnessMap);
    if (packed) material.roughness = 1;
    if (const std::optional<TextureUse> metallic = textureOf(definition, definition.metallicMap)) {
        const size_t roughness = packed ? packed->image : images.white();
        if (!packed) packed = metallic;
        if (roughness != metallic->image) packed->image = images.combine(roughness, metallic->image, Images::Blue);
        material.metallic = 1;
    } else if (packed && material.metallic > 0) {
        packed->image = images.combine(packed->image, images.white(), Images::Blue);
    }
}

// MTL's offset and scale apply to coordinates whose v points up.
std::optional<TextureUse> Converter::textureOf(const Definition& definition, const std::optional<TextureMap>& map) {
    if (!map) return std::nullopt;
    const std::optional<size_t> image = images.load(definition.library, map->file);
    if (!image) return std::nullopt;
    TextureUse texture{.image = *image};
    if (map->isClamped) texture.sampler.wrapS = texture.sampler.wrapT = GL_CLAMP_TO_EDGE;
    texture.transform = {map->scale.x, 0, 0, 0, map->scale.y, 0, map->offset.x, 1 - map->scale.y - map->offset.y, 1};
    return texture;
}

}  // namespace lanegl::scene::obj
