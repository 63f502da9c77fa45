#pragma once

#include <list>

#include "render/panorama.hpp"
#include "render/programs.hpp"

namespace lanegl::scene {

// The last few panoramas that a context has used, each blurred for every roughness into a cube map.
class Environments {
public:
    Environments(Context& gl, Programs& programs) : gl(gl), programs(programs) {}

    // To environmentUnit.
    void bind(const std::shared_ptr<const Panorama>& panorama);

private:
    struct Filtered {
        std::shared_ptr<const Panorama> panorama;
        WebGLTexture cube;
    };

    WebGLTexture filter(const Panorama& panorama);

    Context& gl;
    Programs& programs;
    std::list<Filtered> recent;  // the latest first
};

}  // namespace lanegl::scene
