// The depth, normal and mask passes.
#pragma once

#include <glm/vec4.hpp>
#include <lanegl/webgl.hpp>

#include "image/image.hpp"

namespace lanegl::cli {

// What lies at the very centre of each pixel. In each pass, the top row comes first, and empty pixels are all zero.
struct Surfaces {
    image::Size size;
    std::vector<glm::vec4> samples;  // a unit normal in the camera's space, and a depth in the model's units

    bool isBlank() const;
    std::vector<float> depth() const;   // from the plane of the camera
    image::Bitmap normal() const;       // from -1 at 0 to 1 at 255, and opaque
    std::vector<uint8_t> mask() const;  // 255
};

// A framebuffer of floats with one sample a pixel, as large as the drawing buffer. It is bound while it lives.
class SurfaceTarget {
public:
    explicit SurfaceTarget(Context& gl);
    SurfaceTarget(const SurfaceTarget&) = delete;
    SurfaceTarget& operator=(const SurfaceTarget&) = delete;
    ~SurfaceTarget();

    Surfaces read() const;

private:
    WebGLRenderbuffer attach(GLenum attachment, GLenum format) const;

    Context& gl;
    image::Size size;
    WebGLFramebuffer framebuffer;
    WebGLRenderbuffer values;
    WebGLRenderbuffer depths;
};

}  // namespace lanegl::cli
