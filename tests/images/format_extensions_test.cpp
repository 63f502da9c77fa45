// The WebGL 2 extensions that add formats, or ways to sample them.
#include "helpers.hpp"

namespace lanegl::test {
namespace {

void renderTo(Context& gl, GLenum format, GLenum attachment = GL_COLOR_ATTACHMENT0) {
    newFramebuffer(gl);
    gl.framebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, newRenderbuffer(gl, format, 1, 1));
}

template <class T>
std::array<T, 4> readAs(Context& gl, GLenum type) {
    std::array<T, 4> pixel{};
    CHECK_ERROR(gl.readPixels(0, 0, 1, 1, GL_RGBA, type, pixel), GL_NO_ERROR);
    return pixel;
}

TEST_CASE("a format becomes renderable with its extensions", "[extensions]") {
    using Row = std::pair<GLenum, std::vector<const char*>>;
    const auto [format, extensions] = GENERATE(values<Row>({
        {GL_RG16_EXT, {"EXT_texture_norm16"}},
        {GL_R8_SNORM, {"EXT_render_snorm"}},
        {GL_RGBA16_SNORM_EXT, {"EXT_render_snorm", "EXT_texture_norm16"}},
        {GL_RGB9_E5, {"WEBGL_render_shared_exponent"}},
    }));
    Context gl = webGl();
    gl.bindRenderbuffer(GL_RENDERBUFFER, gl.createRenderbuffer());
    for (const char* extension : extensions) {
        gl.renderbufferStorage(GL_RENDERBUFFER, format, 1, 1);
        CHECK(gl.getError() == GL_INVALID_ENUM);
        REQUIRE(gl.getExtension(extension));
    }
    renderTo(gl, format);
    CHECK(gl.checkFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE);
}

TEST_CASE("sixteen-bit textures keep every bit through a draw", "[extensions]") {
    Context gl = webGlWith(2, "EXT_texture_norm16");
    const std::array<uint16_t, 3> texel = {1, 0x6a35, 0xfffe};
    newTexture(gl);
    gl.texImage2D(GL_TEXTURE_2D, 0, GL_RGB16_EXT, 1, 1, 0, GL_RGB, GL_UNSIGNED_SHORT, texel);
    renderTo(gl, GL_RGBA16_EXT);
    useExpression(gl, "texture(image, vec2(0))");
    drawViewport(gl);
    CHECK(readAs<uint16_t>(gl, GL_UNSIGNED_SHORT) == std::array<uint16_t, 4>{1, 0x6a35, 0xfffe, 0xffff});
}

TEST_CASE("a signed buffer blends values from -1 to 1", "[extensions]") {
    Context gl = webGlWith(2, "EXT_render_snorm");
    renderTo(gl, GL_RGBA8_SNORM);
    gl.clearColor(1, -1, -1, 0);
    gl.clear(GL_COLOR_BUFFER_BIT);
    gl.enable(GL_BLEND);
    gl.blendFunc(GL_ONE, GL_ONE);
    useExpression(gl, "vec4(-5, 5, -1, -0.25)");
    drawViewport(gl);
    CHECK(readAs<int8_t>(gl, GL_BYTE) == std::array<int8_t, 4>{0, 0, -127, -32});
}

TEST_CASE("a shared exponent is drawn whole or not at all", "[extensions]") {
    Context gl = webGlWith(2, "WEBGL_render_shared_exponent");
    renderTo(gl, GL_RGB9_E5);
    useExpression(gl, "vec4(64, 32, 0.5, 0)");
    drawViewport(gl);
    CHECK(readAs<float>(gl, GL_FLOAT) == std::array<float, 4>{64, 32, 0.5f, 1});
    gl.colorMask(true, true, true, false);
    CHECK_ERROR(drawViewport(gl), GL_INVALID_OPERATION);
    CHECK_ERROR(gl.clear(GL_COLOR_BUFFER_BIT), GL_INVALID_OPERATION);
}

TEST_CASE("a texture can mirror once and then clamp", "[extensions]") {
    Context gl = webGl();
    newTexture(gl, 2, 1, Colors{red, green});
    CHECK_ERROR(gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, gl.MIRROR_CLAMP_TO_EDGE_EXT), GL_INVALID_ENUM);
    REQUIRE(gl.getExtension("EXT_texture_mirror_clamp_to_edge"));
    gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, gl.MIRROR_CLAMP_TO_EDGE_EXT);
    useExpression(gl, "texture(image, gl_FragCoord.xy / 2.0 - 2.0)");
    drawViewport(gl);
    CHECK(readColors(gl, 8, 1) == Colors{green, green, green, red, red, green, green, green});
}

TEST_CASE("stencil values can be sampled as unsigned integers", "[extensions]") {
    Context gl = webGlWith(2, "WEBGL_stencil_texturing");
    const WebGLTexture texture = newTexture(gl);
    gl.texStorage2D(GL_TEXTURE_2D, 1, GENERATE(GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8), 1, 1);
    newFramebuffer(gl);
    gl.framebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
    gl.clearBufferfi(GL_DEPTH_STENCIL, 0, 0.3f, 170);
    gl.bindFramebuffer(GL_FRAMEBUFFER, nullptr);

    useExpression(gl, "vec4(texture(image, vec2(0))) / 255.0", "usampler2D");
    CHECK_ERROR(drawViewport(gl), GL_INVALID_OPERATION);
    gl.texParameteri(GL_TEXTURE_2D, gl.DEPTH_STENCIL_TEXTURE_MODE_WEBGL, gl.STENCIL_INDEX_WEBGL);
    CHECK(drawnColor(gl) == Color{170, 0, 0, 1});

    // A filter makes it incomplete, but its kind must still suit the sampler.
    gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    CHECK(drawnColor(gl) == Color{0, 0, 0, 1});
    useExpression(gl, "texture(image, vec2(0))");
    CHECK_ERROR(drawViewport(gl), GL_INVALID_OPERATION);
}

}  // namespace
}  // namespace lanegl::test
