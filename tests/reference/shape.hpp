// Where a primitive lies in the window, by OpenGL ES 3.0, sections 2.18 and 3.4 to 3.6. Triangles are never clipped:
// their edges come straight from homogeneous coordinates (Olano and Greer, 1997).
#pragma once

#include <cmath>
#include <span>

#include "reference/interval.hpp"
#include "reference/scene.hpp"

namespace lanegl::test {

// A linear function of window coordinates.
struct Plane {
    double perX = 0, perY = 0, atOrigin = 0;

    double at(double x, double y) const { return perX * x + perY * y + atOrigin; }
    double steepness() const { return std::abs(perX) + std::abs(perY); }
    Interval around(double x, double y, double radius) const {
        return Interval(at(x, y)).widened(radius * steepness());
    }
    Plane operator*(double factor) const { return {perX * factor, perY * factor, atOrigin * factor}; }
    Plane operator+(const Plane& other) const {
        return {perX + other.perX, perY + other.perY, atOrigin + other.atOrigin};
    }
    Plane operator+(double term) const { return {perX, perY, atOrigin + term}; }
};

struct Shape {
    struct Side {
        Plane inside;      // positive within the shape
        double doubt = 0;  // in the plane's units, beyond `blur`
    };
    std::vector<Side> sides;
    Interval columns = {-HUGE_VAL, HUGE_VAL}, rows = {-HUGE_VAL, HUGE_VAL};
    // How far, in pixels, rounding the vertices to subpixels can move a point of the shape.
    double blur = 1.5 / 256;

    std::array<Vertex, 3> vertices{};  // the last is the provoking one
    std::array<Plane, 3> weights;      // of the vertices, over w
    Plane depth;
    Interval depthOffset;
    std::array<Plane, 2> pointCoord;
    Verdict isFront = Verdict::Yes;

    Verdict covers(double x, double y) const;
    // Outside the shape, the blur grows with the distance.
    double blurAt(double x, double y) const;
    // The smooth varying, anywhere within `radius` of a place.
    Color colorAround(double x, double y, double radius) const;
};

// Empty if nothing of the primitive can be seen. Culling is left to the caller.
std::optional<Shape> shapeOf(std::span<const Vertex> corners, const Draw& draw, const Target& target);

// The spacing of the depth buffer's values, at most.
double depthStep(const Target& target);

}  // namespace lanegl::test
