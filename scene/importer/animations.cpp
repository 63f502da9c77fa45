#include "importer/animations.hpp"

#include <glm/ext/vector_float1.hpp>

#include "importer/buffers.hpp"

namespace lanegl::scene::importer {
namespace {

using enum Channel::Property;

glm::vec3 valueOf(const aiVector3D& vector) { return vectorOf(vector); }
glm::vec4 valueOf(const aiQuaternion& turn) { return {turn.x, turn.y, turn.z, turn.w}; }

Trs restPoseOf(const aiNode& node) {
    aiVector3D scale, translation;
    aiQuaternion rotation;
    node.mTransformation.Decompose(scale, rotation, translation);
    return {valueOf(translation), valueOf(rotation), valueOf(scale)};
}

// A row for each key. A key names only the targets whose curves have a point there, so the others are interpolated.
std::vector<glm::vec1> weightRows(std::span<const aiMeshMorphKey> keys, size_t columns) {
    std::vector<glm::vec1> rows(keys.size() * columns, glm::vec1(0));
    const auto weight = [&](size_t row, size_t column) -> float& { return rows[row * columns + column].x; };
    std::vector<size_t> filled(columns);  // how many rows of each column
    for (size_t row = 0; row < keys.size(); ++row) {
        for (unsigned i = 0; i < keys[row].mNumValuesAndWeights; ++i) {
            const size_t column = keys[row].mValues[i];
            if (column >= columns) continue;
            const auto now = float(keys[row].mWeights[i]);
            const size_t first = std::exchange(filled[column], row + 1);
            for (size_t between = first; between < row; ++between) {
                if (first == 0) {
                    weight(between, column) = now;
                    continue;
                }
                const double start = keys[first - 1].mTime;
                const auto progress = float((keys[between].mTime - start) / (keys[row].mTime - start));
                weight(between, column) = std::lerp(weight(first - 1, column), now, progress);
            }
            weight(row, column) = now;
        }
    }
    for (size_t column = 0; column < columns; ++column)
        for (size_t row = std::max<size_t>(filled[column], 1); row < keys.size(); ++row)
            weight(row, column) = weight(row - 1, column);
    return rows;
}

}  // namespace

imported::Take takeOf(const aiAnimation& animation, const NodeTable& nodes, Model& model) {
    const double ticksPerSecond = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 1;
    imported::Take take{.clip = {.name = animation.mName.C_Str()}};
    const auto addChannel = [&](size_t node, Channel::Property property, auto keys, const Accessor& output) {
        const auto secondsAt = [&](size_t i) { return glm::vec1(float(keys[i].mTime / ticksPerSecond)); };
        take.animation.channels.push_back(
            {.node = node, .property = property, .input = storeEach(model, keys.size(), secondsAt), .output = output});
        take.clip.seconds = std::max<double>(take.clip.seconds, secondsAt(keys.size() - 1).x);
    };
    const auto addKeys = [&](size_t node, Channel::Property property, auto keys) {
        const auto valueAt = [&](size_t i) { return valueOf(keys[i].mValue); };
        if (!keys.empty()) addChannel(node, property, keys, storeEach(model, keys.size(), valueAt));
    };
    for (const aiNodeAnim* channel : channelsOf(animation)) {
        const std::optional<size_t> node = nodes.find(channel->mNodeName);
        if (!node) continue;
        take.animation.restPoses[*node] = restPoseOf(*nodes.sources[*node]);
        addKeys(*node, Translation, std::span(channel->mPositionKeys, channel->mNumPositionKeys));
        addKeys(*node, Rotation, std::span(channel->mRotationKeys, channel->mNumRotationKeys));
        addKeys(*node, Scale, std::span(channel->mScalingKeys, channel->mNumScalingKeys));
    }
    for (const aiMeshMorphAnim* channel : morphChannelsOf(animation)) {
        const std::optional<size_t> node = nodes.find(channel->mName);
        const std::span keys(channel->mKeys, channel->mNumKeys);
        if (!node || keys.empty() || model.nodes[*node].morphWeights.empty()) continue;
        addChannel(*node, Weights, keys, store(model, weightRows(keys, model.nodes[*node].morphWeights.size())));
    }
    return take;
}

}  // namespace lanegl::scene::importer
