// Framebuffer completeness: OpenGL ES 3.0, section 4.4.4, with the stricter rules of ES 2.0 and WebGL, and
// the layers and sample locations of OpenGL 3.3.
#include "gl/context/context_state.hpp"
#include "gl/framebuffers/framebuffer.hpp"
#include "gl/textures/format_rules.hpp"
#include "kernels/desktop_gl.hpp"

namespace lanegl::core {
namespace {

bool suitsPoint(const ContextState& gl, const TexelFormat& format, int index) {
    if (index < maxDrawBuffers) return isColorRenderable(gl, format);
    const bool needsDepth = index != stencilPoint, needsStencil = index != depthPoint;
    const bool hasDepth = format.depth.bits > 0, hasStencil = format.stencil.bits > 0;
    if (gl.follows(rule::exactDepthStencilFormats)) return hasDepth == needsDepth && hasStencil == needsStencil;
    return needsDepth ? hasDepth : hasStencil;
}

// A fault is what is wrong, or null.
const char* faultOfLevel(const ContextState& gl, const TextureObject& texture, int level) {
    if (texture.immutableLevels > 0 || gl.follows(rule::attachesAnyLevel)) return nullptr;
    if (gl.follows(rule::completeCubeAttachments) && texture.target->isCube() && !texture.isBaseComplete())
        return "the faces of an attached cube differ in size or format";
    if (!gl.has(Feature::Es3)) return nullptr;
    if (!texture.levels().contains(level))
        return "an attached level is outside the range that TEXTURE_BASE_LEVEL and TEXTURE_MAX_LEVEL allow";
    if (level != texture.baseLevel && !texture.isMipmapComplete())
        return "a level above the base is attached, and the texture's mipmaps are incomplete";
    return nullptr;
}

// Of OpenGL ES 2.0's half-float textures, EXT_color_buffer_half_float vouches only for RGBA.
bool isUnrenderableTexture(const ContextState& gl, const DefinedImage& image) {
    return image.compressed || (gl.follows(rule::noRgb16fTextureTargets) && image.storage->format.name == GL_RGB16F);
}

bool hasAlikeFaces(const TextureObject& texture, int level) {
    const DefinedImage& first = texture.image(level);
    for (int face = 1; face < texture.target->faces; ++face) {
        const DefinedImage& other = texture.image(level, face);
        if (!other.storage || !other.hasFormatOf(first) || other.storage->shape != first.storage->shape) return false;
    }
    return true;
}

const char* faultOfPoint(const ContextState& gl, const AttachmentPoint& point, int index) {
    const Image* image = point.image().get();
    if (!image || image->size() == 0) return "an attached image is undefined or has no pixels";
    if (point.layer + std::max(point.views, 1) > image->shape.depth)
        return "an attached layer is beyond the texture's depth";
    if (!suitsPoint(gl, image->format, index) ||
        (point.texture && isUnrenderableTexture(gl, point.texture->image(point.level, point.face))))
        return "an attached image has a format that this context cannot render to at that attachment point";
    if (point.isLayered && !hasAlikeFaces(*point.texture, point.level))
        return "the faces of a cube that is attached whole differ in size or format";
    return point.texture ? faultOfLevel(gl, *point.texture, point.level) : nullptr;
}

bool repeatsColorImage(const FramebufferObject& framebuffer) {
    for (int index = 1; index < maxDrawBuffers; ++index) {
        const AttachmentPoint& point = framebuffer.point(index);
        for (int earlier = 0; point.holder() && earlier < index; ++earlier) {
            if (point == framebuffer.point(earlier)) return true;
        }
    }
    return false;
}

bool splitsDepthAndStencil(const FramebufferObject& framebuffer) {
    const AttachmentPoint* first = nullptr;
    for (const int index : {depthPoint, stencilPoint, depthStencilPoint}) {
        const AttachmentPoint& point = framebuffer.point(index);
        if (!point.holder()) continue;
        if (first && *first != point) return true;
        first = &point;
    }
    return false;
}

bool hasFixedSampleLocations(const AttachmentPoint& point) {
    return !point.texture || point.texture->image(point.level, point.face).fixedSampleLocations;
}

bool mixesLayeredColorTargets(const FramebufferObject& framebuffer) {
    const TextureTarget* first = nullptr;
    for (int index = 0; index < maxDrawBuffers; ++index) {
        const AttachmentPoint& point = framebuffer.point(index);
        if (!point.isLayered) continue;
        if (first && first != point.texture->target) return true;
        first = point.texture->target;
    }
    return false;
}

}  // namespace

Completeness completenessOf(const ContextState& gl, const FramebufferObject& framebuffer) {
    const auto used = framebuffer.usedPoints();
    if (framebuffer.isDefault())
        return used.empty() ? Completeness{GL_FRAMEBUFFER_UNDEFINED, "the context has no surface"} : Completeness{};
    if (used.empty()) return {GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT, "nothing is attached"};

    for (int index = 0; index < pointCount; ++index) {
        const AttachmentPoint& point = framebuffer.point(index);
        if (const char* fault = point.holder() ? faultOfPoint(gl, point, index) : nullptr)
            return {GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT, fault};
    }
    const ImageShape& first = used.front()->image()->shape;
    for (const AttachmentPoint* point : used) {
        const ImageShape& shape = point->image()->shape;
        if (gl.follows(rule::sameSizeAttachments) && (shape.width != first.width || shape.height != first.height))
            return {GL_FRAMEBUFFER_INCOMPLETE_DIMENSIONS, "the attached images differ in size"};
        if (shape.samples != first.samples)
            return {GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE, "the attached images differ in their number of samples"};
        if (hasFixedSampleLocations(*point) != hasFixedSampleLocations(*used.front()))
            return {GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE, "only some attached images have fixed sample locations"};
        if (point->isLayered != used.front()->isLayered)
            return {GL_FRAMEBUFFER_INCOMPLETE_LAYER_TARGETS, "only some attachments are layered"};
        if (point->views != used.front()->views || (point->views > 0 && point->layer != used.front()->layer))
            return {GL_FRAMEBUFFER_INCOMPLETE_VIEW_TARGETS_OVR, "the attachments differ in their views"};
    }
    if (mixesLayeredColorTargets(framebuffer))
        return {GL_FRAMEBUFFER_INCOMPLETE_LAYER_TARGETS, "the layered colour attachments differ in their targets"};
    if (gl.follows(rule::combinedDepthStencil) && splitsDepthAndStencil(framebuffer))
        return {GL_FRAMEBUFFER_UNSUPPORTED, "depth and stencil are attached, but are not the same image"};
    if (gl.follows(rule::distinctColorAttachments) && repeatsColorImage(framebuffer))
        return {GL_FRAMEBUFFER_UNSUPPORTED, "one image is attached at two colour points"};
    return {};
}

}  // namespace lanegl::core
