#include "importer/scene.hpp"

namespace lanegl::scene::importer {

Import import3ds(std::string_view file) {
    aiScene& scene = readScene(file, "3ds");
    scene.mNumCameras = 0;  // assimp does not aim them at their targets
    constexpr double framesPerSecond = 30;
    for (aiAnimation* animation : animationsOf(scene)) animation->mTicksPerSecond = framesPerSecond;
    Import import = convertScene(scene);
    import.model.nodes[0].name.clear();
    setUpAxis(import.model, 2);
    return import;
}

}  // namespace lanegl::scene::importer
