// blitFramebuffer (OpenGL ES 3.0, section 4.3.3, and OpenGL 3.3, section 4.3.2).
#include <climits>
#include <cstdlib>

#include "gl/context/context_state.hpp"
#include "gl/framebuffers/calls.hpp"
#include "gl/framebuffers/reading.hpp"
#include "pipeline/transfer/blit.hpp"

namespace lanegl::core {
namespace {

using transfer::Corners;

// One source image and one destination of a blit.
struct Route {
    Attachment from, to;
    Aspects aspects = Aspects::All;
};

int64_t across(int from, int to) { return std::abs(int64_t(to) - from); }

void requireIntSize(const char* side, const Corners& corners) {
    if (std::max(across(corners.x0, corners.x1), across(corners.y0, corners.y1)) > INT_MAX)
        fail(GL_INVALID_VALUE, "the ", side, " rectangle is more than ", INT_MAX, " pixels across");
}

void requireSamplesSuit(const ContextState& gl, int readSamples, int drawSamples, const Corners& source,
                        const Corners& destination) {
    if (readSamples == 1 && drawSamples == 1) return;
    if (gl.follows(rule::generalBlits)) {
        if (across(source.x0, source.x1) != across(destination.x0, destination.x1) ||
            across(source.y0, source.y1) != across(destination.y0, destination.y1))
            fail(GL_INVALID_OPERATION,
                 "a multisampled framebuffer needs source and destination rectangles of one size");
        return;
    }
    if (drawSamples > 1) fail(GL_INVALID_OPERATION, "the draw framebuffer must not be multisampled");
    if (source != destination)
        fail(GL_INVALID_OPERATION, "resolving samples needs the same source and destination rectangle");
}

void requireCompatible(const ContextState& gl, const Route& route, const char* buffer, GLenum filter) {
    const TexelFormat &from = route.from.image->format, &to = route.to.image->format;
    const auto failFormats = [&](const char* rule) {
        fail(GL_INVALID_OPERATION, "the ", buffer, " formats are ", Hex{from.name}, " and ", Hex{to.name}, ", but ",
             rule);
    };
    if (gl.follows(rule::generalBlits)) {
        if (from.depth.bits && to.depth.bits && from.depth != to.depth) failFormats("their depths must be alike");
        if (!from.isColor()) return;
    } else {
        if (route.from == route.to)
            fail(GL_INVALID_OPERATION, "source and destination are the same ", buffer, " image");
        if (&from != &to && !from.isColor()) failFormats("they must be the same");
        if (&from != &to && route.from.image->shape.samples > 1)
            failFormats("resolving samples needs the same in both");
    }
    if (from.kind != to.kind && (from.isInteger() || to.isInteger()))
        failFormats("integers go only to integers of the same sign");
    if (from.isInteger() && filter == GL_LINEAR) fail(GL_INVALID_OPERATION, "filter must be NEAREST for integers");
}

std::vector<Route> checkedRoutes(const ContextState& gl, const RenderTarget& read, const RenderTarget& draw,
                                 GLbitfield mask, GLenum filter) {
    std::vector<Route> routes;
    const auto add = [&](GLbitfield bit, const char* buffer, const Route& route) {
        if (!(mask & bit) || !route.to.image) return;
        if (!route.from.image) {
            if (gl.follows(rule::blitNeedsSource))
                fail(GL_INVALID_OPERATION, "the read framebuffer has no ", buffer, " image");
            return;
        }
        requireCompatible(gl, route, buffer, filter);
        const bool completesDepth = route.aspects == Aspects::StencilOnly && !routes.empty() &&
                                    routes.back().from == route.from && routes.back().to == route.to;
        if (completesDepth) {
            routes.back().aspects = Aspects::All;
        } else {
            routes.push_back(route);
        }
    };

    const Attachment color = readAttachment(*gl.images.readFramebuffer);
    for (const Attachment& to : draw.colors) add(GL_COLOR_BUFFER_BIT, "colour", {color, to});
    add(GL_DEPTH_BUFFER_BIT, "depth", {read.depth, draw.depth, Aspects::DepthOnly});
    add(GL_STENCIL_BUFFER_BIT, "stencil", {read.stencil, draw.stencil, Aspects::StencilOnly});
    return routes;
}

void blit(ContextState& gl, const Corners& source, const Corners& destination, GLbitfield mask, GLenum filter) {
    requireBufferBits(mask);
    requireOneOf("filter", filter, GL_NEAREST, GL_LINEAR);
    if (gl.follows(rule::blitSizesFitInt)) {
        requireIntSize("source", source);
        requireIntSize("destination", destination);
    }
    if (filter == GL_LINEAR && (mask & ~GL_COLOR_BUFFER_BIT))
        fail(GL_INVALID_OPERATION, "filter must be NEAREST for depth and stencil");

    const auto& read = gl.images.readFramebuffer->requireReadable(gl);
    const auto& draw = gl.images.drawFramebuffer->requireComplete(gl);
    if (draw.views > 0) fail(GL_INVALID_FRAMEBUFFER_OPERATION, "the draw framebuffer must not be a multiview one");
    requireSamplesSuit(gl, read.samples, draw.samples, source, destination);
    const std::vector<Route> routes = checkedRoutes(gl, read.target, draw.target, mask, filter);
    if (gl.queries.skipsRendering()) return;

    const RasterState& raster = gl.render.raster;
    const Rect writable = raster.scissorTest ? raster.scissor.within(draw.bounds()) : draw.bounds();
    for (const Route& route : routes) {
        transfer::blit(gl.renderer(), {route.from, source, read.bounds()}, {route.to, destination, writable},
                       {filter, route.aspects, gl.render.encodesSrgb});
    }
}

}  // namespace

void blitFramebuffer(ContextState& gl, GLint sourceX0, GLint sourceY0, GLint sourceX1, GLint sourceY1,
                     GLint destinationX0, GLint destinationY0, GLint destinationX1, GLint destinationY1,
                     GLbitfield mask, GLenum filter) {
    gl.require(Feature::FramebufferBlit);
    blit(gl, {sourceX0, sourceY0, sourceX1, sourceY1}, {destinationX0, destinationY0, destinationX1, destinationY1},
         mask, filter);
}

}  // namespace lanegl::core
