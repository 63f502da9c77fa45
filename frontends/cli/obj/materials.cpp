#include "cli/obj/materials.hpp"

#include <algorithm>
#include <cmath>

#include "cli/model/building.hpp"

namespace lanegl::cli::obj {
namespace {

float brightest(glm::vec3 color) { return std::max({color.r, color.g, color.b}); }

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
    if (definition.diffuse && !(isPainted && isGrey(*definition.diffuse))) color = linearColor(*definition.diffuse);
    // What has no diffuse colour and a coloured highlight is a metal.
    const bool isMetal = brightest(color) == 0 && definition.specular && !isGrey(*definition.specular);
    if (isMetal) color = linearColor(*definition.specular);
    material.baseColor = glm::vec4(color, opacityOf(definition));
    if (material.baseColor.a < 1) material.alphaMode = AlphaMode::Blend;
    material.metallic = std::clamp(definition.metallic.value_or(isMetal ? 1 : 0), 0.0f, 1.0f);
    material.roughness = roughnessOf(definition, material.roughness);
    material.emissive = linearColor(definition.emissive.value_or(glm::vec3(0)));
    return material;
}

}  // namespace

Materials::Materials(Source& source, std::span<const std::string_view> statements, Model& model)
    : source(source), model(model), images(source, model.images) {
    // One statement may name several files, or one with spaces in its name.
    for (std::string_view names : statements) {
        while (!names.empty()) {
            constexpr std::string_view suffix = ".mtl";
            TextReader words(names);
            std::string_view word = words.word();
            while (!word.empty() && !(word.size() > suffix.size() &&
                                      equalIgnoringCase(word.substr(word.size() - suffix.size()), suffix)))
                word = words.word();
            addLibrary(TextReader(names.substr(0, names.size() - words.remainder().size())).rest());
            names = words.atEndOfLine() ? "" : words.remainder();
        }
    }
}

// Models often travel without their libraries, and their shape is still worth a picture.
void Materials::addLibrary(std::string_view name) {
    if (!namesTried.insert(name).second) return;
    const std::string library = source.locate(name);
    Bytes contents;
    try {
        contents = source.load(library);
    } catch (const Error& error) {
        lacksLibrary = true;
        return warn(model.warnings,
                    fmt::format("the materials and textures of {} are left out: {}", printable(name), error.what()));
    }
    if (const auto [place, isNew] = libraries.try_emplace(contents.data(), library); isNew)
        concerning(name, [&] { readLibrary(contents.text(), place->second, definitions); });
}

size_t Materials::use(std::string_view name, bool isPainted) {
    const auto [place, isNew] = used.try_emplace(name, model.materials.size());
    if (isNew) model.materials.push_back(convert(name, isPainted));
    return place->second;
}

Material Materials::convert(std::string_view name, bool isPainted) {
    // A file that never chooses a material is meant to have the only one there is.
    const auto found = name.empty() && definitions.size() == 1 ? definitions.begin() : definitions.find(name);
    if (found == definitions.end()) {
        if (!name.empty() && !lacksLibrary)
            warn(model.warnings, fmt::format("the material {} is not defined", inQuotes(name)));
        return plainMaterial(isPainted);
    }
    const Definition& definition = found->second;
    Material material = convertFactors(definition, isPainted || definition.diffuseMap);
    addColorMaps(definition, material);
    addSurfaceMaps(definition, material);
    if (!definition.ignoredMap.empty())
        warn(model.warnings, fmt::format("the textures of {} are left out", definition.ignoredMap));
    return material;
}

void Materials::addColorMaps(const Definition& definition, Material& material) {
    std::optional<TextureUse>& base = material.textures[BaseColorSlot];
    if (definition.diffuseMap) base = textureOf(definition, *definition.diffuseMap);
    if (definition.opacityMap) {
        const TextureUse opacity = textureOf(definition, *definition.opacityMap);
        const size_t color = base ? base->image : images.white();
        if (!base) base = opacity;
        if (color != opacity.image) base->image = images.combine(color, opacity.image, Images::Alpha);
        if (material.alphaMode == AlphaMode::Opaque) material.alphaMode = AlphaMode::Mask;
    }
    if (definition.emissiveMap) {
        material.textures[EmissiveSlot] = textureOf(definition, *definition.emissiveMap);
        if (brightest(material.emissive) == 0) material.emissive = glm::vec3(1);
    }
}

void Materials::addSurfaceMaps(const Definition& definition, Material& material) {
    if (const auto& map = definition.normalMap ? definition.normalMap : definition.bumpMap) {
        const TextureUse texture = textureOf(definition, *map);
        material.normalScale = map->bumpScale;
        if (definition.normalMap || images.holdsNormals(texture.image))
            material.textures[NormalSlot] = texture;
        else
            warn(model.warnings, "bump maps that hold heights are left out");
    }
    std::optional<TextureUse>& packed = material.textures[MetallicRoughnessSlot];
    if (definition.roughnessMap) {
        packed = textureOf(definition, *definition.roughnessMap);
        material.roughness = 1;
    }
    if (definition.metallicMap) {
        const TextureUse metallic = textureOf(definition, *definition.metallicMap);
        const size_t roughness = packed ? packed->image : images.white();
        if (!packed) packed = metallic;
        if (roughness != metallic.image) packed->image = images.combine(roughness, metallic.image, Images::Blue);
        material.metallic = 1;
    } else if (packed && material.metallic > 0) {
        packed->image = images.combine(packed->image, images.white(), Images::Blue);
    }
}

// MTL's offset and scale apply to coordinates whose v points up.
TextureUse Materials::textureOf(const Definition& definition, const TextureMap& map) {
    TextureUse texture{.image = images.load(definition.library, map.file)};
    if (map.isClamped) texture.sampler.wrapS = texture.sampler.wrapT = GL_CLAMP_TO_EDGE;
    texture.transform = {map.scale.x, 0, 0, 0, map.scale.y, 0, map.offset.x, 1 - map.scale.y - map.offset.y, 1};
    return texture;
}

}  // namespace lanegl::cli::obj
