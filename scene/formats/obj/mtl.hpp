// The statements of MTL files.
#pragma once

#include <glm/vec2.hpp>
#include <map>

#include "formats/text.hpp"

namespace lanegl::scene::obj {

struct TextureMap {
    std::string_view file;
    glm::vec2 offset{0};
    glm::vec2 scale{1};
    float bumpScale = 1;
    bool isClamped = false;
};

struct Definition {
    std::string_view library;                                       // the file that it is in
    std::optional<glm::vec3> ambient, diffuse, specular, emissive;  // linear
    std::optional<float> shininess, opacity, transparency, roughness, metallic;
    std::optional<TextureMap> diffuseMap, opacityMap, emissiveMap, normalMap, bumpMap, roughnessMap, metallicMap;
    std::optional<TextureMap> occlusionMap;  // which only other formats have
    std::string_view ignoredMap;             // the keyword of one, if there are any
    std::string fault;                       // the line and the cause, for the first statement that could not be read
};

using Definitions = std::map<std::string_view, Definition>;

// The materials refer to `contents` and `library`, which must outlive them. It stops at the first past materialLimit.
Definitions readLibrary(std::string_view contents, std::string_view library);

}  // namespace lanegl::scene::obj
