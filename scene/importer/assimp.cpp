#include "importer/assimp.hpp"

#include <assimp/commonMetaData.h>
#include <assimp/config.h>

#include <assimp/Importer.hpp>

#include "formats/imported/message.hpp"

namespace lanegl::scene::importer {

aiScene& readScene(std::string_view file, const char* suffix) {
    static Assimp::Importer& importer = *new Assimp::Importer;
    // Left to itself, assimp would try every format that it knows.
    const Assimp::BaseImporter* const wanted = importer.GetImporter(suffix);
    for (size_t i = importer.GetImporterCount(); i-- > 0;)
        if (importer.GetImporter(i) != wanted) importer.UnregisterLoader(importer.GetImporter(i));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
    if (!importer.ReadFileFromMemory(file.data(), file.size(), 0, suffix))
        throw Error("{}: {}", imported::unreadable, importer.GetErrorString());
    aiScene& scene = *importer.GetOrphanedScene();
    if (!scene.mRootNode) throw Error("the file has no scene");
    return scene;
}

bool isFromBlender(const aiScene& scene) {
    aiString program;
    return scene.mMetaData && scene.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, program) &&
           textOf(program).starts_with("Blender");
}

}  // namespace lanegl::scene::importer
