#pragma once

#include "formats/obj/images.hpp"
#include "formats/obj/mtl.hpp"

namespace lanegl::scene::obj {

// Turns Phong materials into metallic-roughness ones, and adds their images to a model.
class Converter {
public:
    Converter(Source& source, Model& model) : model(model), images(source, model) {}

    // For vertices with or without texture coordinates and colours. The definition's names must outlive the converter.
    Material convert(const Definition& definition, bool hasCoordinates, bool hasColors);

private:
    void addOpacityMap(const Definition& definition, Material& material);
    void addEmissiveMap(const Definition& definition, Material& material);
    void addNormalMap(const Definition& definition, Material& material);
    void addMetallicRoughnessMaps(const Definition& definition, Material& material);
    std::optional<TextureUse> textureOf(const Definition& definition, const std::optional<TextureMap>& map);

    Model& model;
    Images images;
};

}  // namespace lanegl::scene::obj
