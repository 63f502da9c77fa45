// The ways to say where a scene is seen from. Angles are in degrees, and lengths in the scene's units.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <variant>

#include <lanegl/scene/image.hpp>

namespace lanegl::scene {

using Vector3 = std::array<double, 3>;
// By rows, so matrix[0][3] moves along x.
using Matrix4 = std::array<std::array<double, 4>, 4>;
inline constexpr Matrix4 identity{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

// A direction to look from. Without a distance or a target, the camera comes as close as it can and sees every vertex.
struct Orbit {
    double azimuth = 30;    // from the scene's front, towards the viewer's right
    double elevation = 20;  // above the horizon
    double fov = 30;        // from the top of the picture to its bottom
    bool orthographic = false;
    std::optional<double> distance{};  // from the target; by default, far enough to see all from any direction
    std::optional<Vector3> target{};   // by default, the centre of the scene's bounds
    double zoom = 1;                   // magnifies the middle of the picture
};

struct LookAt {
    Vector3 eye{};
    Vector3 target{};
    std::optional<Vector3> up{};  // by default, the scene's up axis
    double fov = 30;
    bool orthographic = false;  // it then sees as much as the field of view holds at the target
};

// A camera that a model has.
struct ModelCamera {
    std::string name = "0";  // or else its number, counted from 0
};

enum class Convention {
    OpenGL,  // +x right, +y up, and the view along -z. The top left pixel's centre is at (0.5, 0.5).
    OpenCV,  // +x right, +y down, and the view along +z. The top left pixel's centre is at (0, 0).
};

// OpenCV's coefficients, in its order. With y down and r2 = x * x + y * y, what a pinhole shows at (x, y) focal lengths
// from the principal point is seen at
//     (x, y) * (1 + k1 r2 + k2 r2^2 + k3 r2^3 + r8 r2^4) / (1 + k4 r2 + k5 r2^2 + k6 r2^3)
//         + (2 p1 x y + p2 (r2 + 2 x x), 2 p2 x y + p1 (r2 + 2 y y)).
struct Distortion {
    double k1 = 0, k2 = 0, p1 = 0, p2 = 0, k3 = 0, k4 = 0, k5 = 0, k6 = 0;
    double r8 = 0;  // which OpenCV lacks, and nerfstudio calls k4

    bool operator==(const Distortion&) const = default;
    bool isNone() const { return *this == Distortion(); }
};

// Intrinsics and a pose.
struct CalibratedCamera {
    Size size{};              // of the picture that the next four are pixels of
    double fx = 0, fy = 0;    // without perspective, pixels for each unit of the scene
    double cx = 0, cy = 0;    // from the left, and from the top
    Matrix4 pose = identity;  // from the camera's space to the scene's
    Convention convention = Convention::OpenCV;
    Distortion distortion{};
    bool orthographic = false;
    double nearest = 0;  // what lies outside these depths is cut away
    double farthest = std::numeric_limits<double>::infinity();

    // The same camera, in either convention.
    [[gnu::visibility("default")]] CalibratedCamera in(Convention other) const;
};

using Camera = std::variant<Orbit, LookAt, ModelCamera, CalibratedCamera>;

}  // namespace lanegl::scene
