// Smooth surfaces, sampled into grids of vertices.
#pragma once

#include <glm/glm.hpp>
#include <vector>

namespace demo {

struct Vertex {
    glm::dvec3 position;
    glm::dvec3 normal;
    glm::dvec2 uv;
};

// Seen from outside, rows run downwards and columns to the right.
struct Grid {
    size_t columns = 0;
    std::vector<Vertex> vertices;
};

// Turns a smooth curve through points (radius, height) about the y axis. The texture is wrapped round once, and shrinks
// with the radius so that it keeps its proportions.
Grid lathe(const std::vector<glm::dvec2>& profile, int around, int rowsPerSpan);

// A pipe along a smooth curve in the xy plane, through points (x, y, radius).
Grid tube(const std::vector<glm::dvec3>& path, int around, int rowsPerSpan);

// A level ring of wire.
Grid ring(double radius, double height, double thickness, int around);

Grid moved(Grid grid, const glm::dmat4& rigidMotion);

}  // namespace demo
