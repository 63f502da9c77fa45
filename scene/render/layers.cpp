#include "render/layers.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace lanegl::scene {

std::string layerMacros(const Material& material) {
    std::string macros;
    if (material.clearcoat > 0) macros += "#define CLEARCOAT\n";
    if (material.sheenColor != glm::vec3(0)) macros += "#define SHEEN\n";
    if (material.transmission > 0) macros += "#define TRANSMISSION\n";
    if (material.transmission > 0 && material.dispersion > 0) macros += "#define DISPERSION\n";
    if (material.iridescence > 0) macros += "#define IRIDESCENCE\n";
    if (material.anisotropy > 0) macros += "#define ANISOTROPY\n";
    if (material.diffuseTransmission > 0) macros += "#define DIFFUSE_TRANSMISSION\n";
    return macros;
}

size_t grainCoordinates(const Material& material) {
    for (const TextureSlot slot : {NormalSlot, AnisotropySlot})
        if (const std::optional<TextureUse>& use = material.textures[slot]) return use->texCoord;
    return 0;
}

void setLayers(const Uniforms& uniforms, const Material& material, double unit) {
    uniforms.set("emissiveFactor", material.emissive);
    uniforms.set("metallicFactor", material.metallic);
    uniforms.set("roughnessFactor", material.roughness);
    uniforms.set("normalScale", material.normalScale);
    uniforms.set("occlusionStrength", material.occlusionStrength);
    uniforms.set("ior", material.ior > 0 ? material.ior : 1e9f);
    uniforms.set("specularFactor", material.specular);
    uniforms.set("specularColorFactor", material.specularColor);
    uniforms.set("clearcoatFactor", material.clearcoat);
    uniforms.set("clearcoatRoughnessFactor", material.clearcoatRoughness);
    uniforms.set("clearcoatNormalScale", material.clearcoatNormalScale);
    uniforms.set("sheenColorFactor", material.sheenColor);
    uniforms.set("sheenRoughnessFactor", material.sheenRoughness);
    uniforms.set("transmissionFactor", material.transmission);
    uniforms.set("absorption", glm::vec3(glm::min(glm::dvec3(material.absorption) * unit, 1e30)));
    if (material.dispersion > 0) uniforms.set("dispersion", material.dispersion);
    if (material.iridescence > 0) {
        uniforms.set("iridescenceFactor", material.iridescence);
        uniforms.set("iridescenceIor", std::max(material.iridescenceIor, 1.0f));
        uniforms.set("iridescenceThicknessRange", material.iridescenceThickness);
    }
    if (material.anisotropy > 0) {
        const float angle = material.anisotropyRotation;
        uniforms.set("anisotropyStrength", material.anisotropy);
        uniforms.set("anisotropyTurn", glm::vec2(std::cos(angle), std::sin(angle)));
    }
    if (material.diffuseTransmission > 0) {
        uniforms.set("diffuseTransmissionFactor", material.diffuseTransmission);
        uniforms.set("diffuseTransmissionColorFactor", material.diffuseTransmissionColor);
    }
}

}  // namespace lanegl::scene
