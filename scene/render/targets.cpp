#include "render/targets.hpp"

#include <glm/gtc/matrix_access.hpp>

#include "render/rows.hpp"

namespace lanegl::scene {
namespace {

bool isDeep(const glm::dmat4& projection) {
    constexpr double deepest = 200;  // the far plane's distance over the near one's
    return hasPerspective(projection) && -projection[2][2] < (deepest + 1) / (deepest - 1);
}

}  // namespace

Framebuffer::Framebuffer(Context& gl, std::span<const GLenum> colorFormats, bool hasDepth, int samples)
    : gl(gl), framebuffer(gl.createFramebuffer()) {
    const auto attach = [&](GLenum attachment, GLenum format) {
        const WebGLRenderbuffer renderbuffer = attachments.emplace_back(gl.createRenderbuffer());
        gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
        gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, gl.drawingBufferWidth(),
                                          gl.drawingBufferHeight());
        gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, renderbuffer);
    };
    bind(gl.FRAMEBUFFER);
    std::vector<GLenum> drawn;
    for (const GLenum format : colorFormats) attach(drawn.emplace_back(gl.COLOR_ATTACHMENT0 + drawn.size()), format);
    gl.drawBuffers(drawn);
    if (hasDepth) attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT32F);
}

Framebuffer::~Framebuffer() {
    gl.deleteFramebuffer(framebuffer);
    for (const WebGLRenderbuffer renderbuffer : attachments) gl.deleteRenderbuffer(renderbuffer);
}

DepthMapping::DepthMapping(const ViewProjection& camera) : usual(camera.projection), reversed(isDeep(usual)) {}

void DepthMapping::apply(Context& gl) const {
    gl.getExtension("EXT_clip_control");
    gl.clipControl(gl.LOWER_LEFT_EXT, reversed ? gl.ZERO_TO_ONE_EXT : gl.NEGATIVE_ONE_TO_ONE_EXT);
    gl.clearDepth(reversed ? 0 : 1);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(reversed ? gl.GEQUAL : gl.LEQUAL);  // a decal in the plane of its surface shows
}

glm::mat4 DepthMapping::projection(bool isRecessed) const {
    // With perspective it is a share of the distance, and without it, of twice the scene's size.
    constexpr double recess = 2e-5;
    glm::dmat4 matrix = usual;
    if (isRecessed) matrix[3][2] -= recess * (hasPerspective(usual) ? usual[3][2] : 2 * usual[2][2]);
    return reversed ? glm::row(matrix, 2, (glm::row(matrix, 3) - glm::row(matrix, 2)) / 2.0) : matrix;
}

// Corners are snapped to a fraction of a pixel, which moves a slanted face in depth.
void DepthMapping::setPolygonOffset(Context& gl, bool isRecessed) const {
    constexpr float slope = 1.0f / 32;
    if (!isRecessed) return gl.disable(gl.POLYGON_OFFSET_FILL);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(reversed ? -slope : slope, reversed ? 0 : 2);
}

ColorTarget::ColorTarget(Context& gl, const DepthMapping& depths) : gl(gl) {
    gl.bindFramebuffer(gl.FRAMEBUFFER, {});
    if (!depths.isReversed()) return;
    constexpr GLenum formats[] = {Context::RGBA8};
    resolved.emplace(gl, formats, false);
    multisampled.emplace(gl, formats, true, 4);
}

void ColorTarget::resolve() const {
    if (!resolved || !multisampled) return;
    const int width = gl.drawingBufferWidth(), height = gl.drawingBufferHeight();
    multisampled->bind(gl.READ_FRAMEBUFFER);
    resolved->bind(gl.DRAW_FRAMEBUFFER);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    resolved->bind(gl.READ_FRAMEBUFFER);
    multisampled->bind(gl.DRAW_FRAMEBUFFER);
}

image::Bitmap ColorTarget::read() const {
    image::Bitmap drawn({gl.drawingBufferWidth(), gl.drawingBufferHeight()});
    if (!resolved) {
        gl.readDrawingBuffer(drawn.bytes());
        return drawn;
    }
    resolve();
    gl.readPixels(0, 0, drawn.size().width, drawn.size().height, gl.RGBA, gl.UNSIGNED_BYTE, drawn.bytes());
    turnUpsideDown(drawn);
    return drawn;
}

}  // namespace lanegl::scene
