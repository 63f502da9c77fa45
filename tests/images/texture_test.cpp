// Texture and sampler objects: parameters, completeness and what a draw sees.
#include "images/helpers.hpp"

namespace lanegl::test {
namespace {

TEST_CASE("a texture samples as black until its mipmaps are complete", "[texture]") {
    Context gl = webGl();
    useExpression(gl, "textureLod(image, vec2(0.5), 1.0)");
    CHECK(drawnColor(gl) == black);
    newTexture(gl);
    fillLevel(gl, GL_TEXTURE_2D, 0, 4, red);
    CHECK(drawnColor(gl) == red);

    gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    fillLevel(gl, GL_TEXTURE_2D, 1, 2, green);
    CHECK(drawnColor(gl) == black);
    gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 1);
    CHECK(drawnColor(gl) == green);
    gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 1000);
    gl.texImage2D(GL_TEXTURE_2D, 2, GL_RGB, 1, 1, 0, GL_RGB, GL_UNSIGNED_BYTE, blue);
    CHECK(drawnColor(gl) == black);
    fillLevel(gl, GL_TEXTURE_2D, 2, 1, blue);
    CHECK(drawnColor(gl) == green);
    gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
    CHECK(drawnColor(gl) == blue);
    gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, INT32_MAX);
    CHECK(drawnColor(gl) == black);
}

TEST_CASE("an immutable texture clamps its base level", "[texture]") {
    Context gl = webGl();
    newTexture(gl);
    gl.texStorage2D(GL_TEXTURE_2D, 2, GL_RGBA8, 2, 2);
    gl.texSubImage2D(GL_TEXTURE_2D, 1, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, green);
    gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 9);
    useExpression(gl, "texture(image, vec2(0.5))");
    CHECK(drawnColor(gl) == green);
    CHECK(gl.getTexParameter(GL_TEXTURE_2D, GL_TEXTURE_IMMUTABLE_LEVELS) == 2);
    CHECK_ERROR(fillLevel(gl, GL_TEXTURE_2D, 0, 2, red), GL_INVALID_OPERATION);
    CHECK_ERROR(gl.texStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 2, 2), GL_INVALID_OPERATION);
}

TEST_CASE("a cube needs six faces alike", "[texture]") {
    Context gl = webGl();
    newTexture(gl, GL_TEXTURE_CUBE_MAP);
    useExpression(gl, "texture(image, vec3(0.0, -1.0, 0.0))", "samplerCube");
    for (GLenum face = GL_TEXTURE_CUBE_MAP_POSITIVE_X; face <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z; ++face) {
        CHECK(drawnColor(gl) == black);
        CHECK_ERROR(gl.generateMipmap(GL_TEXTURE_CUBE_MAP), GL_INVALID_OPERATION);
        fillLevel(gl, face, 0, 2, face == GL_TEXTURE_CUBE_MAP_NEGATIVE_Y ? green : red);
    }
    CHECK(drawnColor(gl) == green);

    gl.generateMipmap(GL_TEXTURE_CUBE_MAP);
    gl.texParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BASE_LEVEL, 1);
    CHECK(drawnColor(gl) == green);
}

TEST_CASE("WebGL 1 limits textures whose size is not a power of two", "[texture]") {
    Context gl = webGl(1);
    newTexture(gl);
    fillLevel(gl, GL_TEXTURE_2D, 0, 3, red);
    useExpression(gl, "texture2D(image, vec2(0.5))");
    CHECK(drawnColor(gl) == red);
    gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    CHECK(drawnColor(gl) == black);
    CHECK_ERROR(gl.generateMipmap(GL_TEXTURE_2D), GL_INVALID_OPERATION);
    CHECK_ERROR(fillLevel(gl, GL_TEXTURE_2D, 1, 3, red), GL_INVALID_VALUE);
}

TEST_CASE("the older dialects magnify linearly up to half a level, where mipmaps are sampled nearest", "[texture]") {
    const auto [version, lod, isMagnified] =
        GENERATE(table<int, std::string, bool>({{1, "0.4", true}, {1, "0.6", false}, {2, "0.4", false}}));
    Context gl = webGl(version);
    newTexture(gl, 2, 1, Colors{black, red});
    fillLevel(gl, GL_TEXTURE_2D, 1, 1, black);
    gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                     GENERATE(GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR));
    // One texel to a pixel, so the bias is the level of detail. The first pixel is 0.4 of the way to the red texel.
    useExpression(
        gl, (version == 1 ? "texture2D" : "texture") + ("(image, vec2(gl_FragCoord.x / 2.0 + 0.2, 0), " + lod + ")"));
    CHECK(isClose({drawnColor(gl)}, {isMagnified ? Color{102, 0, 0, 255} : black}, 1));
}

