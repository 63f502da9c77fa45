#include "importer/finishes.hpp"

#include <cmath>

#include "model/building.hpp"

namespace lanegl::scene::importer {
namespace {

using imported::Finish;
using imported::Map;

// Properties are named by assimp's keys. It keeps those of FBX that it does not know, after "$raw.".
using Keys = std::initializer_list<const char*>;

// The first that the material has.
template <class Value>
std::optional<Value> propertyOf(const aiMaterial& material, Keys keys) {
    constexpr unsigned size = std::is_same_v<Value, glm::vec3> ? 3 : 1;
    for (const char* key : keys) {
        float numbers[size];
        unsigned count = size;
        if (aiGetMaterialFloatArray(&material, key, 0, 0, numbers, &count) == AI_SUCCESS && count == size &&
            std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); }))
            return std::bit_cast<Value>(numbers);
    }
    return std::nullopt;
}

unsigned coordinateSetOf(const aiMaterial& material, aiTextureType type) {
    int set = 0;
    material.Get(AI_MATKEY_UVWSRC(type, 0), set);
    return unsigned(set);
}

// The first that the material has, unless it needs other coordinates than the colour does.
Map mapOf(const aiMaterial& material, std::initializer_list<aiTextureType> types) {
    for (const aiTextureType type : types) {
        aiString file;
        if (material.GetTexture(type, 0, &file) != AI_SUCCESS || file.length == 0) continue;
        if (coordinateSetOf(material, type) != importer::coordinateSetOf(material)) continue;
        aiUVTransform transform;
        material.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
        int across = aiTextureMapMode_Wrap, down = aiTextureMapMode_Wrap;
        material.Get(AI_MATKEY_MAPPINGMODE_U(type, 0), across);
        material.Get(AI_MATKEY_MAPPINGMODE_V(type, 0), down);
        return {.file = file.C_Str(),
                .offset = {transform.mTranslation.x, transform.mTranslation.y},
                .scale = {transform.mScaling.x, transform.mScaling.y},
                .isClamped = across == aiTextureMapMode_Clamp && down == aiTextureMapMode_Clamp};
    }
    return {};
}

Finish phongFinishOf(const aiMaterial& material) {
    Finish finish{.name = material.GetName().C_Str(),
                  .diffuse = propertyOf<glm::vec3>(material, {"$clr.diffuse"}),
                  .specular = propertyOf<glm::vec3>(material, {"$clr.specular"}),
                  .emissive = propertyOf<glm::vec3>(material, {"$clr.emissive"}),
                  .shininess = propertyOf<float>(material, {"$mat.shininess"}),
                  .opacity = propertyOf<float>(material, {"$mat.opacity"}),
                  .diffuseMap = mapOf(material, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}),
                  .opacityMap = mapOf(material, {aiTextureType_OPACITY}),
                  .emissiveMap = mapOf(material, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE}),
                  .normalMap = mapOf(material, {aiTextureType_NORMALS}),
                  .bumpMap = mapOf(material, {aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT})};
    // Exporters disagree on which end of the scale is solid, and none means an invisible surface.
    if (finish.opacity <= 0.0f) finish.opacity.reset();
    return finish;
}

// Maya's Stingray and Standard Surface materials, and the Physical and PBR materials of 3ds Max.
void addPhysicalProperties(const aiMaterial& material, Finish& finish) {
    finish.metallic = propertyOf<float>(material, {"$mat.metallicFactor", "$raw.Maya|metalness",
                                                   "$raw.3dsMax|Parameters|metalness", "$raw.3dsMax|main|metalness"});
    if (!finish.metallic) return;
    finish.roughness = propertyOf<float>(material, {"$raw.Maya|specularRoughness", "$raw.3dsMax|Parameters|roughness",
                                                    "$raw.3dsMax|main|roughness", "$mat.roughnessFactor"});
    const bool isGlossiness =
        propertyOf<float>(material, {"$raw.3dsMax|main|useGlossiness", "$raw.3dsMax|Parameters|roughness_inv"}) == 1.0f;
    if (finish.roughness && isGlossiness) finish.roughness = 1 - *finish.roughness;
    if (!isGlossiness) finish.roughnessMap = mapOf(material, {aiTextureType_DIFFUSE_ROUGHNESS});
    finish.metallicMap = mapOf(material, {aiTextureType_METALNESS});
    finish.occlusionMap = mapOf(material, {aiTextureType_AMBIENT_OCCLUSION});
    if (const auto color = propertyOf<glm::vec3>(material, {"$clr.base", "$raw.Maya|baseColor"}))
        finish.diffuse = color;
    if (const auto power = propertyOf<float>(material, {"$mat.emissiveIntensity"}); power && finish.emissive)
        *finish.emissive *= *power;
}

// Blender writes a principled material into FBX's Phong properties. assimp works out the roughness.
void addBlenderProperties(const aiMaterial& material, Finish& finish) {
    finish.roughness = propertyOf<float>(material, {"$mat.roughnessFactor"});
    if (!finish.roughness) return;
    finish.metallic = propertyOf<float>(material, {"$mat.reflectivity"});
    finish.roughnessMap = mapOf(material, {aiTextureType_SHININESS});
    finish.metallicMap = mapOf(material, {aiTextureType_METALNESS});
}

// Collada's constant shading has only an emission.
void makeUnlit(Finish& finish) {
    finish.unlit = true;
    if (finish.diffuseMap.file.empty()) finish.diffuseMap = finish.emissiveMap;
    if (finish.emissive && brightest(*finish.emissive) > 0) finish.diffuse = finish.emissive;
    finish.emissiveMap = {};
}

Finish finishOf(const aiMaterial& material, bool isBlender) {
    const aiString name = material.GetName();
    if (textOf(name) == AI_DEFAULT_MATERIAL_NAME || textOf(name) == "%%%DEFAULT") return {};  // assimp's own
    Finish finish = phongFinishOf(material);
    if (isBlender)
        addBlenderProperties(material, finish);
    else
        addPhysicalProperties(material, finish);
    if (propertyOf<float>(material, {"$mat.shadingm"}) == float(aiShadingMode_NoShading)) makeUnlit(finish);
    return finish;
}

// Two images may have one name in different folders, which assimp's own search would not tell apart.
const aiTexture* findEmbedded(const aiScene& scene, const std::string& file) {
    for (const aiTexture* texture : std::span(scene.mTextures, scene.mNumTextures))
        if (textOf(texture->mFilename) == file) return texture;
    return scene.GetEmbeddedTexture(file.c_str());
}

}  // namespace

unsigned coordinateSetOf(const aiMaterial& material) {
    for (const aiTextureType type : {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE, aiTextureType_EMISSIVE})
        if (material.GetTextureCount(type) > 0) return coordinateSetOf(material, type);
    return 0;
}

void addFinishes(const aiScene& scene, Import& import) {
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
        forEachMap(import.finishes.emplace_back(finishOf(*material, isFromBlender(scene))), [&](const Map& map) {
            // A texture with no height is a file, whose width is its size.
            if (const aiTexture* image = findEmbedded(scene, map.file); image && image->mHeight == 0)
                import.embedded[map.file] = {nullptr,
                                             {reinterpret_cast<const std::byte*>(image->pcData), image->mWidth}};
        });
    }
    import.finishes.emplace_back();
}

}  // namespace lanegl::scene::importer
