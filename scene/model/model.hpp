// A model in memory, whatever file it came from. Its shape and its conventions are glTF's, and its vertex data stays
// as the file stored it. Members of type size_t that name another part are indices into the Model's lists.
#pragma once

#ifndef GL_GLES_PROTOTYPES
#define GL_GLES_PROTOTYPES 0
#endif
#include <GLES3/gl3.h>

#include <array>
#include <filesystem>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <lanegl/scene/image.hpp>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/shared_bytes.hpp"

namespace lanegl::scene {

// The arguments of vertexAttribPointer, and a count.
struct Accessor {
    size_t buffer = 0;
    int size = 1;
    GLenum type = GL_FLOAT;
    bool normalized = false;
    size_t stride = 0;  // the true distance between elements, never 0 for "tight"
    size_t offset = 0;
    size_t count = 0;
};

// By glTF's names: POSITION, NORMAL, TANGENT, COLOR_0, TEXCOORD_n, JOINTS_n and WEIGHTS_n are drawn.
using AttributeMap = std::map<std::string, Accessor, std::less<>>;

struct Splats;

struct MeshPrimitive {
    GLenum mode = GL_TRIANGLES;
    AttributeMap attributes;  // has a POSITION
    std::optional<Accessor> indices;
    std::optional<size_t> material;
    std::vector<AttributeMap> morphTargets;
    std::shared_ptr<const Splats> splats;  // if its points are the centres of Gaussians

    bool hasFaces() const { return mode >= GL_TRIANGLES; }
    size_t vertexCount() const { return attributes.at("POSITION").count; }
    size_t elementCount() const { return indices ? indices->count : vertexCount(); }
};

struct Mesh {
    std::string name;  // as messages call it
    std::vector<MeshPrimitive> primitives;
};

struct ModelImage {
    std::string name;  // as messages call it
    SharedBytes file;
    std::optional<Size> bitmapSize;  // if the bytes are no file, but pixels that lie as a Bitmap's do
};

struct SamplerSettings {
    GLenum magFilter = GL_LINEAR;
    GLenum minFilter = GL_LINEAR_MIPMAP_LINEAR;
    GLenum wrapS = GL_REPEAT;
    GLenum wrapT = GL_REPEAT;

    auto operator<=>(const SamplerSettings&) const = default;
};

// Coordinates start at the image's top left corner.
struct TextureUse {
    size_t image = 0;
    SamplerSettings sampler;
    size_t texCoord = 0;  // the n of TEXCOORD_n
    glm::mat3 transform{1};

    bool operator==(const TextureUse&) const = default;
};

enum TextureSlot {
    BaseColorSlot,
    MetallicRoughnessSlot,
    NormalSlot,
    OcclusionSlot,
    EmissiveSlot,
    SpecularSlot,
    SpecularColorSlot,
    GlossinessSlot,  // its alpha multiplies 1 - roughness
    ClearcoatSlot,
    ClearcoatRoughnessSlot,
    ClearcoatNormalSlot,
    SheenColorSlot,
    SheenRoughnessSlot,
    TransmissionSlot,
    ThicknessSlot,
    IridescenceSlot,
    IridescenceThicknessSlot,
    AnisotropySlot,
    DiffuseTransmissionSlot,
    DiffuseTransmissionColorSlot,
    TextureSlotCount
};

enum class AlphaMode { Opaque, Mask, Blend };

// Colours are linear.
struct Material {
    std::string name;
    glm::vec4 baseColor{1};
    glm::vec3 emissive{0};
    float metallic = 1;
    float roughness = 1;
    float normalScale = 1;
    float occlusionStrength = 1;
    float alphaCutoff = 0.5f;
    AlphaMode alphaMode = AlphaMode::Opaque;
    bool doubleSided = false;
    bool unlit = false;
    std::array<std::optional<TextureUse>, TextureSlotCount> textures;

