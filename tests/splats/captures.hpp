// Gaussians, and what the paper's formulas say that a camera sees of them.
#pragma once

#include <glm/gtc/quaternion.hpp>

#include "scene/shapes.hpp"

namespace lanegl::scene::test {

inline constexpr double constantHarmonic = 0.28209479177387814;

struct Gaussian {
    glm::dvec3 centre{0};
    glm::dvec3 scale{0.5};
    glm::dquat rotation{1, 0, 0, 0};
    double opacity = 0.8;
    glm::dvec3 color{1};
    std::vector<glm::dvec3> harmonics{};  // from degree 1 up
};
using Capture = std::vector<Gaussian>;

// Of all shapes and sizes, within 2 of the origin along each axis.
Capture randomCapture(size_t count, int degree, unsigned seed = 1);

// The properties of a PLY file's vertices.
using Properties = std::vector<std::pair<std::string, std::vector<double>>>;
Properties propertiesOf(const Capture& capture);
enum class PlyStyle { Floats, BigEndianDoubles, Text };
std::string plyOf(const Properties& properties, PlyStyle style = PlyStyle::Floats);

NodeId addFile(Scene& scene, std::string_view file, const std::string& format);
Scene sceneOf(std::string_view file, const std::string& format);
inline Scene sceneOf(const Capture& capture) { return sceneOf(plyOf(propertiesOf(capture)), "ply"); }

struct Viewing {
    CalibratedCamera camera = frontCamera;  // in OpenGL's convention
    glm::dmat4 placement{1};
    bool isAntialiased = false;
};

// Blends every Gaussian at every pixel, in doubles.
class Oracle {
public:
    struct Pixel {
        glm::dvec3 color{0};  // multiplied by the alpha
        double alpha = 0;
        double depth = 0;  // at which the alpha reaches a half
    };

    Oracle(const Capture& capture, const Viewing& viewing);
    Pixel at(glm::dvec2 place) const;

private:
    struct Footprint {
        glm::dvec2 centre;
        glm::dmat2 conic;
        glm::dvec3 color;
        double opacity, depth;
        size_t number;  // of those at one depth, the first is in front
    };
    std::vector<Footprint> footprints;
};

// Checks the scene's picture over black against the oracle's.
void checkPicture(Scene& scene, const Capture& capture, const Viewing& viewing = {});

}  // namespace lanegl::scene::test
