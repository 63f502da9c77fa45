#pragma once

#include <set>

#include "formats/obj/converter.hpp"

namespace lanegl::scene::obj {

// The materials of an OBJ file's libraries. Only those in use load their textures.
class Materials {
public:
    // `statements` holds what follows each mtllib. `hasColors` tells whether the vertices have colours.
    Materials(Source& source, std::span<const std::string_view> statements, bool hasColors, Model& model);

    // The index in the model. Corners without texture coordinates get the material without its textures.
    size_t use(std::string_view name, bool hasCoordinates);

private:
    void addLibrary(std::string_view name);
    const Definition* find(std::string_view name);

    Source& source;
    bool hasColors;
    Model& model;
    Converter converter;
    Definitions definitions;
    std::set<std::string_view> namesTried;
    std::map<const std::byte*, std::string> libraries;  // by the address of their contents: a file has many names
    std::vector<std::string> unreadLibraries;  // a message for each, which matters once a material is not found
    std::map<std::pair<std::string_view, bool>, size_t> used;
};

}  // namespace lanegl::scene::obj
