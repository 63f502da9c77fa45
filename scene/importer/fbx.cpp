// An FBX node's transform is a chain of up to seventeen parts. assimp makes a helper node of each part that is in use,
// above the node itself, and of the inverse geometric parts, below it.
#include <assimp/DefaultLogger.hpp>
#include <set>

#include "formats/strings.hpp"
#include "importer/fbx_scales.hpp"
#include "importer/scene.hpp"

namespace lanegl::scene::importer {
namespace {

constexpr std::string_view helperTag = "_$AssimpFbx$_";

struct NodeName {
    std::string_view owner;
    std::string_view part;  // empty unless it is a helper
};

NodeName parseName(const aiString& name) {
    const std::string_view text = textOf(name);
    const size_t tag = text.rfind(helperTag);
    return {text.substr(0, tag), tag == text.npos ? "" : text.substr(tag + helperTag.size())};
}

// Takes the helpers out of the tree, unless an animation moves them. A channel that names the node itself holds the
// whole chain, which its helpers would apply a second time.
class ChainFolder {
public:
    explicit ChainFolder(const aiScene& scene) : scene(scene) {
        for (const aiAnimation* animation : animationsOf(scene)) {
            for (aiNodeAnim* channel : channelsOf(*animation)) {
                const auto [owner, part] = parseName(channel->mNodeName);
                if (part.empty())
                    wholeChannels[owner].push_back(channel);
                else
                    movedByParts.insert(owner);
            }
            // These are called NODE*GEOMETRY.
            for (aiMeshMorphAnim* channel : morphChannelsOf(*animation)) {
                const std::string name = channel->mName.C_Str();
                morphChannels[name.substr(0, name.rfind('*'))].push_back(channel);
            }
        }
    }

    void foldBelow(aiNode& parent) {
        std::vector<aiNode*> children;
        for (aiNode* child : childrenOf(parent)) collect(*child, {}, children);
        parent.mNumChildren = 0;
        parent.mChildren = nullptr;
        parent.addChildren(unsigned(children.size()), children.data());
    }

private:
    struct Chain {
        aiMatrix4x4 folded;
        aiMatrix4x4 geometric;  // moves the node's mesh, but not its children or what it moves as a bone
    };

    // Adds what takes the node's place.
    void collect(aiNode& node, Chain chain, std::vector<aiNode*>& kept) {
        const auto [owner, part] = parseName(node.mName);
        if (part == "PostRotation") invertPostRotation(owner, node.mTransformation);
        if (part.empty()) {
            node.mTransformation = chain.folded * node.mTransformation;
            foldBelow(node);
            placeMeshes(node, chain.geometric);
            return kept.push_back(&node);
        }
        const bool isGeometric = part.starts_with("Geometric");
        if (!isGeometric && movedByParts.contains(owner) && node.mNumChildren == 1) {
            foldBelow(node);
            return kept.push_back(&node);
        }
        if (!isGeometric) chain.folded *= node.mTransformation;
        if (isGeometric && !part.ends_with("Inverse")) chain.geometric *= node.mTransformation;
        for (aiNode* child : childrenOf(node)) collect(*child, chain, kept);
    }

    // FBX applies the inverse of a post-rotation, as the helper does. The channels of assimp 5.2 apply it as it is.
    void invertPostRotation(std::string_view owner, const aiMatrix4x4& helper) {
        const aiQuaternion inverse{aiMatrix3x3(helper)};
        for (const aiNodeAnim* channel : std::exchange(wholeChannels[owner], {}))
            for (aiQuatKey& key : std::span(channel->mRotationKeys, channel->mNumRotationKeys))
                key.mValue = key.mValue * inverse * inverse;
    }

