// Morphing and skinning. Framing needs the posed vertices too, so they are computed once, here, and not in a shader.
#pragma once

#include <span>

#include "cli/model/limits.hpp"
#include "cli/model/model.hpp"

namespace lanegl::cli {

struct Posed {
    Primitive primitive;
    glm::dmat4 placement;
};

bool needsPosing(const Node& node, const Primitive& primitive);

// Counts the memory and the work that posing will take, before any is done.
class PosingBudget {
public:
    void spend(const Model& model, const Node& node, const Primitive& primitive);

private:
    Budget values = posingLimit;
    Budget displacements = morphingLimit;
};

// Adds the attributes that change to `buffers`, which start with the model's. `world` has each node's transform.
Posed pose(const Model& model, std::span<const glm::dmat4> world, size_t node, const Primitive& primitive,
           std::vector<Bytes>& buffers);

}  // namespace lanegl::cli
