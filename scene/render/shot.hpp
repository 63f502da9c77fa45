#pragma once

#include <lanegl/scene/options.hpp>

#include "pose/camera.hpp"

namespace lanegl::scene {

// What a picture has besides its lit surfaces.
struct Effects {
    bool shadow = false;
    bool shadowFadesAtBorder = false;  // so that the picture's edge does not cut it
    bool occlusion = false;
    bool depthShading = false;  // of points that are not lit
    bool edges = false;
    bool wireframe = false;

    bool hasLines() const { return edges || wireframe; }
};

// One picture of a scene, as large as the drawing buffer, through a pinhole.
struct Shot {
    ViewProjection camera;
    Convention convention;  // of the normals
    glm::dmat3 upright;     // turns the scene's space so that +y is up and +z is its front
    BoundingBox bounds;     // of the scene, in all the poses that it will have
    Rgba8 background;       // which the picture will be laid over, and glass shows
    int supersample;
    float pointSize;  // in its pixels
    float lineWidth;  // of edges, likewise
    float exposure;
    double environmentRotation;
    Effects effects;
};

Shot shotOf(const View& view, const ViewProjection& pinhole, double magnification, const RenderOptions& options);

}  // namespace lanegl::scene
