#include "cli/render/shading.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lanegl::cli {
namespace {

void define(Shading& shading, std::string_view macro, size_t value = 1) {
    shading.macros += fmt::format("#define {} {}\n", macro, value);
}

// Textures with the same TEXCOORD and transform share a set of coordinates, so that it is interpolated once.
void addCoordinates(Shading& shading, const Part& part) {
    std::vector<std::pair<size_t, glm::mat3>> sets;
    for (int slot = 0; slot < TextureSlotCount; ++slot) {
        const std::optional<TextureUse>& texture = part.material.textures[slot];
        if (!texture) continue;
        const std::pair set(texture->texCoord, texture->transform);
        const size_t index = std::ranges::find(sets, set) - sets.begin();
        define(shading, slotShadings[slot].macro, index);
        if (index < sets.size()) continue;
        sets.push_back(set);
        shading.inputs[FirstCoordinatesInput + int(index)] = part.primitive.attributes.at(texCoordName(set.first));
        shading.coordinateTransforms.push_back(set.second);
    }
    define(shading, "COORDINATE_SETS", sets.size());
}

}  // namespace

Shading chooseShading(const Part& part) {
    const Material& material = part.material;
    const Attributes& attributes = part.primitive.attributes;
    Shading shading{.inputs = {{PositionInput, attributes.at("POSITION")}}};
    const auto use = [&](const char* attribute, VertexInput input, const char* macro) {
        if (!attributes.contains(attribute)) return false;
        shading.inputs[input] = attributes.at(attribute);
        define(shading, macro);
        return true;
    };
    use("COLOR_0", ColorInput, "HAS_COLORS");
    if (material.unlit)
        define(shading, "UNLIT");
    else if (use("NORMAL", NormalInput, "HAS_NORMALS") && material.textures[NormalSlot])
        use("TANGENT", TangentInput, "HAS_TANGENTS");
    if (material.alphaMode == AlphaMode::Mask) define(shading, "ALPHA_MASK");
    if (material.alphaMode == AlphaMode::Blend) define(shading, "ALPHA_BLEND");
    addCoordinates(shading, part);
    return shading;
}

}  // namespace lanegl::cli