    void placeMeshes(aiNode& node, const aiMatrix4x4& geometric) {
        if (node.mNumMeshes == 0) return;
        aiNode* holder = &node;
        if (geometric != aiMatrix4x4()) {
            holder = new aiNode(std::string(textOf(node.mName)) + " Geometry");
            holder->mTransformation = geometric;
            std::swap(holder->mMeshes, node.mMeshes);
            std::swap(holder->mNumMeshes, node.mNumMeshes);
            node.addChildren(1, &holder);
        }
        for (aiMeshMorphAnim* channel : std::exchange(morphChannels[node.mName.C_Str()], {}))
            channel->mName = holder->mName;
        for (const unsigned mesh : meshesOf(*holder))
            for (aiBone* bone : bonesOf(*scene.mMeshes[mesh]))
                if (placedBones.insert(bone).second) bone->mOffsetMatrix *= geometric;
    }

    const aiScene& scene;
    std::set<std::string_view> movedByParts;
    std::map<std::string_view, std::vector<const aiNodeAnim*>> wholeChannels;
    std::map<std::string, std::vector<aiMeshMorphAnim*>> morphChannels;
    std::set<const aiBone*> placedBones;
};

// A take with no stated span starts at its first key, but assimp looks for that only among the keys of nodes.
void startAtZero(const aiAnimation& animation) {
    double start = std::numeric_limits<double>::infinity();
    for (const aiMeshMorphAnim* channel : morphChannelsOf(animation))
        if (channel->mNumKeys > 0) start = std::min(start, channel->mKeys[0].mTime);
    for (const aiMeshMorphAnim* channel : morphChannelsOf(animation))
        for (aiMeshMorphKey& key : std::span(channel->mKeys, channel->mNumKeys)) key.mTime -= start;
}

// Beside surfaces, curves are the controls of a rig or the paths of a modeller, which no editor renders.
void dropCurves(const aiScene& scene) {
    const std::span meshes(scene.mMeshes, scene.mNumMeshes);
    const auto isCurve = [](const aiMesh* mesh) { return mesh->mPrimitiveTypes == aiPrimitiveType_LINE; };
    if (std::ranges::all_of(meshes, isCurve)) return;
    for (aiMesh* mesh : meshes)
        if (isCurve(mesh)) mesh->mNumVertices = 0;
}

// assimp goes on without an object that it cannot make sense of, and tells only its log.
class DamageLog : public Assimp::LogStream {
public:
    // The logger owns it.
    static const DamageLog& start() {
        auto* const log = new DamageLog;
        Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0)->attachStream(log, Assimp::Logger::Err);
        return *log;
    }

    void write(const char* message) override {
        const std::string_view line = message;
        const size_t cause = std::min(line.find("FBX-DOM"), line.find("FBX-Parser"));
        if (cause == line.npos) return;
        warn(warnings, "an object that assimp cannot read is left out: " +
                           printable(line.substr(cause, line.find('\n', cause) - cause)));
    }

    std::vector<std::string> warnings;
};

aiScene& readFbx(std::string_view file) try {
    return readScene(file.starts_with("Kaydara") ? file : withoutByteOrderMark(file), "fbx");
} catch (const Error& error) {
    if (std::string_view(error.what()).find("old format version") == std::string_view::npos) throw;
    throw Error("FBX files before version 7.1, of 2011, are not read: export the model again");
}

}  // namespace

Import importFbx(std::string_view file) {
    const DamageLog& damage = DamageLog::start();
    const aiScene& scene = readFbx(file);
    ChainFolder(scene).foldBelow(*scene.mRootNode);
    for (const aiAnimation* animation : animationsOf(scene))
        if (animation->mDuration < 0) startAtZero(*animation);
    compensateScales(scene);
    dropCurves(scene);
    Import import = convertScene(scene);
    import.model.warnings = damage.warnings;
    for (ModelNode& node : import.model.nodes)
        if (const size_t tag = node.name.rfind(helperTag); tag != std::string::npos)
            node.name.replace(tag, helperTag.size(), 1, ' ');
    int32_t axis = 1, sign = 1;
    scene.mMetaData->Get("UpAxis", axis);
    scene.mMetaData->Get("UpAxisSign", sign);
    setUpAxis(import.model, axis, sign < 0);
    return import;
}

}  // namespace lanegl::scene::importer
