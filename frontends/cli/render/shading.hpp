// How a part meets the shaders: which attributes feed which inputs, and which variant of the program draws it.
#pragma once

#include "cli/scene/scene.hpp"

namespace lanegl::cli {

// An input's location is its index here. The sets of coordinates follow FirstCoordinatesInput.
inline constexpr const char* vertexInputs[] = {
    "storedPosition",     "storedNormal",       "storedTangent",      "storedColor",        "storedCoordinates0",
    "storedCoordinates1", "storedCoordinates2", "storedCoordinates3", "storedCoordinates4",
};
enum VertexInput { PositionInput, NormalInput, TangentInput, ColorInput, FirstCoordinatesInput };
static_assert(std::size(vertexInputs) == size_t(FirstCoordinatesInput) + TextureSlotCount);

// Indexed by TextureSlot, which is also the texture unit.
struct SlotShading {
    const char* macro;
    const char* sampler;
    bool isSrgb;
};
inline constexpr SlotShading slotShadings[TextureSlotCount] = {
    {.macro = "BASE_COLOR_MAP", .sampler = "baseColorMap", .isSrgb = true},
    {.macro = "METALLIC_ROUGHNESS_MAP", .sampler = "metallicRoughnessMap", .isSrgb = false},
    {.macro = "NORMAL_MAP", .sampler = "normalMap", .isSrgb = false},
    {.macro = "OCCLUSION_MAP", .sampler = "occlusionMap", .isSrgb = false},
    {.macro = "EMISSIVE_MAP", .sampler = "emissiveMap", .isSrgb = true},
};

struct Shading {
    std::string macros;
    std::map<int, Accessor> inputs;               // by location
    std::vector<glm::mat3> coordinateTransforms;  // one for each set of coordinates
};

Shading chooseShading(const Part& part);

}  // namespace lanegl::cli
