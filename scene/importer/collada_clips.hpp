// assimp 5.2 passes over Collada's clips, and makes a take of each <animation>, though they are meant to play together.
#pragma once

#include "importer/assimp.hpp"
#include "importer/xml.hpp"

namespace lanegl::scene::importer {

struct ColladaClip {
    std::string name;
    double start = 0;  // in seconds, as is the end
    double end = 0;    // 0 if it is not stated
};

// Leaves one <animation> for each clip, which is named by its place in the result. A file without clips has one in all.
std::vector<ColladaClip> gatherClips(pugi::xml_node root);

// Gives the scene's animations the names of their clips, and only their keys, timed from their starts.
void applyClips(std::span<const ColladaClip> clips, const aiScene& scene);

}  // namespace lanegl::scene::importer
