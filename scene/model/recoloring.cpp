#include "model/recoloring.hpp"

#include "model/building.hpp"
#include "model/error.hpp"
#include "model/splats.hpp"

namespace lanegl::scene {

void setBaseColor(Material& material, Rgba8 color) {
    material.baseColor = {linearColor(glm::vec3(color[0], color[1], color[2]) / 255.0f), color[3] / 255.0f};
    if (color[3] < 255) material.alphaMode = AlphaMode::Blend;
}

void recolor(Model& model, Rgba8 color) {
    const std::vector<Material> own = std::exchange(model.materials, {plainMaterial(false)});
    setBaseColor(model.materials[0], color);
    for (Mesh& mesh : model.meshes) {
        for (MeshPrimitive& primitive : mesh.primitives) {
            if (!primitive.splats) {
                primitive.material = 0;
                primitive.attributes.erase("COLOR_0");
                continue;
            }
            warn(model.warnings, splatStyleWarning);
            if (!primitive.material) continue;
            model.materials.push_back(own[std::exchange(*primitive.material, model.materials.size())]);
            model.materials.back().textures = {};
        }
    }
    model.images.clear();
    model.missing.clear();  // only materials can be drawn without their files
}

}  // namespace lanegl::scene
