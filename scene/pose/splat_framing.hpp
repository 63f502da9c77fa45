// A capture is framed by a sample of its splats, since it has a great many, and its edges are a haze of floaters.
#pragma once

#include "pose/scene.hpp"

namespace lanegl::scene {

// Points that stand for a primitive's splats: the sample's centres, and the outlines of the largest.
std::shared_ptr<const VertexClusters> outlineOfSplats(std::span<const SharedBytes> buffers,
                                                      const MeshPrimitive& primitive);

// Holds what a capture is of, without its floaters or its distant surroundings. Nothing if that is all there is.
std::optional<BoundingSphere> subjectOfSplats(const PosedScene& scene, const Part& part);

// The near plane that keeps a capture's surroundings from hiding its subject from a camera that is placed for the
// user. 0 for other scenes.
double nearPlaneForSplats(const PosedScene& scene, const glm::dmat4& cameraPose);

}  // namespace lanegl::scene