TEST_CASE("filtering floats takes an extension, even one enabled late", "[texture]") {
    Context gl = webGl();
    newTexture(gl);
    gl.texImage2D(GL_TEXTURE_2D, 0, GL_R32F, 1, 1, 0, GL_RED, GL_FLOAT, std::array{1.0f});
    gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    useExpression(gl, "texture(image, vec2(0.5))");
    CHECK(drawnColor(gl) == black);
    gl.getExtension("OES_texture_float_linear");
    CHECK(drawnColor(gl) == red);
}

TEST_CASE("one texture is read through several samplers in one draw", "[texture]") {
    Context gl = webGl();
    const WebGLTexture texture = newTexture(gl, 2, 1, Colors{red, blue});
    const WebGLSampler repeating = gl.createSampler();
    gl.samplerParameteri(repeating, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.samplerParameteri(repeating, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl.activeTexture(GL_TEXTURE1);
    gl.bindTexture(GL_TEXTURE_2D, texture);
    gl.bindSampler(1, repeating);
    useExpression(gl, "max(texture(image, vec2(1.25)), texture(other, vec2(1.25)))",
                  "sampler2D other; uniform sampler2D");
    gl.uniform1i(gl.getUniformLocation(gl.getParameter(GL_CURRENT_PROGRAM), "other"), 1);
    CHECK(drawnColor(gl) == Color{255, 0, 255, 255});

    gl.deleteSampler(repeating);
    CHECK(gl.getParameter(GL_SAMPLER_BINDING) == nullptr);
    CHECK(drawnColor(gl) == blue);
}

TEST_CASE("WebGL refuses a texture of the wrong kind for its sampler", "[texture]") {
    Context gl = webGl();
    newTexture(gl);
    useExpression(gl, "vec4(texture(image, vec2(0.5)))", "usampler2D");
    CHECK(drawnColor(gl) == black);
    fillLevel(gl, GL_TEXTURE_2D, 0, 1, red);
    CHECK_ERROR(drawViewport(gl), GL_INVALID_OPERATION);

    gl.texStorage2D(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT16, 1, 1);
    useExpression(gl, "vec4(texture(image, vec3(0.5)))", "sampler2DShadow");
    CHECK_ERROR(drawViewport(gl), GL_INVALID_OPERATION);
    gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    CHECK(drawnColor(gl) == white);
}

TEST_CASE("in OpenGL ES the sampler's type decides whether depth is compared", "[texture]") {
    EsContext es = openGlEs();
    Context& gl = es;
    newTexture(gl);
    gl.texImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, 1, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT, std::array{0.2f});
    gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GENERATE(GL_NONE, GL_COMPARE_REF_TO_TEXTURE));
    useExpression(gl, "texture(image, vec2(0.5))");
    CHECK(drawnColor(gl) == Color{51, 0, 0, 255});
    useExpression(gl, "vec4(texture(image, vec3(0.1)), texture(image, vec3(0.3)), 0, 1)", "sampler2DShadow");
    CHECK(drawnColor(gl) == red);
    fillLevel(gl, GL_TEXTURE_2D, 0, 1, white);
    CHECK(drawnColor(gl) == black);
}

TEST_CASE("WebGL refuses to sample a level that is being drawn to", "[texture]") {
    Context gl = webGl();
    const WebGLTexture texture = newTexture(gl);
    fillLevel(gl, GL_TEXTURE_2D, 0, 2, green);
    fillLevel(gl, GL_TEXTURE_2D, 1, 1, red);
    useExpression(gl, "texture(image, vec2(0.5))");
    framebufferOf(gl, texture, 0);
    CHECK_ERROR(drawViewport(gl), GL_INVALID_OPERATION);
    framebufferOf(gl, texture, 1);
    CHECK(drawnColor(gl) == green);
    gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    CHECK_ERROR(drawViewport(gl), GL_INVALID_OPERATION);
}

TEST_CASE("depth reads as luminance in WebGL 1 and as red in WebGL 2, and starts at 1", "[texture]") {
    const int version = GENERATE(1, 2);
    Context gl = webGl(version);
    gl.getExtension("WEBGL_depth_texture");
    newTexture(gl);
    gl.texImage2D(GL_TEXTURE_2D, 0, version == 1 ? GL_DEPTH_COMPONENT : GL_DEPTH_COMPONENT16, 2, 2, 0,
                  GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, nullptr);
    useExpression(gl, version == 1 ? "texture2D(image, vec2(0.5))" : "texture(image, vec2(0.5))");
    CHECK(drawnColor(gl) == (version == 1 ? white : red));
}

