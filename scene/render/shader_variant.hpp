// How a part meets the shaders: which attributes and textures feed them, and which variant of the program draws it.
#pragma once

#include <lanegl/scene/options.hpp>

#include "pose/scene.hpp"

namespace lanegl::scene {

// An input's location is its index here. The sets of coordinates follow FirstUvInput.
inline constexpr const char* vertexInputs[] = {"storedPosition", "storedNormal", "storedTangent", "storedColor",
                                               "storedUv0",      "storedUv1",    "storedUv2",     "storedUv3"};
enum InputLocation { PositionInput, NormalInput, TangentInput, ColorInput, FirstUvInput };

// Indexed by TextureSlot, which is also the texture unit. For a slot named "normal", the shaders have the uniforms
// normalMap and normalTransform, the coordinates normalUv, and the value normalTexel.
struct SlotBinding {
    const char* name;
    bool isSrgb = false;
};
inline constexpr SlotBinding slotBindings[] = {
    {.name = "baseColor", .isSrgb = true},
    {.name = "metallicRoughness"},
    {.name = "normal"},
    {.name = "occlusion"},
    {.name = "emissive", .isSrgb = true},
    {.name = "specular"},
    {.name = "specularColor", .isSrgb = true},
    {.name = "glossiness", .isSrgb = true},  // the alpha of the specular colour's image
    {.name = "clearcoat"},
    {.name = "clearcoatRoughness"},
    {.name = "clearcoatNormal"},
    {.name = "sheenColor", .isSrgb = true},
    {.name = "sheenRoughness"},
    {.name = "transmission"},
    {.name = "thickness"},
    {.name = "iridescence"},
    {.name = "iridescenceThickness"},
    {.name = "anisotropy"},
    {.name = "diffuseTransmission"},
    {.name = "diffuseTransmissionColor", .isSrgb = true},
};
static_assert(std::size(slotBindings) == TextureSlotCount);
// The units that follow. A filter reads from filterUnit, and no program from spareUnit, where textures are made.
enum : GLenum { environmentUnit = TextureSlotCount, backdropUnit, coverageUnit, opennessUnit, filterUnit, spareUnit };

// The macros with which the built-in vertex shader feeds the user's fragment shader.
inline constexpr char userVaryings[] = "#define HAS_NORMALS\n#define HAS_COLORS\n#define UV_SETS 1\n";

// What the parts are drawn for.
struct Stage {
    enum Kind { Color, Surfaces, Occluders, Heights };

    Kind kind;
    Passes passes{};  // of the surfaces: those that a GBuffer stores
    bool occludesSurfaces = false;
    bool occludesClouds = false;

    bool isOccluded() const { return occludesSurfaces || occludesClouds; }
    auto operator<=>(const Stage&) const = default;
};

bool hasMaskTexture(const Material& material);
// Points whose colours are shown as they are, so that only occlusion can tell their shape.
bool isBareCloud(const Part& part);
// Whether ambient occlusion darkens its light.
bool takesOcclusion(const Part& part);

struct ShaderVariant {
    std::string macros;
    std::map<int, Accessor> inputs;  // by location
    std::vector<TextureSlot> slots;  // that the program samples
    bool seesThrough = false;        // it samples what was drawn before it
    bool readsCoverageMap = false;
};

// The coordinates that the uv pass shows: those of the first texture, or else the first set.
TextureUse shownCoordinates(const Material& material);

ShaderVariant chooseShaderVariant(const PosedScene& scene, const Part& part, const Stage& stage, const Look& look);

}  // namespace lanegl::scene
