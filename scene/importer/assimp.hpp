// assimp's scenes. They are never freed: the process is about to end, and that is quicker.
#pragma once

#include <assimp/scene.h>

#include <glm/gtc/type_ptr.hpp>
#include <span>
#include <string_view>

namespace lanegl::scene::importer {

// Reads the file with the one loader that has this suffix, such as "fbx".
aiScene& readScene(std::string_view file, const char* suffix);

// Whether Blender wrote it, whose materials have linear colours.
bool isFromBlender(const aiScene& scene);

inline std::string_view textOf(const aiString& text) { return text.C_Str(); }
inline glm::vec3 vectorOf(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }
inline glm::mat4 matrixOf(const aiMatrix4x4& rows) { return glm::transpose(glm::make_mat4(&rows.a1)); }

inline std::span<aiNode*> childrenOf(const aiNode& node) { return {node.mChildren, node.mNumChildren}; }
inline std::span<unsigned> meshesOf(const aiNode& node) { return {node.mMeshes, node.mNumMeshes}; }
inline std::span<aiBone*> bonesOf(const aiMesh& mesh) { return {mesh.mBones, mesh.mNumBones}; }
inline std::span<aiAnimation*> animationsOf(const aiScene& scene) { return {scene.mAnimations, scene.mNumAnimations}; }
inline std::span<aiNodeAnim*> channelsOf(const aiAnimation& animation) {
    return {animation.mChannels, animation.mNumChannels};
}
inline std::span<aiMeshMorphAnim*> morphChannelsOf(const aiAnimation& animation) {
    return {animation.mMorphMeshChannels, animation.mNumMorphMeshChannels};
}

}  // namespace lanegl::scene::importer
