#include "render/shader_variant.hpp"

#include <algorithm>

#include "model/error.hpp"
#include "pose/elements.hpp"
#include "render/gbuffer.hpp"
#include "render/layers.hpp"

namespace lanegl::scene {
namespace {

constexpr size_t maxUvSets = std::size(vertexInputs) - FirstUvInput;

// What differs only in a value is left to uniforms, since each variant has to be compiled.
class ShadingBuilder {
public:
    ShadingBuilder(const Part& part, const Look& look) : part(part), material(part.material), look(look) {
        feed("POSITION", PositionInput);
        if (look.vertexShader || look.fragmentShader) feedUserInputs();
    }

    // One variant, whatever the part has.
    ShaderVariant forUserFragments() && {
        variant.macros = userVaryings;
        variant.slots = {BaseColorSlot};
        return std::move(variant);
    }

    ShaderVariant forSurface(Passes passes) && {
        variant.macros += GBuffer::macrosFor(passes);
        defineIf(hasMaskTexture(material), "MASK_TEXTURE");
        if (passes.has(Pass::Normal) || passes.has(Pass::ModelNormal))
            defineIf(!addNormals() && !part.primitive.hasFaces(), "FACES_EYE");
        if (passes.has(Pass::Uv)) {
            const size_t set = feedUvSet(shownCoordinates(material).texCoord);
            if (variant.inputs.contains(FirstUvInput + int(set)))
                variant.macros += fmt::format("#define shownUv uv{}\n", set);
        }
        addBaseColor(passes.has(Pass::Albedo));
        return std::move(variant);
    }

    ShaderVariant forOccluders(Stage::Kind stage) && {
        defineIf(stage == Stage::Heights && hasMaskTexture(material), "MASK_TEXTURE");
        defineIf(!part.primitive.hasFaces(), "FACES_EYE");
        addBaseColor(false);
        return std::move(variant);
    }

    ShaderVariant forColor(const Stage& stage, bool hasLights) && {
        variant.readsCoverageMap = hasMaskTexture(material);
        defineIf(material.alphaMode == AlphaMode::Mask, "ALPHA_MASK");
        defineIf(variant.readsCoverageMap, "MASK_TEXTURE");
        defineIf(isBareCloud(part) ? stage.occludesClouds : stage.occludesSurfaces && takesOcclusion(part),
                 "OCCLUSION");
        defineIf(!part.primitive.hasFaces() && stage.isOccluded(), "FACES_EYE");
        defineIf(feed("COLOR_0", ColorInput), "HAS_COLORS");
        if (material.unlit)
            define("UNLIT");
        else
            addLighting(hasLights);
        addTextures(TextureSlotCount);
        return std::move(variant);
    }

private:
    void define(std::string_view macro, size_t value = 1) {
        variant.macros += fmt::format("#define {} {}\n", macro, value);
    }
    void defineIf(bool condition, std::string_view macro) {
        if (condition) define(macro);
    }

    bool feed(std::string_view attribute, int input) {
        const auto found = part.primitive.attributes.find(attribute);
        if (found != part.primitive.attributes.end()) variant.inputs[input] = found->second;
        return variant.inputs.contains(input);
    }

    void feedUserInputs() {
        feed("NORMAL", NormalInput);
        feed("COLOR_0", ColorInput);
        const std::optional<TextureUse>& base = material.textures[BaseColorSlot];
        feedUvSet(base ? base->texCoord : 0);
    }

    // Returns the shaders' number for TEXCOORD_n.
    size_t feedUvSet(size_t texCoord) {
        const size_t index = std::ranges::find(uvSets, texCoord) - uvSets.begin();
        if (index == maxUvSets) throw Error("a material uses more than {} sets of texture coordinates", maxUvSets);
        if (index == uvSets.size()) uvSets.push_back(texCoord);
        feed(texCoordName(texCoord), FirstUvInput + int(index));
        return index;
    }

    bool addNormals() {
        const bool hasNormals = feed("NORMAL", NormalInput);
        defineIf(hasNormals, "HAS_NORMALS");
        defineIf(part.survey.hasBrokenNormals, "BROKEN_NORMALS");
        return hasNormals;
    }

