// Draws models to arrays, in this process. docs/scene.md is the manual.
//
//     lanegl::scene::Scene scene("chair.glb");
//     scene.render({.size = {{256, 256}}, .camera = lanegl::scene::Orbit{.azimuth = 30}}).save("chair.png");
//
// A wrong argument throws std::invalid_argument, and a file or a picture that fails throws std::runtime_error. Both
// name the cause, and leave the scene as it was. Any thread may use a scene, one at a time.
#pragma once

#include <lanegl/scene/animated_webp.hpp>
#include <lanegl/scene/info.hpp>
#include <lanegl/scene/options.hpp>

namespace lanegl::scene {

struct Node {
    NodeId id = 0;
    NodeId parent = 0;  // 0 for the node that carries a whole model
    std::string name;
    bool hasMesh = false;
};

struct Bounds {
    Vector3 min{}, max{};
};

struct SurfacePoint {
    Vector3 position{};
    Vector3 normal{};  // zero on points and lines
};

class [[gnu::visibility("default")]] Scene {
public:
    Scene();
    explicit Scene(const std::filesystem::path& path, const LoadOptions& options = {});
    Scene(Scene&& other) noexcept;
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();

    // Each returns the node that carries the whole model, whose transform starts as the identity.
    NodeId add(const std::filesystem::path& path, const LoadOptions& options = {});
    NodeId add(const ModelBytes& file, const LoadOptions& options = {});
    NodeId add(const MeshArrays& mesh);
    // Takes a node that add() returned. Other nodes keep their ids.
    void remove(NodeId model);

    SceneInfo info() const;

    std::vector<Node> nodes() const;
    // The first node of that name.
    NodeId find(std::string_view name) const;

    // From a node's space into its parent's.
    Matrix4 transform(NodeId node) const;
    void setTransform(NodeId node, const Matrix4& transform);
    // A hidden node hides those below it.
    void setVisible(NodeId node, bool isVisible);

    // The x, y and z of each vertex of a node's mesh, in the node's space, before it is skinned or morphed.
    std::vector<float> vertices(NodeId node) const;
    // Takes as many as vertices() gives. Without normals, a mesh that had some gets smooth ones.
    void setVertices(NodeId node, std::span<const float> positions, std::span<const float> normals = {});

    // Poses each model as its animation does then. That overrides the transforms of the nodes that it moves.
    void setTime(double seconds);
    // Of the longest animation that setTime() plays, in seconds; 0 if there is none.
    double duration() const;
    // From now on, the bounds, the ground and the cameras that frame the scene take in the poses at all these times, so
    // they hold still while it plays. It is left at the first. No times, or adding or removing a model, ends that.
    void holdFraming(std::span<const double> times);

    // By default, as is the custom of the first model's format. The front is +z, but -z where -y is up,
    // -y where z is, and +y where -z is.
    UpAxis upAxis() const;
    void setUpAxis(UpAxis axis);

    // Of the vertices that are drawn.
    Bounds bounds() const;
    // Up to `count` points, spread over faces by their area, or picked from points and lines.
    std::vector<SurfacePoint> samplePoints(std::size_t count) const;

    // Cameras at one distance from the centre of the bounds, each of which sees every vertex. The first ones go once
    // around the up axis from `start`. The others are spread evenly over a sphere, and take only the lens from `lens`.
    std::vector<CalibratedCamera> turntable(int count, Size size = defaultSize, const Orbit& start = {}) const;
    std::vector<CalibratedCamera> sphereOfViews(int count, Size size = defaultSize, const Orbit& lens = {},
                                                std::uint64_t seed = 0) const;

    // Shaders, vertices and textures are made ready when a frame first needs them, and stay so.
    Frame render(const RenderOptions& options = {});

    // What the files ask for and the pictures lack.
    std::vector<std::string> warnings() const;
    // A message for each texture or material library that is missing, or that a frame found unreadable.
    std::vector<std::string> missing() const;
    // Those that the models name, whether or not they could be read.
    std::vector<std::filesystem::path> namedFiles() const;

private:
    struct [[gnu::visibility("hidden")]] State;
    std::unique_ptr<State> state;
};

}  // namespace lanegl::scene
