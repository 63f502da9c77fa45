// OVR_multiview2.
#include <climits>

#include "helpers.hpp"
#include "support/gl.hpp"

namespace lanegl::test {
namespace {

// Attaches layers 1 and 2 of an array of four as two views.
WebGLTexture attachViews(Context& gl, GLenum attachment, GLenum format) {
    const WebGLTexture texture = newTexture(gl, GL_TEXTURE_2D_ARRAY);
    gl.texStorage3D(GL_TEXTURE_2D_ARRAY, 1, format, 1, 1, 4);
    gl.framebufferTextureMultiview(GL_FRAMEBUFFER, attachment, texture, 0, 1, 2);
    return texture;
}

Colors layersOf(Context& gl, WebGLTexture texture) {
    Colors layers;
    newFramebuffer(gl, GL_READ_FRAMEBUFFER);
    for (int layer = 0; layer < 4; ++layer) {
        gl.framebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, layer);
        layers.push_back(readColor(gl));
    }
    return layers;
}

// View 0 is red and view 1 green, and the second lies behind the first.
void useViews(Context& gl, int views) {
    useExpression(gl, "vec4(0)");
    const std::string start = "#version 300 es\n#extension GL_OVR_multiview2 : require\n";
    makeProgram(gl,
                start + "layout(num_views = " + std::to_string(views) +
                    ") in; in vec2 corner; void main() { gl_Position = vec4(corner, float(gl_ViewID_OVR) / 2.0, 1); }",
                start + "out lowp vec4 color; void main() { color = vec4(gl_ViewID_OVR == 0u, gl_ViewID_OVR, 0, 1); }");
}

TEST_CASE("clears and draws reach each view, with its own depth", "[multiview]") {
    Context gl = webGlWith(2, "OVR_multiview2");
    newFramebuffer(gl);
    const WebGLTexture colors = attachViews(gl, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attachViews(gl, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT16);
    gl.clearColor(0, 0, 1, 1);
    gl.clear(GL_COLOR_BUFFER_BIT);
    CHECK(layersOf(gl, colors) == Colors{nothing, blue, blue, nothing});
    gl.enable(GL_DEPTH_TEST);
    useViews(gl, 2);
    drawViewport(gl);
    CHECK(layersOf(gl, colors) == Colors{nothing, red, green, nothing});
}

TEST_CASE("several views rule out reading, timing and other programs", "[multiview]") {
    Context gl = webGlWith(2, "OVR_multiview2");
    newFramebuffer(gl);
    const WebGLTexture colors = attachViews(gl, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    Color pixel;
    CHECK_ERROR(gl.readPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel), GL_INVALID_FRAMEBUFFER_OPERATION);
    useExpression(gl, "vec4(1)");
    CHECK_ERROR(drawViewport(gl), GL_INVALID_OPERATION);
    useViews(gl, 3);
    CHECK_ERROR(drawViewport(gl), GL_INVALID_OPERATION);
    REQUIRE(gl.getExtension("EXT_disjoint_timer_query_webgl2"));
    gl.beginQuery(gl.TIME_ELAPSED_EXT, gl.createQuery());
    CHECK_ERROR(gl.clear(GL_COLOR_BUFFER_BIT), GL_INVALID_OPERATION);

    gl.framebufferTextureMultiview(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, colors, 0, 3, 2);
    CHECK(gl.checkFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
    gl.framebufferTextureMultiview(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, colors, 0, 0, 2);
    attachViews(gl, GL_COLOR_ATTACHMENT1, GL_RGBA8);
    CHECK(gl.checkFramebufferStatus(GL_FRAMEBUFFER) == gl.FRAMEBUFFER_INCOMPLETE_VIEW_TARGETS_OVR);
    CHECK_ERROR(gl.framebufferTextureMultiview(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, colors, 0, INT_MAX, 2),
                GL_INVALID_VALUE);
}

}  // namespace
}  // namespace lanegl::test
