#include "reference/player.hpp"

#include "reference/shading.hpp"
#include "support/environment.hpp"

namespace lanegl::test {
namespace {

Canvas makeCanvas(Isa isa, int threads) {
    const ScopedVariable chosenIsa("LANEGL_ISA", isaName(isa)),
        chosenThreads("LANEGL_THREADS", std::to_string(threads));
    return {1, false};
}

}  // namespace

Player::Player(Isa isa, int threads, bool finishesEachStep)
    : isa(isa),
      name(std::string(isaName(isa)) + " on " + std::to_string(threads) + " threads" +
           (finishesEachStep ? ", a step at a time" : "")),
      finishesEachStep(finishesEachStep),
      canvas(makeCanvas(isa, threads)) {
    for (int material = 0; material < materialCount; ++material) {
        programs.push_back(canvas.useFragmentShader(fragmentShaderOf(Material(material))));
        gl.uniform1i(gl.getUniformLocation(programs.back(), "levels"), 1);
    }
    makeTextures(gl);
    gl.bindBuffer(Gl::ELEMENT_ARRAY_BUFFER, gl.createBuffer());
}

std::vector<uint8_t> Player::play(const Scene& scene) {
    for (; !renderbuffers.empty(); renderbuffers.pop_back()) gl.deleteRenderbuffer(renderbuffers.back());
    makeTarget(resolved, {scene.target.color, Gl::NONE});
    makeTarget(drawn, scene.target);
    for (const auto& step : scene.steps) {
        std::visit([&](const auto& each) { take(each); }, step);
        if (finishesEachStep) gl.finish();
    }
    if (scene.target.samples > 1) {
        gl.disable(Gl::SCISSOR_TEST);
        gl.bindFramebuffer(Gl::DRAW_FRAMEBUFFER, resolved);
        gl.blitFramebuffer(0, 0, sceneWidth, sceneHeight, 0, 0, sceneWidth, sceneHeight, Gl::COLOR_BUFFER_BIT,
                           Gl::NEAREST);
        gl.bindFramebuffer(Gl::READ_FRAMEBUFFER, resolved);
    }
    return readPixels(gl, sceneWidth, sceneHeight);
}

void Player::makeTarget(WebGLFramebuffer framebuffer, const Target& target) {
    const auto attach = [&](GLenum point, GLenum format) {
        const WebGLRenderbuffer renderbuffer = renderbuffers.emplace_back(gl.createRenderbuffer());
        gl.bindRenderbuffer(Gl::RENDERBUFFER, renderbuffer);
        gl.renderbufferStorageMultisample(Gl::RENDERBUFFER, target.samples > 1 ? target.samples : 0, format, sceneWidth,
                                          sceneHeight);
        gl.framebufferRenderbuffer(Gl::FRAMEBUFFER, point, Gl::RENDERBUFFER, renderbuffer);
    };
    gl.bindFramebuffer(Gl::FRAMEBUFFER, framebuffer);
    gl.framebufferRenderbuffer(Gl::FRAMEBUFFER, Gl::DEPTH_STENCIL_ATTACHMENT, Gl::RENDERBUFFER, nullptr);
    attach(Gl::COLOR_ATTACHMENT0, target.color);
    if (target.hasDepth())
        attach(target.hasStencil() ? Gl::DEPTH_STENCIL_ATTACHMENT : Gl::DEPTH_ATTACHMENT, target.depthStencil);
}

void Player::setEnabled(GLenum capability, bool isEnabled) {
    isEnabled ? gl.enable(capability) : gl.disable(capability);
}

void Player::apply(const Masks& masks) {
    setEnabled(Gl::SCISSOR_TEST, masks.scissor.has_value());
    if (const auto& box = masks.scissor) gl.scissor(box->x, box->y, box->width, box->height);
    gl.colorMask(masks.color[0], masks.color[1], masks.color[2], masks.color[3]);
    gl.depthMask(masks.depth);
    gl.stencilMask(masks.stencil);
}

void Player::applyTests(const Draw& draw) {
    setEnabled(Gl::DEPTH_TEST, draw.depthFunction.has_value());
    if (draw.depthFunction) gl.depthFunc(*draw.depthFunction);
    setEnabled(Gl::STENCIL_TEST, draw.stencil.has_value());
    if (!draw.stencil) return;
    for (const auto& [face, side] : {std::pair{Gl::FRONT, draw.stencil->front}, {Gl::BACK, draw.stencil->back}}) {
        gl.stencilFuncSeparate(face, side.function, draw.stencil->reference, draw.stencil->valueMask);
        gl.stencilOpSeparate(face, side.operations[0], side.operations[1], side.operations[2]);
    }
}

void Player::take(const Clear& clear) {
    apply(clear.masks);
    if (clear.color) gl.clearBufferfv(Gl::COLOR, 0, *clear.color);
    if (clear.depth) gl.clearDepth(*clear.depth);
    if (clear.stencil) gl.clearStencil(*clear.stencil);
    gl.clear((clear.depth ? Gl::DEPTH_BUFFER_BIT : 0) | (clear.stencil ? Gl::STENCIL_BUFFER_BIT : 0));
}

void Player::take(const Draw& draw) {
    apply(draw.masks);
    applyTests(draw);
    gl.viewport(draw.viewport.x, draw.viewport.y, draw.viewport.width, draw.viewport.height);
    gl.depthRange(draw.depthNear, draw.depthFar);
    setEnabled(Gl::POLYGON_OFFSET_FILL, draw.offsetFactor != 0);
    gl.polygonOffset(draw.offsetFactor, draw.offsetUnits);
    gl.frontFace(draw.frontFace);
    setEnabled(Gl::CULL_FACE, draw.culledFace != Gl::NONE);
    if (draw.culledFace != Gl::NONE) gl.cullFace(draw.culledFace);
    setEnabled(Gl::BLEND, draw.blend.has_value());
    if (draw.blend) {
        const auto& [color, alpha, constant] = *draw.blend;
        gl.blendEquationSeparate(color.equation, alpha.equation);
        gl.blendFuncSeparate(color.source, color.destination, alpha.source, alpha.destination);
        gl.blendColor(constant[0], constant[1], constant[2], constant[3]);
    }

    gl.useProgram(programs[int(draw.material)]);
    if (draw.indices.empty()) return canvas.draw(draw.mode, draw.vertices);
    canvas.upload(draw.vertices);
    gl.bufferData(Gl::ELEMENT_ARRAY_BUFFER, draw.indices, Gl::STREAM_DRAW);
    gl.drawElements(draw.mode, GLsizei(draw.indices.size()), Gl::UNSIGNED_SHORT, 0);
}

}  // namespace lanegl::test