    // As in the KHR_materials extensions. A layer whose first value is zero is absent.
    float ior = 1.5f;  // 0 stands for infinity
    float specular = 1;
    glm::vec3 specularColor{1};
    float clearcoat = 0;
    float clearcoatRoughness = 0;
    float clearcoatNormalScale = 1;
    glm::vec3 sheenColor{0};
    float sheenRoughness = 0;
    float transmission = 0;
    float thickness = 0;      // in the mesh's space
    glm::vec3 absorption{0};  // inside the volume, light falls by e to this power for each unit of the model's space
    float dispersion = 0;     // 20 over the Abbe number
    float iridescence = 0;
    float iridescenceIor = 1.3f;
    glm::vec2 iridescenceThickness{100, 400};  // the least and the most, in nanometres
    float anisotropy = 0;
    float anisotropyRotation = 0;  // in radians, from the tangent towards the bitangent
    float diffuseTransmission = 0;
    glm::vec3 diffuseTransmissionColor{1};
};

// As in KHR_lights_punctual. In its node's space, it is at the origin and shines along -z.
struct Light {
    enum class Type { Directional, Point, Spot };

    Type type = Type::Point;
    glm::vec3 intensity{1};  // in lux if it is directional, and otherwise in candela
    double range = std::numeric_limits<double>::infinity();
    double innerCone = 0;  // in radians from the axis
    double outerCone = 0;
};

struct Skin {
    std::vector<size_t> joints;                  // nodes
    std::vector<glm::mat4> inverseBindMatrices;  // one for each joint
};

// A camera of the model's own. In its node's space, it looks along -z with +y up.
struct ModelLens {
    std::string name;
    bool orthographic = false;
    double halfHeight = 1;  // of what it sees: at any distance if it is orthographic, and otherwise at a distance of 1
    std::optional<double> aspect;  // its width over its height, if the model says
    double nearest = 0;
    double farthest = std::numeric_limits<double>::infinity();
};

struct ModelNode {
    std::string name;
    glm::dmat4 transform{1};  // into the parent's space
    std::vector<size_t> children;
    std::optional<size_t> mesh;
    std::optional<size_t> skin;
    std::optional<ModelLens> intrinsics;
    std::optional<Light> light;
    std::vector<glm::dmat4> instances;  // copies of the mesh, in the node's space; if there are none, it is drawn once
    std::vector<float> morphWeights;    // targets past the end have weight 0
    bool isVisible = true;              // if not, neither are the meshes and lights below it
};

struct Trs {
    glm::dvec3 translation{0};
    glm::dvec4 rotation{0, 0, 0, 1};
    glm::dvec3 scale{1};

    glm::dmat4 matrix() const;
};

enum class Interpolation { Linear, Step, CubicSpline };

// One property of one node, over time.
struct Channel {
    enum class Property { Translation, Rotation, Scale, Weights, Visibility };

    size_t node = 0;
    Property property = Property::Translation;
    Interpolation interpolation = Interpolation::Linear;
    Accessor input;  // the time of each keyframe
    Accessor output;

    // The output has a row for each keyframe, or three for a spline: the tangent in, the value and the tangent out.
    size_t rows() const { return input.count * (interpolation == Interpolation::CubicSpline ? 3 : 1); }
    size_t columns() const { return output.count / rows(); }
};

struct Animation {
    std::vector<Channel> channels;
    std::map<size_t, Trs> restPoses;  // of the nodes that they move
};

// One of the animations that a file has.
struct Clip {
    std::string name;
    double seconds = 0;  // the time of its last keyframe
};

struct Model {
    std::vector<SharedBytes> buffers;
    std::vector<Mesh> meshes;
    std::vector<ModelImage> images;
    std::vector<Material> materials;
    std::vector<Skin> skins;
    std::vector<ModelNode> nodes;
    std::vector<size_t> roots;                 // the nodes of the scene to draw
    Animation animation;                       // empty unless it was asked for
    std::vector<Clip> clips;                   // all that the file has
    std::vector<std::string> variants;         // their names
    std::vector<std::string> warnings;         // what the file asks for and the picture will lack
    std::vector<std::string> missing;          // a message for each file that the picture needs and will lack
    std::vector<std::filesystem::path> files;  // that the model depends on, besides its own
    bool isZUp = false;                        // by the custom of its format; otherwise y is up
    bool hasHierarchy = false;                 // if not, its one node only says where the vertices are measured from
    bool hasUnreadNodes = false;               // hidden ones, which lack their meshes and lights
};

}  // namespace lanegl::scene
