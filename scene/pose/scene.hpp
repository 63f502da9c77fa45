// What there is to draw: a model's primitives, posed and placed.
#pragma once

#include <functional>
#include <glm/geometric.hpp>
#include <lanegl/scene/options.hpp>

#include "pose/clusters.hpp"

namespace lanegl::scene {

struct BoundingSphere {
    glm::dvec3 centre{0};
    double radius = 0;

    bool excludes(glm::dvec3 point) const { return glm::dot(point - centre, point - centre) > radius * radius; }
};

// What a look at every vertex of a primitive finds.
struct Survey {
    std::shared_ptr<const VertexClusters> clusters;  // for splats, of the points that they are framed by
    bool hasBrokenNormals = false;                   // some are zero or not finite
};
// Of a model's primitives that need no posing, so that moving a node does not cost a look at its vertices.
using Surveys = std::map<const MeshPrimitive*, Survey>;

struct Part {
    MeshPrimitive primitive;
    Material material;                   // uses only texture coordinates that the primitive has
    std::vector<glm::dmat4> placements;  // into the scene's space, one for each copy
    std::vector<NodeId> nodes;           // likewise
    Survey survey;
    std::optional<BoundingSphere> cloud;  // if it has stray points, they are those outside this
};

struct PlacedCamera {
    ModelLens intrinsics;
    glm::dmat4 placement;  // into the model's space; it may hold a scale
};

inline constexpr size_t maxLights = 64;

struct PlacedLight {
    Light light;
    glm::dmat4 placement;
};

struct PosedScene {
    std::vector<SharedBytes> buffers;  // the model's, then those of posed vertices
    std::vector<ModelImage> images;
    std::vector<Part> parts;
    std::vector<std::string> warnings;  // the model's too
    std::vector<std::string> missing;   // a message for each file that the picture needs and will lack
    std::vector<PlacedCamera> cameras;  // in the order of their nodes
    std::vector<PlacedLight> lights;
    std::vector<std::filesystem::path> files;
    bool isZUp = false;
};

// Throws if there is nothing to draw.
PosedScene buildScene(const Model& model);
// The result may have no parts. The model's first node has the id `firstNode`.
PosedScene poseModel(const Model& model, NodeId firstNode, Surveys& surveys);
void requireParts(const PosedScene& scene);
// As the format of its model has it.
UpAxis customaryUp(const PosedScene& scene);

// Puts the parts, cameras and lights of another model into the scene.
void append(PosedScene& scene, const PosedScene& more);

using PositionVisitor = std::function<void(std::span<const glm::vec4> positions)>;

// Of the vertices that the part draws, before it is placed, some at a time.
void visitDrawnPositions(const Part& part, const PositionVisitor& visit);

// False only if every vertex that the part draws has an alpha of 1.
bool hasTranslucentVertices(const PosedScene& scene, const Part& part);

// Tells a buffer or an image from all others that are alive, from one pose of a scene to the next.
using BytesKey = std::pair<const std::byte*, size_t>;
inline BytesKey keyOf(const SharedBytes& bytes) { return {bytes.data(), bytes.size()}; }

inline std::string texCoordName(size_t set) { return "TEXCOORD_" + std::to_string(set); }

}  // namespace lanegl::scene
