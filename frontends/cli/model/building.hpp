// The pieces from which the readers of OBJ, PLY and STL make a model of one mesh.
#pragma once

#include <glm/ext/vector_uint4_sized.hpp>
#include <type_traits>

#include "cli/model/model.hpp"

namespace lanegl::cli {

// Floats are too coarse for a survey millions of units from the origin, so points are kept as offsets from the first.
struct Positions {
    glm::dvec3 origin{0};
    std::vector<glm::vec3> offsets;

    void add(glm::dvec3 point);
    size_t size() const { return offsets.size(); }

private:
    bool hasOrigin = false;
};

// A model with one empty mesh, whose node puts `origin` back.
Model modelAt(glm::dvec3 origin);

// For a surface that has no material. If its vertices or a texture paint it, it adds no colour of its own.
Material plainMaterial(bool isPainted);

// Adds points for all the vertices. Their colours are taken to hold their own light, so normals only shade bare points.
void addPointCloud(Model& model, Attributes attributes);

using VertexColor = glm::u16vec4;  // linear

// Both take sRGB from 0 to 1.
glm::vec3 linearColor(glm::vec3 srgb);
VertexColor vertexColor(glm::vec3 srgb);

// Files give real colours from 0 to 1 or from 0 to 255, and do not say which.
std::vector<VertexColor> vertexColors(std::span<const glm::vec3> srgb);

// From coordinates that start at an image's bottom left corner.
inline glm::vec2 textureCoordinates(double u, double v) { return {u, 1 - v}; }

// Zero for a vector that has no direction.
glm::vec3 directionOf(glm::dvec3 vector);

// Adds a buffer of indices, vertex colours or vectors of floats to the model.
template <class Element>
Accessor store(Model& model, std::vector<Element> elements) {
    Accessor accessor{.buffer = model.buffers.size(), .stride = sizeof(Element), .count = elements.size()};
    if constexpr (std::is_same_v<Element, uint32_t>) {
        accessor.type = GL_UNSIGNED_INT;
    } else {
        accessor.size = Element::length();
        accessor.normalized = std::is_same_v<Element, VertexColor>;
        accessor.type = accessor.normalized ? GL_UNSIGNED_SHORT : GL_FLOAT;
    }
    model.buffers.emplace_back(std::move(elements));
    return accessor;
}

}  // namespace lanegl::cli
