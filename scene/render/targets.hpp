// What a view is drawn into, and how its depths are stored.
#pragma once

#include <lanegl/webgl.hpp>

#include "pose/camera_parameters.hpp"

namespace lanegl::scene {

// A framebuffer as large as the drawing buffer. Making it binds it, and once it is gone the drawing buffer is bound.
class Framebuffer {
public:
    Framebuffer(Context& gl, std::span<const GLenum> colorFormats, bool hasDepth, int samples = 0);
    Framebuffer(const Framebuffer&) = delete;
    Framebuffer& operator=(const Framebuffer&) = delete;
    ~Framebuffer();

    void bind(GLenum target) const { gl.bindFramebuffer(target, framebuffer); }

private:
    Context& gl;
    WebGLFramebuffer framebuffer;
    std::vector<WebGLRenderbuffer> attachments;
};

// From a camera's space to the depth buffer. Where the far plane is many times as distant as the near one, the usual
// mapping cannot tell far surfaces apart. Floats can, if they fall from 1 at the near plane to 0 at the far one.
class DepthMapping {
public:
    explicit DepthMapping(const ViewProjection& camera);

    bool isReversed() const { return reversed; }
    // Sets the clipping, the clear value and the test.
    void apply(Context& gl) const;
    // A recessed surface loses the depth test to any other in the same place, however the two are rounded.
    glm::mat4 projection(bool isRecessed = false) const;
    void setPolygonOffset(Context& gl, bool isRecessed) const;

private:
    glm::dmat4 usual;
    bool reversed;
};

// The drawing buffer, or for reversed depths a framebuffer like it. It is drawn into while it lives.
class ColorTarget {
public:
    ColorTarget(Context& gl, const DepthMapping& depths);

    // Makes what has been drawn so far the source of reads and copies.
    void resolve() const;
    image::Bitmap read() const;

private:
    Context& gl;
    std::optional<Framebuffer> resolved, multisampled;
};

}  // namespace lanegl::scene