TEST_CASE("OpenGL ES has swizzles and default textures, and WebGL has not", "[texture]") {
    EsContext es = openGlEs();
    fillLevel(es, GL_TEXTURE_2D, 0, 1, {10, 20, 30, 40});
    useExpression(es, "texture(image, vec2(0.5))");
    CHECK(drawnColor(es) == Color{10, 20, 30, 40});
    es.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_R, GL_ALPHA);
    es.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_A, GL_ONE);
    CHECK(drawnColor(es) == Color{40, 20, 30, 255});

    Context gl = webGl();
    CHECK_ERROR(fillLevel(gl, GL_TEXTURE_2D, 0, 1, red), GL_INVALID_OPERATION);
    newTexture(gl);
    CHECK_ERROR(gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_R, GL_ALPHA), GL_INVALID_ENUM);
}

TEST_CASE("a draw sees a texture as it was when the draw was made", "[texture]") {
    // The larger image is waited for, and the smaller one copied.
    const int size = GENERATE(2, 400);
    Context gl = webGl();
    const WebGLTexture texture = newTexture(gl);
    useExpression(gl, "texelFetch(image, ivec2(0), 0) + texelFetch(image, ivec2(1), 0)");
    int column = 0;
    const auto drawColumn = [&] {
        gl.viewport(column++, 0, 1, 1);
        drawViewport(gl);
    };

    fillLevel(gl, GL_TEXTURE_2D, 0, size, red);
    drawColumn();
    fillLevel(gl, GL_TEXTURE_2D, 0, size, green);
    drawColumn();
    gl.texSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size, size, GL_RGBA, GL_UNSIGNED_BYTE, Colors(size * size, blue));
    drawColumn();
    gl.texSubImage2D(GL_TEXTURE_2D, 0, 1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, red);
    drawColumn();
    gl.deleteTexture(texture);
    drawColumn();
    CHECK(readColors(gl, 5, 1) == Colors{red, green, blue, {255, 0, 255, 255}, black});
}

TEST_CASE("parameters convert between floats and integers, and bad ones change nothing", "[texture]") {
    Context gl = webGl();
    newTexture(gl);
    const auto parameter = [&](GLenum name) { return gl.getTexParameter(GL_TEXTURE_2D, name).as<double>(); };
    gl.texParameterf(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 2.6f);
    gl.texParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 1e30f);
    gl.texParameterf(GL_TEXTURE_2D, GL_TEXTURE_WRAP_R, GL_MIRRORED_REPEAT);
    gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_LOD, -3);
    CHECK_ERROR(gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, -1), GL_INVALID_VALUE);
    CHECK_ERROR(gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_R, GL_LINEAR), GL_INVALID_ENUM);
    CHECK(parameter(GL_TEXTURE_BASE_LEVEL) == 3);
    CHECK(parameter(GL_TEXTURE_MAX_LEVEL) == INT32_MAX);
    CHECK(parameter(GL_TEXTURE_WRAP_R) == GL_MIRRORED_REPEAT);
    CHECK(parameter(GL_TEXTURE_MIN_LOD) == -3);

    CHECK_ERROR(parameter(GL_TEXTURE_MAX_ANISOTROPY_EXT), GL_INVALID_ENUM);
    gl.getExtension("EXT_texture_filter_anisotropic");
    CHECK_ERROR(gl.texParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, 0.5f), GL_INVALID_VALUE);
    CHECK(parameter(GL_TEXTURE_MAX_ANISOTROPY_EXT) == 1);
    CHECK_ERROR(gl.samplerParameteri(gl.createSampler(), GL_TEXTURE_BASE_LEVEL, 0), GL_INVALID_ENUM);
}

TEST_CASE("each dialect takes its own texture formats", "[texture]") {
    struct Case {
        int version;
        const char* extension;
        GLenum internalFormat, format, type, error;
    };
    const Case row = GENERATE(values<Case>({
        {1, "", GL_LUMINANCE_ALPHA, GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE, GL_NO_ERROR},
        {1, "", GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_INVALID_VALUE},
        {1, "", GL_RGB, GL_RGBA, GL_UNSIGNED_BYTE, GL_INVALID_OPERATION},
        {1, "", GL_RGBA, GL_RGBA, GL_FLOAT, GL_INVALID_ENUM},
        {1, "OES_texture_float", GL_RGBA, GL_RGBA, GL_FLOAT, GL_NO_ERROR},
        {1, "OES_texture_half_float", GL_RGB, GL_RGB, GL_HALF_FLOAT, GL_INVALID_ENUM},
        {1, "OES_texture_half_float", GL_RGB, GL_RGB, GL_HALF_FLOAT_OES, GL_NO_ERROR},
        {1, "EXT_sRGB", GL_SRGB_EXT, GL_SRGB_EXT, GL_UNSIGNED_BYTE, GL_NO_ERROR},
        {2, "", GL_RGBA, GL_RGBA, GL_FLOAT, GL_INVALID_OPERATION},
        {2, "", GL_RGBA16F, GL_RGBA, GL_FLOAT, GL_NO_ERROR},
        {2, "", GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT_OES, GL_INVALID_ENUM},
        {2, "", GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, GL_INVALID_VALUE},
        {2, "", GL_LUMINANCE8_EXT, GL_LUMINANCE, GL_UNSIGNED_BYTE, GL_INVALID_VALUE},
        {2, "", GL_RGBA32UI, GL_RGBA_INTEGER, GL_INT, GL_INVALID_OPERATION},
    }));
    CAPTURE(row.version, row.internalFormat, row.format, row.type);
    Context gl = webGl(row.version);
    gl.getExtension(row.extension);
    newTexture(gl);
    CHECK_ERROR(gl.texImage2D(GL_TEXTURE_2D, 0, row.internalFormat, 1, 1, 0, row.format, row.type, nullptr), row.error);
}

