// Making, binding and deleting textures and samplers.
#include "webgl/context_state.hpp"
#include "webgl/images/framebuffer.hpp"
#include "webgl/images/texture.hpp"

namespace lanegl {

WebGLTexture Context::createTexture() {
    return state->run([&](ContextState& gl) { return handleOf(gl.group->textures.create()); });
}

void Context::deleteTexture(WebGLTexture texture) {
    state->run([&](ContextState& gl) {
        const auto object = gl.group->textures.remove(texture);
        if (!object || !object->target) return;
        const size_t index = object->target->index();
        for (TextureUnit& unit : gl.images.units) {
            if (unit.textures[index] == object) unit.textures[index] = gl.images.defaultTextures[index];
        }
        detachFromBoundFramebuffers(gl, *object);
    });
}

bool Context::isTexture(WebGLTexture texture) {
    return state->run([&](ContextState& gl) { return gl.group->textures.isBound(texture); });
}

void Context::activeTexture(GLenum unit) {
    state->run([&](ContextState& gl) {
        if (unit - GL_TEXTURE0 >= maxTextureUnits)
            fail(GL_INVALID_ENUM, "unit is ", Hex{unit}, ", but must be TEXTURE0 to TEXTURE", maxTextureUnits - 1);
        gl.images.activeUnit = int(unit - GL_TEXTURE0);
    });
}

void Context::bindTexture(GLenum targetName, WebGLTexture texture) {
    state->run([&](ContextState& gl) {
        const TextureTarget& target = textureTarget(gl, targetName);
        auto object = texture ? gl.group->textures.getOrCreate(texture) : gl.images.defaultTextures[target.index()];
        if (!object->target) object->setTarget(target);
        if (object->target != &target) {
            fail(GL_INVALID_OPERATION, "target is ", Hex{targetName}, ", but the texture was first bound to ",
                 Hex{object->target->name});
        }
        gl.images.units[gl.images.activeUnit].textures[target.index()] = std::move(object);
    });
}

WebGLSampler Context::createSampler() {
    return state->run(Feature::Es3, [&](ContextState& gl) { return handleOf(gl.group->samplers.create()); });
}

void Context::deleteSampler(WebGLSampler sampler) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        const auto object = gl.group->samplers.remove(sampler);
        for (TextureUnit& unit : gl.images.units) {
            if (unit.sampler == object) unit.sampler = nullptr;
        }
    });
}

bool Context::isSampler(WebGLSampler sampler) {
    return state->run(Feature::Es3, [&](ContextState& gl) { return gl.group->samplers.find(sampler) != nullptr; });
}

void Context::bindSampler(GLuint unit, WebGLSampler sampler) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        requireBelow("unit", unit, "MAX_COMBINED_TEXTURE_IMAGE_UNITS", maxTextureUnits);
        gl.images.units[unit].sampler = gl.group->samplers.get(sampler);
    });
}

}  // namespace lanegl
