#include "cli/model/building.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace lanegl::cli {
namespace {

double decodeSrgb(double value) {
    value = value > 0 ? std::min(value, 1.0) : 0;
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

}  // namespace

void Positions::add(glm::dvec3 point) {
    if (!hasOrigin && std::isfinite(point.x + point.y + point.z)) {
        origin = point;
        hasOrigin = true;
    }
    offsets.emplace_back(point - origin);
}

Model modelAt(glm::dvec3 origin) {
    Model model{.meshes = {{.name = "the mesh"}}, .nodes = {{.mesh = 0}}, .roots = {0}};
    model.nodes[0].transform[3] = glm::dvec4(origin, 1);
    return model;
}

Material plainMaterial(bool isPainted) {
    Material material;
    material.baseColor = glm::vec4(glm::vec3(isPainted ? 1 : 0.6f), 1);
    material.metallic = 0;
    material.roughness = isPainted ? 0.8f : 0.5f;
    material.doubleSided = true;  // these formats make no promise about winding
    return material;
}

void addPointCloud(Model& model, Attributes attributes) {
    const bool isPainted = attributes.contains("COLOR_0");
    if (isPainted) attributes.erase("NORMAL");
    model.meshes[0].primitives.push_back(
        {.mode = GL_POINTS, .attributes = std::move(attributes), .material = model.materials.size()});
    model.materials.push_back(plainMaterial(isPainted));
}

glm::vec3 linearColor(glm::vec3 srgb) { return {decodeSrgb(srgb.r), decodeSrgb(srgb.g), decodeSrgb(srgb.b)}; }

VertexColor vertexColor(glm::vec3 srgb) {
    constexpr uint16_t full = 0xFFFF;
    static const auto table = [] {
        std::array<uint16_t, 256> linear{};
        for (size_t i = 0; i < linear.size(); ++i) linear[i] = uint16_t(std::lround(decodeSrgb(i / 255.0) * full));
        return linear;
    }();
    const auto lookUp = [](float value) { return table[value > 0 ? std::lrint(std::min(value, 1.0f) * 255) : 0]; };
    return {lookUp(srgb.r), lookUp(srgb.g), lookUp(srgb.b), full};
}

std::vector<VertexColor> vertexColors(std::span<const glm::vec3> srgb) {
    const bool areBytes = std::ranges::any_of(srgb, [](glm::vec3 c) { return std::max({c.r, c.g, c.b}) >= 2; });
    std::vector<VertexColor> colors(srgb.size());
    std::ranges::transform(srgb, colors.begin(), [&](glm::vec3 c) { return vertexColor(areBytes ? c / 255.0f : c); });
    return colors;
}

glm::vec3 directionOf(glm::dvec3 vector) {
    const double length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? glm::vec3(vector / length) : glm::vec3(0);
}

}  // namespace lanegl::cli
