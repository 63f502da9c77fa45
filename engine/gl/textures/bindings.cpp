// Making, binding and deleting textures and samplers.
#include "gl/context/context_state.hpp"
#include "gl/context/object_to_bind.hpp"
#include "gl/framebuffers/framebuffer.hpp"
#include "gl/textures/calls.hpp"
#include "gl/textures/texture.hpp"

namespace lanegl::core {

TextureHandle createTexture(ContextState& gl) { return handleOf(gl.group->textures.create()); }

void deleteTexture(ContextState& gl, TextureHandle texture) {
    gl.noteObjectChange();
    const auto object = gl.group->textures.remove(texture);
    if (!object || !object->target) return;
    const size_t index = object->target->index();
    for (TextureUnit& unit : gl.images.units) {
        if (unit.textures[index] == object) unit.textures[index] = gl.images.defaultTextures[index];
    }
    detachFromBoundFramebuffers(gl, *object);
}

bool isTexture(ContextState& gl, TextureHandle texture) { return gl.group->textures.isBound(texture); }

void activeTexture(ContextState& gl, GLenum unit) {
    if (unit - GL_TEXTURE0 >= maxTextureUnits)
        fail(GL_INVALID_ENUM, "unit is ", Hex{unit}, ", but must be TEXTURE0 to TEXTURE", maxTextureUnits - 1);
    gl.images.activeUnit = int(unit - GL_TEXTURE0);
}

void bindTexture(ContextState& gl, GLenum targetName, TextureHandle texture) {
    gl.packet.invalidateTextures();
    const TextureTarget& target = textureTarget(gl, targetName);
    auto object = texture ? objectToBind(gl, gl.group->textures, texture) : gl.images.defaultTextures[target.index()];
    if (!object->target) object->setTarget(target);
    if (object->target != &target) {
        fail(GL_INVALID_OPERATION, "target is ", Hex{targetName}, ", but the texture was first bound to ",
             Hex{object->target->name});
    }
    gl.images.units[gl.images.activeUnit].textures[target.index()] = std::move(object);
}

SamplerHandle createSampler(ContextState& gl) {
    gl.require(Feature::Es3);
    return handleOf(gl.group->samplers.create());
}

void deleteSampler(ContextState& gl, SamplerHandle sampler) {
    gl.noteObjectChange();
    gl.require(Feature::Es3);
    const auto object = gl.group->samplers.remove(sampler);
    for (TextureUnit& unit : gl.images.units) {
        if (unit.sampler == object) unit.sampler = nullptr;
    }
}

bool isSampler(ContextState& gl, SamplerHandle sampler) {
    gl.require(Feature::Es3);
    return gl.group->samplers.find(sampler) != nullptr;
}

void bindSampler(ContextState& gl, GLuint unit, SamplerHandle sampler) {
    gl.packet.invalidateTextures();
    gl.require(Feature::Es3);
    requireBelow("unit", unit, "MAX_COMBINED_TEXTURE_IMAGE_UNITS", maxTextureUnits);
    gl.images.units[unit].sampler = gl.group->samplers.get(sampler);
}

}  // namespace lanegl::core
