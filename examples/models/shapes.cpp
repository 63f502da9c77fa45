#include "shapes.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

namespace demo {
namespace {

constexpr double turn = 2 * std::numbers::pi;
constexpr double nudge = 1e-5;

// The natural cubic spline through some points, for t from 0 to 1. Its curvature has no jumps to show in highlights.
template <class Point>
class Spline {
public:
    explicit Spline(const std::vector<Point>& points) : points(points), bends(points.size(), Point(0)) {
        // Each Gauss-Seidel sweep more than halves the error.
        for (int sweep = 0; sweep < 40; ++sweep)
            for (size_t i = 1; i + 1 < points.size(); ++i)
                bends[i] = (points[i - 1] - 2.0 * points[i] + points[i + 1] - bends[i - 1] - bends[i + 1]) / 4.0;
    }

    int spans() const { return int(points.size()) - 1; }

    Point operator()(double t) const {
        const int span = std::clamp(int(t * spans()), 0, spans() - 1);
        const auto share = [&](int i, double weight) {
            return weight * (points[i] + (weight * weight - 1) * bends[i]);
        };
        return share(span, span + 1 - t * spans()) + share(span + 1, t * spans() - span);
    }

private:
    std::vector<Point> points;
    std::vector<Point> bends;  // a sixth of the second derivative
};

// `surface` takes an angle, and a distance from 0 to 1.
Grid sample(int around, int along, const std::function<glm::dvec3(double angle, double t)>& surface) {
    Grid grid{.columns = size_t(around) + 1};
    for (int row = 0; row <= along; ++row) {
        for (int column = 0; column <= around; ++column) {
            const double angle = turn * (column % around) / around;
            const double t = double(row) / along;
            const double inside = std::clamp(t, 10 * nudge, 1 - 10 * nudge);  // a pole has no tangent
            const glm::dvec3 down = surface(angle, inside + nudge) - surface(angle, inside - nudge);
            const glm::dvec3 right = surface(angle + nudge, inside) - surface(angle - nudge, inside);
            grid.vertices.push_back({surface(angle, t), glm::normalize(glm::cross(down, right)), {}});
        }
    }
    return grid;
}

glm::dvec3 turned(glm::dvec2 point, double angle) {
    return {point.x * std::sin(angle), point.y, point.x * std::cos(angle)};
}

// Mercator's projection: v grows by the distance covered, over the circumference there.
void mapConformally(Grid& grid) {
    for (size_t i = 0; i < grid.vertices.size(); ++i) {
        Vertex& vertex = grid.vertices[i];
        vertex.uv.x = double(i % grid.columns) / double(grid.columns - 1);
        if (i < grid.columns) continue;
        const Vertex& above = grid.vertices[i - grid.columns];
        const glm::dvec3 middle = (vertex.position + above.position) / 2.0;
        vertex.uv.y =
            above.uv.y + glm::distance(vertex.position, above.position) / (turn * std::hypot(middle.x, middle.z));
    }
}

}  // namespace

Grid lathe(const std::vector<glm::dvec2>& profile, int around, int rowsPerSpan) {
    const Spline curve(profile);
    Grid grid =
        sample(around, curve.spans() * rowsPerSpan, [&](double angle, double t) { return turned(curve(t), angle); });
    mapConformally(grid);
    return grid;
}

Grid tube(const std::vector<glm::dvec3>& path, int around, int rowsPerSpan) {
    const Spline curve(path);
    return sample(around, curve.spans() * rowsPerSpan, [&](double angle, double t) {
        const glm::dvec3 centre = curve(t);
        const glm::dvec2 heading = glm::normalize(glm::dvec2(curve(t + nudge) - curve(t - nudge)));
        const glm::dvec3 outwards(glm::dvec2(-heading.y, heading.x) * std::sin(angle), std::cos(angle));
        return glm::dvec3(centre.x, centre.y, 0) + centre.z * outwards;
    });
}

Grid ring(double radius, double height, double thickness, int around) {
    return sample(around, 6, [=](double angle, double t) {
        return turned(glm::dvec2(radius, height) + thickness * glm::dvec2(std::sin(turn * t), std::cos(turn * t)),
                      angle);
    });
}

Grid moved(Grid grid, const glm::dmat4& rigidMotion) {
    for (Vertex& vertex : grid.vertices) {
        vertex.position = rigidMotion * glm::dvec4(vertex.position, 1);
        vertex.normal = glm::dmat3(rigidMotion) * vertex.normal;
    }
    return grid;
}

}  // namespace demo
