#include "desktop/packing.hpp"

#include "desktop/pixel_formats.hpp"
#include "gl/textures/pixel_memory.hpp"
#include "pipeline/transfer/blit.hpp"

namespace lanegl::desktop {
namespace {

ReadSource aspectSource(const ContextState& gl, int index) {
    const FramebufferObject& framebuffer = *gl.images.readFramebuffer;
    framebuffer.requireReadable(gl);
    const AttachmentPoint& point = framebuffer.point(index);
    if (!point.holder())
        fail(GL_INVALID_OPERATION, "the read framebuffer has no ", index == depthPoint ? "depth" : "stencil", " image");
    return sourceAt(gl, point);
}

ReadSource depthStencilSource(ContextState& gl, Box box) {
    ReadSource depth = aspectSource(gl, depthPoint);
    const ReadSource stencil = aspectSource(gl, stencilPoint);
    const Rect area = box.within(depth.bounds);
    if ((depth.image == stencil.image && depth.slice == stencil.slice) || area.isEmpty()) return depth;

    const GLenum format = depth.image->format.kind == ChannelKind::Float ? GL_DEPTH32F_STENCIL8 : GL_DEPTH24_STENCIL8;
    const auto both = allocateImage(gl.renderer(), *findTexelFormat(format), {area.right, area.top});
    const transfer::Corners corners{area.left, area.bottom, area.right, area.top};
    const auto add = [&](const ReadSource& source, Aspects aspects) {
        transfer::blit(gl.renderer(), {{source.image.get(), source.slice}, corners, source.bounds},
                       {{both.get()}, corners, area}, {.aspects = aspects});
    };
    add(depth, Aspects::DepthOnly);
    add(stencil, Aspects::StencilOnly);
    return {both, 0, area, nullptr};
}

Packing packingForRead(ContextState& gl, const TexelFormat& from, const ClientLayout& layout) {
    if (!holdsColors(layout) || from.isInteger()) return {};
    const bool sums = isOneOf(layout.format, GL_LUMINANCE, GL_LUMINANCE_ALPHA);
    const GLenum rule = desktopOf(gl).readColorClamping;
    const bool clamps = rule == GL_FIXED_ONLY ? from.kind != ChannelKind::Float : rule == GL_TRUE;
    return {clamps && (sums || from.kind != ChannelKind::Unorm), sums ? Luminance::Summed : Luminance::Grey};
}

}  // namespace

ReadSource readSource(ContextState& gl, GLenum baseFormat, Box box) {
    switch (baseFormat) {
        case GL_DEPTH_COMPONENT: return aspectSource(gl, depthPoint);
        case GL_STENCIL_INDEX: return aspectSource(gl, stencilPoint);
        case GL_DEPTH_STENCIL: return depthStencilSource(gl, box);
        default: return colorSource(gl);
    }
}

void readPixels(ContextState& gl, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                const PixelDestination& destination) {
    requireNotNegative("width", width);
    requireNotNegative("height", height);
    const ClientLayout& layout = pixelLayout(format, type);
    const Box box{x, y, width, height};
    const ReadSource source = readSource(gl, format, box);
    if (holdsColors(layout)) requireSameKind(layout, source.image->format);
    readBox(gl, source, box, layout, destination, packingForRead(gl, source.image->format, layout));
}

void packImage(ContextState& gl, const Image* image, GLenum format, GLenum type, const PixelDestination& destination,
               Dimensions dimensions, bool rowsAsLayers) {
    if (format == GL_STENCIL_INDEX) failEnum("format", format);
    const ClientLayout& layout = pixelLayout(format, type);
    if (!image) return;
    requireSameKind(layout, image->format);
    if (format == GL_DEPTH_STENCIL && image->format.stencil.bits == 0)
        fail(GL_INVALID_OPERATION, "format is DEPTH_STENCIL, but the image holds no stencil");

    const Size size = transfer::sizeOf(*image);
    auto rows = packedRows(gl, destination, layout, rowsAsLayers ? Size{size.width, size.depth} : size, dimensions);
    if (!rows) return;
    if (rowsAsLayers) rows->sliceBytes = rows->rowBytes;
    download(gl, *image, {}, *rows, size, {.luminance = Luminance::InRed});
}

}  // namespace lanegl::desktop