TEST_CASE("OpenGL ES 2.0 takes no sized texture format", "[texture]") {
    EsContext gl = openGlEs(2);
    const auto define = [&](GLenum internalFormat) {
        gl.texImage2D(GL_TEXTURE_2D, 0, internalFormat, 1, 1, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, nullptr);
    };
    CHECK_ERROR(define(GL_DEPTH_STENCIL), GL_NO_ERROR);
    CHECK_ERROR(define(GL_DEPTH24_STENCIL8), GL_INVALID_OPERATION);
    CHECK_ERROR(define(GL_DEPTH32F_STENCIL8), GL_INVALID_VALUE);
}

TEST_CASE("storage that does not fit is OUT_OF_MEMORY, and the old contents stay", "[texture]") {
    Context gl({.width = 1, .height = 1, .antialias = false, .memoryLimit = 300'000});
    const WebGLTexture texture = newTexture(gl);
    fillLevel(gl, GL_TEXTURE_2D, 0, 250, red);
    CHECK_ERROR(fillLevel(gl, GL_TEXTURE_2D, 0, 251, green), GL_OUT_OF_MEMORY);
    CHECK_ERROR(gl.generateMipmap(GL_TEXTURE_2D), GL_OUT_OF_MEMORY);
    CHECK_ERROR(gl.texStorage2D(GL_TEXTURE_2D, 1, GL_RGBA32F, 16384, 16384), GL_OUT_OF_MEMORY);
    CHECK(gl.getTexParameter(GL_TEXTURE_2D, GL_TEXTURE_IMMUTABLE_FORMAT) == false);
    CHECK_ERROR(gl.copyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 0, 0, 200, 200, 0), GL_OUT_OF_MEMORY);
    useExpression(gl, "texture(image, vec2(0.5))");
    CHECK(drawnColor(gl) == red);

    SECTION("an image that a draw still needs is waited for") {
        drawViewport(gl);
        CHECK_ERROR(fillLevel(gl, GL_TEXTURE_2D, 0, 250, green), GL_NO_ERROR);
        CHECK(readColor(gl) == red);
        drawViewport(gl);
        gl.deleteTexture(texture);
        CHECK_ERROR(newRenderbuffer(gl, GL_RGBA8, 250, 250), GL_NO_ERROR);
        CHECK(readColor(gl) == green);
    }
    SECTION("a renderbuffer keeps its size") {
        newRenderbuffer(gl, GL_RGBA8, 4, 4);
        CHECK_ERROR(gl.renderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 200, 200), GL_OUT_OF_MEMORY);
        CHECK(gl.getRenderbufferParameter(GL_RENDERBUFFER, GL_RENDERBUFFER_WIDTH) == 4);
    }
}

TEST_CASE("a refusal names the call, the argument and the rule", "[texture]") {
    std::string message;
    Context gl = webGl();
    gl.setErrorCallback([&](GLenum, std::string_view text) { message = text; });
    newTexture(gl, 4, 4, nullptr);
    gl.texSubImage2D(GL_TEXTURE_2D, 0, 3, 0, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, Colors(2));
    CHECK(message == "texSubImage2D: xOffset + width is 5, but the level's width is 4");
    gl.texImage2D(GL_TEXTURE_2D, 0, GL_RGB, 3, 2, 0, GL_RGB, GL_UNSIGNED_BYTE, std::array<uint8_t, 18>{});
    CHECK(message == "texImage2D: the pixels need 21 bytes, but the array holds 18");
    newFramebuffer(gl);
    gl.clear(GL_COLOR_BUFFER_BIT);
    CHECK(message == "clear: the framebuffer is incomplete: nothing is attached");
}

}  // namespace
}  // namespace lanegl::test
