#include "reference/shape.hpp"

namespace lanegl::test {
namespace {

using Position = std::array<double, 4>;

Position positionOf(const Vertex& vertex) {
    const auto [x, y, z, w] = vertex.position;
    return {x, y, z, w};
}

struct Spot {
    double x, y;
};

Spot inWindow(const Position& position, const Box& viewport) {
    return {viewport.x + (position[0] / position[3] + 1) / 2 * viewport.width,
            viewport.y + (position[1] / position[3] + 1) / 2 * viewport.height};
}

Plane windowDepth(const Plane& deviceDepth, const Draw& draw) {
    return (deviceDepth + 1) * ((double(draw.depthFar) - draw.depthNear) / 2) + draw.depthNear;
}

// Zero at `from`, and rising by dot(direction, step) with each step.
Plane along(Spot from, Spot direction) {
    return {direction.x, direction.y, -direction.x * from.x - direction.y * from.y};
}

void bound(Shape& shape, std::initializer_list<Spot> spots, double margin) {
    shape.columns = spots.begin()->x, shape.rows = spots.begin()->y;
    for (const Spot spot : spots)
        shape.columns = either(shape.columns, spot.x), shape.rows = either(shape.rows, spot.y);
    shape.columns = shape.columns.widened(margin), shape.rows = shape.rows.widened(margin);
}

std::optional<Shape> pointShape(const Vertex& vertex, const Draw& draw) {
    const Position position = positionOf(vertex);
    if (!(std::abs(position[2]) < position[3])) return {};
    const Spot center = inWindow(position, draw.viewport);
    const double size = vertex.pointSize;
    Shape shape;
    for (const Spot direction : {Spot{1, 0}, {-1, 0}, {0, 1}, {0, -1}})
        shape.sides.push_back({along(center, direction) + size / 2});
    bound(shape, {center}, size / 2 + 1);
    shape.vertices = {vertex, vertex, vertex};
    shape.weights[0] = {0, 0, 1 / position[3]};
    shape.depth = windowDepth({0, 0, position[2] / position[3]}, draw);
    shape.pointCoord = {along(center, {1 / size, 0}) + 0.5, along(center, {0, -1 / size}) + 0.5};
    return shape;
}

// The fractions of a line between which it is neither too near nor too far. Its sides need no clipping.
Interval visibleStretch(const Position& from, const Position& to) {
    Interval stretch = {0, 1};
    for (const int sign : {1, -1}) {
        const double start = from[3] + sign * from[2], end = to[3] + sign * to[2];
        if (start < 0 && end < 0) return {};
        if (start < 0) stretch.low = std::max(stretch.low, start / (start - end));
        if (end < 0) stretch.high = std::min(stretch.high, start / (start - end));
    }
    return stretch;
}

std::optional<Shape> lineShape(const Vertex& first, const Vertex& last, const Draw& draw, int samples) {
    const Interval stretch = visibleStretch(positionOf(first), positionOf(last));
    if (stretch.width() <= 0) return {};
    Position from, to;
    for (int i = 0; i < 4; ++i) {
        from[i] = std::lerp(double(first.position[i]), double(last.position[i]), stretch.low);
        to[i] = std::lerp(double(first.position[i]), double(last.position[i]), stretch.high);
    }
    const Spot a = inWindow(from, draw.viewport), b = inWindow(to, draw.viewport), run = {b.x - a.x, b.y - a.y};
    const double length = std::hypot(run.x, run.y);

    Shape shape;
    shape.blur *= 1 + 1 / length;  // a short line turns as its ends move
    bound(shape, {a, b}, 2);
    // A rectangle, or a band that is one pixel high or wide. The diamonds at its ends have a test of their own.
    const double width = samples > 1 ? length : std::max(std::abs(run.x), std::abs(run.y));
    const Plane across = along(a, {-run.y / width, run.x / width}), ahead = along(a, {run.x / length, run.y / length});
    const double doubt = samples > 1 ? 0 : 0.9;
    shape.sides = {{across + 0.5}, {across * -1 + 0.5}, {ahead, doubt}, {ahead * -1 + length, doubt}};

    const Plane ofTo = ahead * (1 / length / to[3]), ofFrom = (ahead * (-1 / length) + 1) * (1 / from[3]);
    shape.vertices = {first, last, last};
    shape.weights[0] = ofFrom * (1 - stretch.low) + ofTo * (1 - stretch.high);
    shape.weights[1] = ofFrom * stretch.low + ofTo * stretch.high;
    shape.depth = windowDepth(ofFrom * from[2] + ofTo * to[2], draw);
    return shape;
}

// Section 3.6.2. A unit is at least one step of the depth buffer, and LaneGL promises no more than two.
Interval polygonOffset(const Plane& depth, const Draw& draw, const Target& target) {
    const Interval slope = {std::max(std::abs(depth.perX), std::abs(depth.perY)), std::hypot(depth.perX, depth.perY)};
    return slope * draw.offsetFactor + Interval(0, 2 * depthStep(target)) * draw.offsetUnits;
}

std::optional<Shape> triangleShape(std::span<const Vertex> corners, const Draw& draw, const Target& target) {
    const std::array at = {positionOf(corners[0]), positionOf(corners[1]), positionOf(corners[2])};
    const Box& viewport = draw.viewport;
    const Spot center = inWindow({0, 0, 0, 1}, viewport);
    const Plane deviceX = along(center, {2.0 / viewport.width, 0}), deviceY = along(center, {0, 2.0 / viewport.height});

    // The weights are the rows of the inverse of the matrix whose columns are the vertices' x, y and w.
    Shape shape;
    double determinant = 0;
    for (int i = 0; i < 3; ++i) {
        const Position &p = at[(i + 1) % 3], &q = at[(i + 2) % 3];
        const double minor = p[0] * q[1] - p[1] * q[0];
        shape.weights[i] = deviceX * (p[1] * q[3] - p[3] * q[1]) + deviceY * (p[3] * q[0] - p[0] * q[3]) + minor;
        determinant += at[i][3] * minor;
    }
    if (determinant == 0) return {};

    Plane deviceDepth;
    double steepest = 0;
    for (int i = 0; i < 3; ++i) {
        shape.vertices[i] = corners[i];
        shape.weights[i] = shape.weights[i] * (1 / determinant);
        shape.sides.push_back({shape.weights[i]});
        deviceDepth = deviceDepth + shape.weights[i] * at[i][2];
        steepest = std::max(steepest, shape.weights[i].steepness() * at[i][3]);
    }
    shape.sides.insert(shape.sides.end(), {{deviceDepth + 1, 1e-6}, {deviceDepth * -1 + 1, 1e-6}});
    if (std::min({at[0][3], at[1][3], at[2][3]}) > 0)
        bound(shape, {inWindow(at[0], viewport), inWindow(at[1], viewport), inWindow(at[2], viewport)}, shape.blur);

    // The thinner it is, the more that rounding can tilt it, and in the end turn it over.
    const double tilt = 2 * shape.blur * steepest;
    shape.isFront = tilt >= 1                                          ? Verdict::Maybe
                    : (determinant > 0) == (draw.frontFace == Gl::CCW) ? Verdict::Yes
                                                                       : Verdict::No;
    shape.depth = windowDepth(deviceDepth, draw);
    shape.depthOffset = polygonOffset(shape.depth, draw, target);
    shape.depthOffset = shape.depthOffset.widened(shape.depthOffset.magnitude().high * tilt / std::max(1 - tilt, 1e-9));
    return shape;
}

}  // namespace

Verdict Shape::covers(double x, double y) const {
    Verdict all = Verdict::Yes;
    for (auto side = sides.begin(); side != sides.end() && all != Verdict::No; ++side)
        all = std::min(all, isPositive(side->inside.around(x, y, blur).widened(side->doubt)));
    return all;
}

double Shape::blurAt(double x, double y) const {
    if (isFront == Verdict::Maybe) return 1e9;
    double leverage = 0;
    for (int i = 0; i < 3; ++i) leverage += std::abs(weights[i].at(x, y) * vertices[i].position[3]);
    return blur * leverage;
}

// A ratio of planes has its extremes at the corners of a square.
Color Shape::colorAround(double x, double y, double radius) const {
    radius += blurAt(x, y);
    const Interval anything = {-1e9, 1e9};
    Color color;
    for (int corner = 0; corner < 4; ++corner) {
        std::array<double, 3> shares;
        for (int i = 0; i < 3; ++i)
            shares[i] = weights[i].at(corner & 1 ? x + radius : x - radius, corner & 2 ? y + radius : y - radius);
        const double total = shares[0] + shares[1] + shares[2];
        if (!(total > 0)) return {anything, anything, anything, anything};
        for (int channel = 0; channel < 4; ++channel) {
            double sum = 0;
            for (int i = 0; i < 3; ++i) sum += shares[i] * vertices[i].color[channel];
            const Interval value = Interval(sum / total).widened(1e-5);
            color[channel] = corner == 0 ? value : either(color[channel], value);
        }
    }
    return color;
}

std::optional<Shape> shapeOf(std::span<const Vertex> corners, const Draw& draw, const Target& target) {
    if (corners.size() == 1) return pointShape(corners[0], draw);
    if (corners.size() == 2) return lineShape(corners[0], corners[1], draw, target.samples);
    return triangleShape(corners, draw, target);
}

double depthStep(const Target& target) { return target.depthStencil == Gl::DEPTH_COMPONENT16 ? 0x1p-16 : 0x1p-23; }

}  // namespace lanegl::test
