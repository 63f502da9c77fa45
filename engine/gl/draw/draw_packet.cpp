#include "gl/draw/draw_packet.hpp"

#include <algorithm>

#include "gl/context/context_state.hpp"
#include "gl/draw/blending.hpp"
#include "gl/programs/programs.hpp"
#include "gl/textures/format_rules.hpp"

namespace lanegl::core {
namespace {

void requireAlikeStencilFaces(const DepthStencilState& tests, const RenderTarget& target) {
    if (!tests.stencilTest || !target.stencil.image) return;
    const auto compared = [](const StencilFace& face) {
        return std::array{uint32_t(std::clamp(face.reference, 0, 255)), face.valueMask & 255, face.writeMask & 255};
    };
    if (compared(tests.front) != compared(tests.back))
        fail(GL_INVALID_OPERATION, "front and back faces must have the same stencil reference and masks");
}

GLenum baseTypeOfTexels(const TexelFormat& format) {
    return format.kind == ChannelKind::Int ? GL_INT : format.kind == ChannelKind::Uint ? GL_UNSIGNED_INT : GL_FLOAT;
}

void requireMatchingOutputs(const ContextState& gl, const ProgramInterface& interface, const RenderTarget& target) {
    if (!gl.has(Feature::DrawBuffers) || gl.render.raster.discard) return;
    for (int i = 0; i < maxDrawBuffers; ++i) {
        const Image* image = target.colors[i].image;
        if (!image || gl.render.blends[i].colorMask == std::array<bool, 4>{}) continue;
        requireMaskSuits(gl, i, image->format);
        const Slot& output = interface.outputSlots[interface.broadcastsColor ? 0 : i];
        if (output.components == 0)
            fail(GL_INVALID_OPERATION, "draw buffer ", i, " is on, but the fragment shader has no output for it");
        if (const GLenum held = baseTypeOfTexels(image->format); output.base != held)
            fail(GL_INVALID_OPERATION, "the fragment shader writes ", basicTypeOf(output.base).name, " to draw buffer ",
                 i, ", which holds ", basicTypeOf(held).name);
    }
}

// Returns their number.
int requireMatchingViews(const ContextState& gl, const ProgramInterface& interface) {
    const int views = drawViews(gl);
    if (const int declared = std::max(interface.views, 1); declared != views)
        fail(GL_INVALID_OPERATION, "the program's number of views is ", declared, ", but the framebuffer's is ", views);
    return views;
}

}  // namespace

bool DrawPacket::validateState(ContextState& gl) {
    hasTextures = false;
    target = &drawTarget(gl);
    if (!gl.program && !gl.follows(rule::drawsNeedProgram)) return false;
    binary = &currentBinary(gl);
    if (gl.follows(rule::alikeStencilFaces)) requireAlikeStencilFaces(gl.render.depthStencil, *target);
    if (gl.follows(rule::oneBlendConstant) && gl.has(Feature::DrawBuffersIndexed))
        requireOneBlendConstant(gl.render.blends, *target);
    if (gl.has(Feature::Desktop)) requireDualSourceFits(gl.render.blends, *target);
    if (gl.follows(rule::matchingTypes)) requireMatchingOutputs(gl, binary->interface, *target);
    views = gl.has(Feature::Multiview) ? requireMatchingViews(gl, binary->interface) : 1;
    stateSerial = gl.renderer().newStateSerial();
    objectRevision = gl.group->objectRevision;
    return true;
}

// The table reaches only as far as the highest unit in use.
void DrawPacket::validateTextures(ContextState& gl) {
    if (const std::optional<int> unit = binary->conflictingUnit())
        fail(GL_INVALID_OPERATION, "samplers of different types use texture unit ", *unit);
    textures.count = 0;
    textures.recorded = {};
    for (const UniformSlot& sampler : binary->samplers) {
        const uint32_t unit = binary->uniformWords[sampler.word];
        while (textures.count <= unit) textures.units[textures.count++] = nullptr;
        textures.units[unit] = &textureForDraw(gl, int(unit), sampler.type->glType);
    }
    // Any write may give a buffer new storage, so buffer textures are looked up again for each draw.
    hasTextures = std::ranges::none_of(std::span(textures.units).first(textures.count),
                                       [](const BoundTexture* texture) { return texture && texture->buffer; });
}

bool DrawPacket::validate(ContextState& gl) {
    if (objectRevision != gl.group->objectRevision && !validateState(gl)) return false;
    if (!hasTextures) validateTextures(gl);
    return true;
}

}  // namespace lanegl::core
