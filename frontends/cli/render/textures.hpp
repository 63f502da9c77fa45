#pragma once

#include <lanegl/webgl.hpp>

#include "cli/scene/scene.hpp"

namespace lanegl::cli {

// The images that a scene's parts use, in a context.
class Textures {
public:
    // Decodes them in parallel.
    Textures(Context& gl, const Scene& scene);
    Textures(const Textures&) = delete;
    Textures& operator=(const Textures&) = delete;
    ~Textures();

    // Binds each of the material's textures to the unit of its slot.
    void bind(const Material& material);

private:
    WebGLSampler samplerFor(const Sampler& settings);

    Context& gl;
    std::map<std::pair<size_t, bool>, WebGLTexture> textures;  // by image, and whether it is read as sRGB
    std::map<Sampler, WebGLSampler> samplers;
};

}  // namespace lanegl::cli
