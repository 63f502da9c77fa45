#pragma once

#include "kernels/isa.hpp"
#include "reference/scene.hpp"

namespace lanegl::test {

// Draws scenes with LaneGL.
class Player {
public:
    // If `finishesEachStep`, every step is a pass of its own.
    Player(Isa isa, int threads, bool finishesEachStep = false);

    // RGBA bytes, bottom row first.
    std::vector<uint8_t> play(const Scene& scene);

    const Isa isa;
    const std::string name;

private:
    void makeTarget(WebGLFramebuffer framebuffer, const Target& target);
    void setEnabled(GLenum capability, bool isEnabled);
    void apply(const Masks& masks);
    void applyTests(const Draw& draw);
    void take(const Clear& clear);
    void take(const Draw& draw);

    const bool finishesEachStep;
    Canvas canvas;
    Context& gl = canvas.gl;
    const WebGLFramebuffer drawn = gl.createFramebuffer(), resolved = gl.createFramebuffer();
    std::vector<WebGLProgram> programs;
    std::vector<WebGLRenderbuffer> renderbuffers;
};

}  // namespace lanegl::test
