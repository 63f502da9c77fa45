#include "importer/fbx_scales.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

namespace lanegl::scene::importer {
namespace {

bool isCompensated(const aiNode& node) {
    constexpr int32_t rrs = 2;
    int32_t type = 0;
    return node.mMetaData && node.mMetaData->Get("InheritType", type) && type == rrs;
}

bool isUnit(const aiVector3D& scale) { return scale.Equal(aiVector3D(1), 1e-5f); }

aiVector3D inverseOf(const aiVector3D& scale) {
    const auto inverse = [](float factor) { return factor == 0 ? 1 : 1 / factor; };
    return {inverse(scale.x), inverse(scale.y), inverse(scale.z)};
}

class Compensator {
public:
    explicit Compensator(const aiScene& scene) {
        for (aiAnimation* animation : animationsOf(scene)) {
            Take& take = takes.emplace_back(Take{animation});
            for (aiNodeAnim* channel : channelsOf(*animation)) take.channels[textOf(channel->mNodeName)] = channel;
        }
    }

    void visit(const aiNode& parent) {
        aiVector3D scale, position;
        aiQuaternion rotation;
        parent.mTransformation.Decompose(scale, rotation, position);
        for (aiNode*& child : childrenOf(parent)) {
            visit(*child);
            if (isCompensated(*child) && (!isUnit(scale) || isScaledByKeys(parent)))
                child = above(*child, parent, scale);
        }
    }

    void finish() {
        for (auto& [animation, channels, added] : takes) {
            std::ranges::copy(channelsOf(*animation), std::back_inserter(added));
            animation->mNumChannels = unsigned(added.size());
            animation->mChannels = new aiNodeAnim*[added.size()];
            std::ranges::copy(added, animation->mChannels);
        }
    }

private:
    struct Take {
        aiAnimation* animation;
        std::map<std::string_view, aiNodeAnim*> channels;
        std::vector<aiNodeAnim*> added;

        aiNodeAnim* channelOf(const aiNode& node) const {
            const auto found = channels.find(textOf(node.mName));
            return found == channels.end() ? nullptr : found->second;
        }
        std::span<const aiVectorKey> scalesOf(const aiNode& node) const {
            const aiNodeAnim* channel = channelOf(node);
            return channel ? std::span(channel->mScalingKeys, channel->mNumScalingKeys) : std::span<aiVectorKey>();
        }
    };

    bool isScaledByKeys(const aiNode& node) const {
        return std::ranges::any_of(takes, [&](const Take& take) {
            return !std::ranges::all_of(take.scalesOf(node), isUnit, &aiVectorKey::mValue);
        });
    }

    aiNode* above(aiNode& joint, const aiNode& parent, const aiVector3D& parentScale) {
        auto* const node = new aiNode(std::string(textOf(joint.mName)) + " ScaleCompensation");
        aiMatrix4x4& own = joint.mTransformation;
        const aiVector3D translation(std::exchange(own.a4, 0), std::exchange(own.b4, 0), std::exchange(own.c4, 0));
        node->mTransformation = aiMatrix4x4(inverseOf(parentScale), aiQuaternion(), translation);
        aiNode* child = &joint;
        node->addChildren(1, &child);
        for (Take& take : takes) {
            aiNodeAnim& channel = *take.added.emplace_back(new aiNodeAnim);
            channel.mNodeName = node->mName;
            if (aiNodeAnim* const moves = take.channelOf(joint)) {
                std::swap(channel.mPositionKeys, moves->mPositionKeys);
                std::swap(channel.mNumPositionKeys, moves->mNumPositionKeys);
            }
            const std::span scales = take.scalesOf(parent);
            channel.mNumScalingKeys = unsigned(scales.size());
            channel.mScalingKeys = new aiVectorKey[scales.size()];
            std::ranges::transform(scales, channel.mScalingKeys, [](const aiVectorKey& key) {
                return aiVectorKey(key.mTime, inverseOf(key.mValue));
            });
        }
        return node;
    }

    std::vector<Take> takes;
};

}  // namespace

void compensateScales(const aiScene& scene) {
    Compensator compensator(scene);
    compensator.visit(*scene.mRootNode);
    compensator.finish();
}

}  // namespace lanegl::scene::importer