    // For a stage that needs only the alpha, unless it shows the colour.
    void addBaseColor(bool isShown) {
        const bool hasHoles = material.alphaMode != AlphaMode::Opaque;
        defineIf(hasHoles, "ALPHA_MASK");
        defineIf((hasHoles || isShown) && feed("COLOR_0", ColorInput), "HAS_COLORS");
        addTextures(hasHoles || isShown ? BaseColorSlot + 1 : 0);
    }

    void addLighting(bool hasLights) {
        const bool hasNormals = addNormals();
        const bool needsTangents =
            material.textures[NormalSlot] || material.textures[ClearcoatNormalSlot] || material.anisotropy > 0;
        variant.seesThrough = material.transmission > 0;
        defineIf(hasNormals && needsTangents && !look.vertexShader && feed("TANGENT", TangentInput), "HAS_TANGENTS");
        variant.macros += layerMacros(material);
        // Without tangents, the coordinates say which way the grain runs.
        if (material.anisotropy > 0 && part.primitive.attributes.contains(texCoordName(grainCoordinates(material))))
            variant.macros += fmt::format("#define grainUv uv{}\n", feedUvSet(grainCoordinates(material)));
        if (hasLights) define("MAX_LIGHTS", maxLights);
    }

    // Declares the textures of the first `count` slots, and has READ_TEXELS look them up.
    void addTextures(int count) {
        std::string lookups;
        for (int slot = 0; slot < count; ++slot) {
            const char* name = slotBindings[slot].name;
            const std::optional<TextureUse>& use = material.textures[slot];
            if (!use) continue;
            const auto twin = std::ranges::find_if(variant.slots, [&](TextureSlot other) {
                return material.textures[other] == use && slotBindings[other].isSrgb == slotBindings[slot].isSrgb;
            });
            if (twin != variant.slots.end()) {
                variant.macros += fmt::format("#define {}Uv {}Uv\n", name, slotBindings[*twin].name);
                lookups += fmt::format(" {}Texel = {}Texel;", name, slotBindings[*twin].name);
                continue;
            }
            variant.macros +=
                fmt::format("#define {0}Uv ({0}Transform * vec3(uv{1}, 1.0)).xy\n", name, feedUvSet(use->texCoord));
            if (slot != BaseColorSlot || !variant.readsCoverageMap)  // whose shader looks it up only where it must
                lookups += fmt::format(" {0}Texel = texture({0}Map, {0}Uv);", name);
            variant.slots.push_back(TextureSlot(slot));
        }
        variant.macros += fmt::format("#define READ_TEXELS{}\n", lookups);
        define("UV_SETS", uvSets.size());
    }

    const Part& part;
    const Material& material;
    const Look& look;
    std::vector<size_t> uvSets;
    ShaderVariant variant;
};

}  // namespace

bool hasMaskTexture(const Material& material) {
    return material.alphaMode == AlphaMode::Mask && material.textures[BaseColorSlot];
}

bool isBareCloud(const Part& part) {
    return part.primitive.mode == GL_POINTS && part.material.unlit && !part.primitive.splats &&
           part.material.alphaMode != AlphaMode::Blend;
}

bool takesOcclusion(const Part& part) {
    return !part.material.unlit && !(part.material.transmission > 0) && listModeOf(part.primitive) != GL_LINES;
}

TextureUse shownCoordinates(const Material& material) {
    for (const std::optional<TextureUse>& texture : material.textures)
        if (texture) return *texture;
    return {};
}

ShaderVariant chooseShaderVariant(const PosedScene& scene, const Part& part, const Stage& stage, const Look& look) {
    ShadingBuilder builder(part, look);
    if (stage.kind == Stage::Surfaces) return std::move(builder).forSurface(stage.passes);
    if (stage.kind != Stage::Color) return std::move(builder).forOccluders(stage.kind);
    if (look.fragmentShader) return std::move(builder).forUserFragments();
    return std::move(builder).forColor(stage, !scene.lights.empty());
}

}  // namespace lanegl::scene
