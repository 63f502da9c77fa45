#pragma once

#include "importer/assimp.hpp"
#include "importer/formats.hpp"

namespace lanegl::scene::importer {

// One for each of the scene's materials and then a plain one, with the embedded images that they name.
void addFinishes(const aiScene& scene, Import& import);

// Which of a mesh's sets of texture coordinates the finish's maps use.
unsigned coordinateSetOf(const aiMaterial& material);

// Calls visit(map) for each that has a file.
template <class Visit>
void forEachMap(imported::Finish& finish, const Visit& visit) {
    for (imported::Map* map : {&finish.diffuseMap, &finish.opacityMap, &finish.emissiveMap, &finish.normalMap,
                               &finish.bumpMap, &finish.roughnessMap, &finish.metallicMap, &finish.occlusionMap})
        if (!map->file.empty()) visit(*map);
}

}  // namespace lanegl::scene::importer
