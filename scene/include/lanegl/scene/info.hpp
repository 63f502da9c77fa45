// What a scene holds. A name is empty where the file gives none.
#pragma once

#include <string>
#include <vector>

#include <lanegl/scene/image.hpp>

namespace lanegl::scene {

struct TextureInfo {
    std::string name;  // as messages call it
    Size size;         // zero if the image cannot be read
};

struct AnimationInfo {
    std::string name;
    double seconds = 0;  // the time of its last keyframe
};

struct CameraInfo {
    std::string name;
    bool orthographic = false;
};

struct SceneInfo {
    // Of what is drawn, so a mesh counts once for each of its copies.
    std::size_t triangles = 0, lines = 0, points = 0, splats = 0, vertices = 0;

    std::vector<std::string> materials;  // those that are in use
    std::vector<TextureInfo> textures;   // likewise

    // A place in one of these lists is the number that chooses the item, if the scene has one model.
    std::vector<AnimationInfo> animations;
    std::vector<CameraInfo> cameras;
    std::vector<std::string> variants;
};

}  // namespace lanegl::scene
