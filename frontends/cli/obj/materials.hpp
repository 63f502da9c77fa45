#pragma once

#include <set>

#include "cli/obj/images.hpp"
#include "cli/obj/mtl.hpp"

namespace lanegl::cli::obj {

// Turns the materials of an OBJ file's libraries into metallic-roughness ones. Only those in use load their textures.
class Materials {
public:
    // `libraries` holds what follows each mtllib.
    Materials(Source& source, std::span<const std::string_view> libraries, Model& model);

    // The index in the model. `isPainted` tells whether the vertices have colours, and is the same in every call.
    size_t use(std::string_view name, bool isPainted);

private:
    void addLibrary(std::string_view name);
    Material convert(std::string_view name, bool isPainted);
    void addColorMaps(const Definition& definition, Material& material);
    void addSurfaceMaps(const Definition& definition, Material& material);
    TextureUse textureOf(const Definition& definition, const TextureMap& map);
    void warn(const std::string& warning);

    Source& source;
    Model& model;
    Images images;
    Definitions definitions;
    std::set<std::string_view> namesTried;
    bool lacksLibrary = false;
    std::map<std::string_view, size_t> used;
    std::set<std::string> warnings;
};

}  // namespace lanegl::cli::obj
