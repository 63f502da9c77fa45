#include "gl/framebuffers/reading.hpp"

#include "gl/context/context_state.hpp"
#include "gl/framebuffers/calls.hpp"
#include "gl/textures/format_rules.hpp"
#include "gl/textures/pixel_memory.hpp"

namespace lanegl::core {
namespace {

const AttachmentPoint& requireReadPoint(const FramebufferObject& framebuffer) {
    const std::optional<int> index = pointOfBuffer(framebuffer.readBuffer);
    if (!index) fail(GL_INVALID_OPERATION, "the read buffer is NONE");
    const AttachmentPoint& point = framebuffer.point(*index);
    if (!point.holder()) fail(GL_INVALID_OPERATION, "nothing is attached to the read buffer, COLOR_ATTACHMENT", *index);
    return point;
}

// The layout that every implementation takes for a buffer of this kind (OpenGL ES 3.0, section 4.3.2).
const ClientLayout& portableReadLayout(const TexelFormat& format) {
    switch (format.kind) {
        case ChannelKind::Float: return *findClientLayout(GL_RGBA, GL_FLOAT);
        case ChannelKind::Int: return *findClientLayout(GL_RGBA_INTEGER, GL_INT);
        case ChannelKind::Uint: return *findClientLayout(GL_RGBA_INTEGER, GL_UNSIGNED_INT);
        case ChannelKind::Snorm: return *findClientLayout(GL_RGBA, format.isNorm16() ? GL_SHORT : GL_BYTE);
        default: return *findClientLayout(GL_RGBA, GL_UNSIGNED_BYTE);
    }
}

const ClientLayout& readLayout(const ContextState& gl, const TexelFormat& from, GLenum format, GLenum type) {
    const auto isNamed = [&](const ClientLayout& layout) { return layout.format == format && layout.type == type; };
    const ClientLayout& portable = portableReadLayout(from);
    if (isNamed(portable)) return portable;
    const ClientLayout& native = nativeLayout(gl, from);
    if (isNamed(native)) return native;
    const ClientLayout& wide = *findClientLayout(GL_RGBA, GL_UNSIGNED_SHORT);
    if (from.renderable == Renderable::WithNorm16 && isNamed(wide)) return wide;
    const ClientLayout& swapped = *findClientLayout(GL_BGRA_EXT, GL_UNSIGNED_BYTE);
    if (from.kind == ChannelKind::Unorm && gl.has(Feature::Native) && isNamed(swapped)) return swapped;

    requireKnownColorLayout(gl, format, type);
    if (gl.follows(rule::noLuminanceReads) && isOneOf(format, GL_LUMINANCE, GL_LUMINANCE_ALPHA))
        failEnum("format", format);
    fail(GL_INVALID_OPERATION, "format and type are ", Hex{format}, " and ", Hex{type}, ", but this buffer takes ",
         Hex{portable.format}, " and ", Hex{portable.type}, ", or IMPLEMENTATION_COLOR_READ_FORMAT and _TYPE");
}

}  // namespace

const Image& ReadSource::resolved(Renderer& renderer, Rect area) const {
    if (!resolveTo) return *image;
    renderer.resolve(*image, {resolveTo}, area);
    return *resolveTo;
}

Attachment readAttachment(const FramebufferObject& framebuffer) {
    const std::optional<int> index = pointOfBuffer(framebuffer.readBuffer);
    return index ? framebuffer.point(*index).attachment() : Attachment();
}

ReadSource colorSource(const ContextState& gl) {
    const FramebufferObject& framebuffer = *gl.images.readFramebuffer;
    framebuffer.requireReadable(gl);
    return sourceAt(gl, requireReadPoint(framebuffer));
}

ReadSource sourceAt(const ContextState& gl, const AttachmentPoint& point) {
    const FramebufferObject& framebuffer = *gl.images.readFramebuffer;
    const FramebufferObject::Summary& summary = framebuffer.requireReadable(gl);
    if (summary.samples > 1 && !framebuffer.isDefault())
        fail(GL_INVALID_OPERATION, "the read framebuffer is multisampled; resolve it with blitFramebuffer first");
    return {point.image(), point.layer, summary.bounds(),
            summary.samples > 1 ? point.renderbuffer->resolved.get() : nullptr};
}

void readBox(ContextState& gl, const ReadSource& source, Box box, const ClientLayout& layout,
             const PixelDestination& destination, Packing packing) {
    const auto rows = packedRows(gl, destination, layout, {box.width, box.height}, Dimensions::Two);
    if (!rows && gl.follows(rule::nullPixelsRefused)) fail(GL_INVALID_VALUE, "pixels must not be null");

    const Rect area = box.within(source.bounds);
    if (!rows || area.isEmpty()) return;
    download(gl, source.resolved(gl.renderer(), area), {area.left, area.bottom, source.slice},
             rows->startingAt({area.left - box.x, area.bottom - box.y}), {area.width(), area.height()}, packing);
}

void copyBox(Renderer& renderer, const ReadSource& source, Box box, Image& image, Place place, bool rowsAsSlices) {
    const Rect area = box.within(source.bounds);
    if (area.isEmpty()) return;
    place.x += area.left - box.x;
    (rowsAsSlices ? place.z : place.y) += area.bottom - box.y;
    transfer::copy(renderer, source.resolved(renderer, area), {area.left, area.bottom, source.slice}, image, place,
                   {area.width(), area.height()}, rowsAsSlices);
}

std::shared_ptr<Image> imageOfBox(Renderer& renderer, const ReadSource& source, Box box,
                                  const std::shared_ptr<Image>& old, const TexelFormat& format, bool rowsAsSlices) {
    const Rect area = box.within(source.bounds);
    const ImageShape shape = rowsAsSlices ? ImageShape{box.width, 1, box.height} : ImageShape{box.width, box.height};
    const bool isInside = !area.isEmpty() && area.width() == box.width && area.height() == box.height;
    std::shared_ptr<Image> image =
        isInside ? imageToRefill(renderer, old, format, shape) : allocateImage(renderer, format, shape);
    copyBox(renderer, source, box, *image, {}, rowsAsSlices);
    return image;
}

const ClientLayout& preferredReadLayout(const ContextState& gl) {
    const FramebufferObject& framebuffer = *gl.images.readFramebuffer;
    const Completeness& completeness = framebuffer.summary(gl);
    if (!completeness.isComplete())
        fail(GL_INVALID_OPERATION, "the read framebuffer is incomplete: ", completeness.reason);
    return nativeLayout(gl, requireReadPoint(framebuffer).image()->format);
}

void readPixels(ContextState& gl, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                const PixelDestination& destination) {
    requireNotNegative("width", width);
    requireNotNegative("height", height);
    const ReadSource source = colorSource(gl);
    readBox(gl, source, {x, y, width, height}, readLayout(gl, source.image->format, format, type), destination);
}

}  // namespace lanegl::core
