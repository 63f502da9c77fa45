#include "gl/framebuffers/framebuffer.hpp"

#include <climits>

#include "gl/context/context_state.hpp"

namespace lanegl::core {

const std::shared_ptr<Image>& AttachmentPoint::image() const {
    static const std::shared_ptr<Image> none;
    return texture ? texture->image(level, face).storage : renderbuffer ? renderbuffer->image.storage : none;
}

Attachment AttachmentPoint::attachment(int index) const {
    if (index > 0 && index >= layerCount()) return {};
    if (index > 0 && texture->target->isCube()) return {texture->image(level, index).storage.get()};
    Image* storage = image().get();
    return {storage, (layer + index) * (storage ? storage->shape.samples : 1)};
}

int AttachmentPoint::layerCount() const { return isLayered ? texture->target->faces * image()->shape.depth : 1; }

std::optional<int> pointOfBuffer(GLenum name) {
    return name == GL_NONE ? std::nullopt : std::optional(colorAttachmentNumber(name).value_or(0));
}

void FramebufferObject::attach(int index, AttachmentPoint point) {
    points[index] = std::move(point);
    usedCount = 0;
    for (const AttachmentPoint& other : points) {
        if (other.holder()) used[usedCount++] = &other;
    }
    cache.reset();
}

void FramebufferObject::detach(const ImageHolder& holder) {
    for (int index = 0; index < pointCount; ++index) {
        if (points[index].holder() == &holder) attach(index, {});
    }
}

void FramebufferObject::setDrawBuffers(const DrawBuffers& names) {
    if (std::exchange(drawBufferNames, names) != names) cache.reset();
}

const FramebufferObject::Summary& FramebufferObject::summary(const ContextState& gl) const {
    // Revisions only rise, so their sum changes whenever one of them does.
    uint64_t revisions = 0;
    for (const AttachmentPoint* point : usedPoints()) revisions += point->holder()->revision;
    if (!cache || cache->revisions != revisions || cache->extensions != gl.extensions) [[unlikely]]
        cache = {revisions, gl.extensions, summarize(gl)};
    return cache->summary;
}

const FramebufferObject::Summary& FramebufferObject::requireComplete(const ContextState& gl) const {
    const Summary& result = summary(gl);
    if (!result.isComplete()) fail(GL_INVALID_FRAMEBUFFER_OPERATION, "the framebuffer is incomplete: ", result.reason);
    return result;
}

const FramebufferObject::Summary& FramebufferObject::requireReadable(const ContextState& gl) const {
    const Summary& result = requireComplete(gl);
    if (result.views > 1) fail(GL_INVALID_FRAMEBUFFER_OPERATION, "the read framebuffer has more than one view");
    return result;
}

FramebufferObject::Summary FramebufferObject::summarize(const ContextState& gl) const {
    Summary result{completenessOf(gl, *this)};
    if (!result.isComplete()) return result;

    int width = INT_MAX, height = INT_MAX, layers = INT_MAX;
    for (const AttachmentPoint* point : usedPoints()) {
        const ImageShape& shape = point->image()->shape;
        width = std::min(width, shape.width);
        height = std::min(height, shape.height);
        result.samples = shape.samples;
        result.views = point->views;
        layers = std::min(layers, point->layerCount());
        result.mostLayers = std::max(result.mostLayers, point->layerCount());
    }
    result.target = layer(0, width, height);
    result.target.layers = layers;
    for (const AttachmentPoint* point : usedPoints()) {
        if (!point->isLayered || !point->texture->target->isCube()) continue;
        auto& faces = result.target.cubes.emplace_back();
        for (int face = 0; face < int(faces.size()); ++face) faces[face] = point->attachment(face).image;
    }
    return result;
}

RenderTarget FramebufferObject::layer(int index, int width, int height) const {
    RenderTarget target{.width = width, .height = height};
    for (int buffer = 0; buffer < maxDrawBuffers; ++buffer) {
        if (const std::optional<int> point = pointOfBuffer(drawBufferNames[buffer]))
            target.colors[buffer] = points[*point].attachment(index);
    }
    const bool isCombined = points[depthStencilPoint].holder() != nullptr;
    target.depth = points[isCombined ? depthStencilPoint : depthPoint].attachment(index);
    target.stencil = points[isCombined ? depthStencilPoint : stencilPoint].attachment(index);
    return target;
}

const RenderTarget& drawTarget(ContextState& gl) { return gl.images.drawFramebuffer->requireComplete(gl).target; }

int drawViews(const ContextState& gl) {
    const int views = gl.has(Feature::Multiview) ? gl.images.drawFramebuffer->summary(gl).views : 1;
    if (views > 1 && gl.queries.timer)
        fail(GL_INVALID_OPERATION, "a timer query is active, and the framebuffer has several views");
    return std::max(views, 1);
}

RenderTarget viewOf(RenderTarget target, int view) {
    const auto advance = [&](Attachment& attachment) { attachment.slice += attachment.image ? view : 0; };
    std::ranges::for_each(target.colors, advance);
    advance(target.depth);
    advance(target.stencil);
    return target;
}

FramebufferObject& boundFramebuffer(const ContextState& gl, GLenum target) {
    if (target == GL_FRAMEBUFFER) return *gl.images.drawFramebuffer;
    if (target == GL_DRAW_FRAMEBUFFER && gl.has(Feature::FramebufferBlit)) return *gl.images.drawFramebuffer;
    if (target == GL_READ_FRAMEBUFFER && gl.has(Feature::FramebufferBlit)) return *gl.images.readFramebuffer;
    failEnum("target", target);
}

std::optional<int> colorAttachmentNumber(GLenum name) {
    if (name < GL_COLOR_ATTACHMENT0 || name > GL_COLOR_ATTACHMENT31) return std::nullopt;
    return int(name - GL_COLOR_ATTACHMENT0);
}

PointRange pointsNamed(const ContextState& gl, GLenum attachment) {
    if (const auto number = colorAttachmentNumber(attachment)) {
        const int count = gl.has(Feature::DrawBuffers) ? maxDrawBuffers : 1;
        if (*number < count) return {*number, *number};
        fail(gl.follows(rule::knowsEveryColorAttachment) ? GL_INVALID_OPERATION : GL_INVALID_ENUM,
             "attachment is COLOR_ATTACHMENT", *number, ", but the last is COLOR_ATTACHMENT", count - 1);
    }
    if (attachment == GL_DEPTH_ATTACHMENT) return {depthPoint, depthPoint};
    if (attachment == GL_STENCIL_ATTACHMENT) return {stencilPoint, stencilPoint};
    if (attachment == GL_DEPTH_STENCIL_ATTACHMENT && gl.has(Feature::Es3)) return {depthPoint, stencilPoint};
    if (attachment == GL_DEPTH_STENCIL_ATTACHMENT && gl.has(Feature::WebGlOnly))
        return {depthStencilPoint, depthStencilPoint};
    failEnum("attachment", attachment);
}

void requireBufferBits(GLbitfield mask) {
    if (mask & ~(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT))
        fail(GL_INVALID_VALUE, "mask is ", Hex{mask}, ", but only the colour, depth and stencil bits may be set");
}

void detachFromBoundFramebuffers(ContextState& gl, const ImageHolder& holder) {
    gl.images.drawFramebuffer->detach(holder);
    gl.images.readFramebuffer->detach(holder);
}

int channelBits(const Image* image, int channel) {
    if (!image) return 0;
    const TexelFormat& format = image->format;
    return (channel < 4 ? format.color[channel] : channel == 4 ? format.depth : format.stencil).bits;
}

}  // namespace lanegl::core
