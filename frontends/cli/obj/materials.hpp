#pragma once

#include <set>

#include "cli/obj/images.hpp"
#include "cli/obj/mtl.hpp"

namespace lanegl::cli::obj {

// Turns the materials of an OBJ file's libraries into metallic-roughness ones. Only those in use load their textures.
class Materials {
public:
    // `statements` holds what follows each mtllib.
    Materials(Source& source, std::span<const std::string_view> statements, Model& model);

    // The index in the model. `isPainted` tells whether the vertices have colours, and is the same in every call.
    size_t use(std::string_view name, bool isPainted);

private:
    void addLibrary(std::string_view name);
    Material convert(std::string_view name, bool isPainted);
    void addColorMaps(const Definition& definition, Material& material);
    void addSurfaceMaps(const Definition& definition, Material& material);
    TextureUse textureOf(const Definition& definition, const TextureMap& map);

    Source& source;
    Model& model;
    Images images;
    Definitions definitions;
    std::set<std::string_view> namesTried;
    std::map<const std::byte*, std::string> libraries;  // by the address of their contents: a file has many names
    bool lacksLibrary = false;
    std::map<std::string_view, size_t> used;
};

}  // namespace lanegl::cli::obj
