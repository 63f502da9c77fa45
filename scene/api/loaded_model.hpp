#pragma once

#include <lanegl/scene.hpp>

#include "formats/source.hpp"
#include "pose/bounding_box.hpp"
#include "pose/reshaping.hpp"
#include "pose/scene.hpp"

namespace lanegl::scene {

// One of a scene's models, with the changes that have been made to it. Its last node carries the whole of it.
class LoadedModel {
public:
    LoadedModel(std::unique_ptr<Source> from, std::string rootName, NodeId firstNode);
    LoadedModel(Model given, std::string rootName, NodeId firstNode);

    NodeId root() const { return firstNode + NodeId(model.nodes.size()) - 1; }
    bool has(NodeId node) const { return node >= firstNode && node <= root(); }
    const Model& contents() const { return model; }
    bool hasMeshesAndAnimations() const;
    void listNodes(std::vector<Node>& nodes) const;

    // These take nodes that it has.
    const glm::dmat4& transform(NodeId node) const { return model.nodes[node - firstNode].transform; }
    void setTransform(NodeId node, const glm::dmat4& transform);
    void setVisible(NodeId node, bool isVisible);
    std::vector<float> vertices(NodeId node);
    void setVertices(NodeId node, std::span<const float> positions, std::span<const float> normals);

    // Does what may fail of setting the time.
    void loadAnimation();
    void setTime(double seconds);

    const std::shared_ptr<const PosedScene>& posed();
    // Of what posed() gave last.
    const BoundingBox& bounds() const { return box; }

private:
    void readUnseen();
    size_t meshOf(NodeId node);

    std::string name;
    NodeId firstNode;
    Model model;
    std::unique_ptr<Source> source;  // while the model lacks what the first pose had no need of
    std::map<NodeId, Reshaped> reshaped;
    Surveys surveys;
    std::shared_ptr<const PosedScene> pose;  // null after a change
    BoundingBox box;
};

}  // namespace lanegl::scene
