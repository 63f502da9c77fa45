// Making images from images: mipmaps, copies and blits.
#include <climits>
#include <cmath>

#include "images/helpers.hpp"
#include "support/environment.hpp"

namespace lanegl::test {
namespace {

Colors halved(const Colors& colors, int width, int height) {
    Colors result(width * height / 4);
    for (int i = 0; i < int(result.size()); ++i) {
        const int first = i / (width / 2) * 2 * width + i % (width / 2) * 2;
        for (int channel = 0; channel < 4; ++channel) {
            int sum = 0;
            for (const int offset : {0, 1, width, width + 1}) sum += colors[first + offset][channel];
            result[i][channel] = uint8_t((sum + 2) / 4);
        }
    }
    return result;
}

// One axis of a blit, as OpenGL ES 3.0 section 4.3.3 defines it.
struct BlitAxis {
    int source0, source1, destination0, destination1;

    bool covers(int pixel) const { return (pixel >= destination0) != (pixel >= destination1); }
    double sourceOf(int pixel) const {
        return source0 + (pixel + 0.5 - destination0) * (source1 - source0) / (destination1 - destination0);
    }
};

Color sampled(const Colors& colors, int size, double x, double y, GLenum filter) {
    const auto texel = [&](double column, double row) {
        return colors[std::clamp(int(std::floor(row)), 0, size - 1) * size +
                      std::clamp(int(std::floor(column)), 0, size - 1)];
    };
    if (filter == GL_NEAREST) return texel(x, y);
    x -= 0.5, y -= 0.5;
    Color color;
    for (int channel = 0; channel < 4; ++channel) {
        const auto along = [&](double row) {
            return std::lerp(texel(x, row)[channel], texel(x + 1, row)[channel], x - std::floor(x));
        };
        color[channel] = uint8_t(std::lround(std::lerp(along(y), along(y + 1), y - std::floor(y))));
    }
    return color;
}

void attachRenderbuffer(Context& gl, GLenum attachment, GLenum format, int samples = 0) {
    gl.framebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, newRenderbuffer(gl, format, 8, 8, samples));
}

TEST_CASE("each mipmap level is the mean of the one above", "[mipmap]") {
    int width = 512, height = 256;
    Colors above = randomColors(width * height, 1);
    Context gl = webGl();
    const WebGLTexture texture = newTexture(gl, width, height, above);
    gl.generateMipmap(GL_TEXTURE_2D);
    for (int level = 1; height > 1; ++level, width /= 2, height /= 2) {
        const Colors actual = readTexture(gl, texture, width / 2, height / 2, level);
        CHECK(isClose(actual, halved(above, width, height), 1));
        above = actual;
    }
}

TEST_CASE("mipmaps average the slices of a 3D texture, but not the layers of an array", "[mipmap]") {
    const GLenum target = GENERATE(GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY);
    Colors texels(8, {200, 0, 0, 255});
    std::fill_n(texels.begin() + 4, 4, Color{0, 0, 100, 255});
    Context gl = webGl();
    const WebGLTexture texture = newTexture(gl, target);
    gl.texImage3D(target, 0, GL_RGBA8, 2, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    gl.generateMipmap(target);
    newFramebuffer(gl);
    gl.framebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 1, target == GL_TEXTURE_3D ? 0 : 1);
    CHECK(readColor(gl) == (target == GL_TEXTURE_3D ? Color{100, 0, 50, 255} : texels[4]));
}

TEST_CASE("mipmaps come from what was drawn, and leave the levels outside the range", "[mipmap]") {
    Context gl = webGl();
    const WebGLTexture texture = newTexture(gl, 4, 4, nullptr);
    fillLevel(gl, GL_TEXTURE_2D, 2, 1, blue);
    framebufferOf(gl, texture);
    gl.clearColor(0, 1, 0, 1);
    gl.clear(GL_COLOR_BUFFER_BIT);
    gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 1);
    gl.generateMipmap(GL_TEXTURE_2D);
    gl.texParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 2);
    CHECK(readTexture(gl, texture, 2, 2, 1) == Colors(4, green));
    CHECK(readTexture(gl, texture, 1, 1, 2) == Colors{blue});
}

TEST_CASE("a copy leaves alone what lies outside the read buffer", "[copy]") {
    Context gl = webGl();
    const WebGLFramebuffer source = framebufferOf(gl, newTexture(gl, 2, 1, Colors{red, green}));
    const WebGLTexture copy = newTexture(gl, 3, 1, Colors(3, white));
    gl.copyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 0, 3, 1);
    CHECK(readTexture(gl, copy, 3, 1) == Colors{green, white, white});

    gl.bindFramebuffer(GL_FRAMEBUFFER, source);
    gl.copyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, -1, 0, 3, 1, 0);
    CHECK(readTexture(gl, copy, 3, 1) == Colors{nothing, red, green});
}

TEST_CASE("luminance is copied from red", "[copy]") {
    Context gl = webGl(1);
    framebufferOf(gl, newTexture(gl, 1, 1, Color{10, 20, 30, 40}));
    newTexture(gl);
    gl.copyTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE_ALPHA, 0, 0, 1, 1, 0);
    gl.bindFramebuffer(GL_FRAMEBUFFER, nullptr);
    useExpression(gl, "texture2D(image, vec2(0.5))");
    CHECK(drawnColor(gl) == Color{10, 10, 10, 40});
}

TEST_CASE("a copy keeps the type, encoding and sizes of its channels", "[copy]") {
    struct Case {
        GLenum from, to, error;
    };
    const Case row = GENERATE(values<Case>({
        {GL_RGBA8, GL_RG8, GL_NO_ERROR},
        {GL_RGBA8, GL_ALPHA, GL_NO_ERROR},
        {GL_RGBA4, GL_RGB, GL_NO_ERROR},
        {GL_R8, GL_LUMINANCE, GL_NO_ERROR},
        {GL_RGBA16I, GL_R16I, GL_NO_ERROR},
        {GL_RGBA16F, GL_RGB16F, GL_NO_ERROR},
        {GL_RGB8, GL_RGBA, GL_INVALID_OPERATION},
        {GL_RG8, GL_LUMINANCE_ALPHA, GL_INVALID_OPERATION},
        {GL_RGBA8, GL_RGB565, GL_INVALID_OPERATION},
        {GL_RGBA8, GL_SRGB8_ALPHA8, GL_INVALID_OPERATION},
        {GL_RGBA8, GL_RGBA8_SNORM, GL_INVALID_OPERATION},
        {GL_RGBA8I, GL_RGBA8UI, GL_INVALID_OPERATION},
        {GL_RGBA8UI, GL_RGBA, GL_INVALID_OPERATION},
        {GL_RGB10_A2, GL_RGBA, GL_INVALID_OPERATION},
        {GL_RGBA32F, GL_RGBA, GL_INVALID_OPERATION},
        {GL_RGBA8, GL_DEPTH_COMPONENT16, GL_INVALID_OPERATION},
        {GL_RGBA8, GL_RED, GL_INVALID_ENUM},
    }));
    CAPTURE(row.from, row.to);
    Context gl = webGl();
    gl.getExtension("EXT_color_buffer_float");
    newFramebuffer(gl);
    attachRenderbuffer(gl, GL_COLOR_ATTACHMENT0, row.from);
    newTexture(gl);
    CHECK_ERROR(gl.copyTexImage2D(GL_TEXTURE_2D, 0, row.to, 0, 0, 2, 2, 0), row.error);
}

TEST_CASE("an unsized copy takes its precision from the buffer", "[copy]") {
    const auto [from, to, greenBits] = GENERATE(table<GLenum, GLenum, int>({
        {GL_RGBA4, GL_RGBA, 4},
        {GL_RGBA4, GL_RGB, 6},
        {GL_RGB5_A1, GL_RGBA, 5},
        {GL_RGBA8, GL_RGB, 8},
    }));
    Context gl = webGl();
    newFramebuffer(gl);
    attachRenderbuffer(gl, GL_COLOR_ATTACHMENT0, from);
    const WebGLTexture copy = newTexture(gl);
    gl.copyTexImage2D(GL_TEXTURE_2D, 0, to, 0, 0, 2, 2, 0);
    framebufferOf(gl, copy);
    CHECK(gl.getParameter(GL_GREEN_BITS).as<int>() == greenBits);
}

TEST_CASE("copying within one image works in OpenGL ES and is refused in WebGL", "[copy]") {
    const auto shiftRight = [](Context& gl) {
        framebufferOf(gl, newTexture(gl, 3, 1, Colors{red, green, blue}));
        gl.copyTexSubImage2D(GL_TEXTURE_2D, 0, 1, 0, 0, 0, 2, 1);
    };
    EsContext es = openGlEs();
    shiftRight(es);
    CHECK(readColors(es, 3, 1) == Colors{red, red, green});
    Context gl = webGl();
    CHECK_ERROR(shiftRight(gl), GL_INVALID_OPERATION);
}

TEST_CASE("blits scale, mirror, filter and clip as the specification says", "[blit]") {
    const GLenum filter = GENERATE(GL_NEAREST, GL_LINEAR);
    constexpr int sourceSize = 13, size = 70;
    const Colors source = randomColors(sourceSize * sourceSize, 2), background(size * size, white);
    Context gl = webGl();
    const WebGLFramebuffer from = framebufferOf(gl, newTexture(gl, sourceSize, sourceSize, source));
    const WebGLFramebuffer to = framebufferOf(gl, newTexture(gl, size, size, background));
    gl.enable(GL_SCISSOR_TEST);
    gl.scissor(2, 0, size, size - 3);

    std::mt19937 random(3);
    const auto randomAxis = [&] {
        const auto near = [&](int limit) { return int(random() % (limit + 8)) - 4; };
        BlitAxis axis = {near(sourceSize), near(sourceSize), near(size), near(size)};
        if (random() % 3 == 0) axis.destination1 = axis.destination0 + axis.source1 - axis.source0;
        return axis;
    };
    for (int round = 0; round < 100; ++round) {
        const BlitAxis x = randomAxis(), y = randomAxis();
        Colors expected = background;
        for (int row = 0; row < size - 3; ++row) {
            for (int column = 2; column < size; ++column) {
                if (!x.covers(column) || !y.covers(row) || x.source0 == x.source1 || y.source0 == y.source1) continue;
                const double s = x.sourceOf(column), t = y.sourceOf(row);
                if (std::min(s, t) >= 0 && std::max(s, t) < sourceSize)
                    expected[row * size + column] = sampled(source, sourceSize, s, t, filter);
            }
        }

        gl.texSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size, size, GL_RGBA, GL_UNSIGNED_BYTE, background);
        gl.bindFramebuffer(GL_READ_FRAMEBUFFER, from);
        gl.blitFramebuffer(x.source0, y.source0, x.source1, y.source1, x.destination0, y.destination0, x.destination1,
                           y.destination1, GL_COLOR_BUFFER_BIT, filter);
        gl.bindFramebuffer(GL_READ_FRAMEBUFFER, to);
        CAPTURE(filter, round);
        REQUIRE(isClose(readColors(gl, size, size), expected, filter == GL_NEAREST ? 0 : 2));
    }
}

TEST_CASE("mipmaps and filtered blits give the same bytes on any number of threads", "[blit]") {
    const auto shrinkAndEnlarge = [](const char* threads) {
        const ScopedVariable variable("LANEGL_THREADS", threads);
        Context gl = webGl();
        const WebGLTexture texture = newTexture(gl, 333, 301, randomColors(333 * 301, 4));
        gl.generateMipmap(GL_TEXTURE_2D);
        const WebGLFramebuffer to = framebufferOf(gl, texture, 0);
        framebufferOf(gl, texture, 1, GL_READ_FRAMEBUFFER);
        gl.blitFramebuffer(0, 0, 166, 150, 333, 0, 0, 301, GL_COLOR_BUFFER_BIT, GL_LINEAR);
        gl.bindFramebuffer(GL_READ_FRAMEBUFFER, to);
        return readColors(gl, 333, 301);
    };
    CHECK((shrinkAndEnlarge("1") == shrinkAndEnlarge("3")));
}

TEST_CASE("a blit converts to each draw buffer's format", "[blit]") {
    const GLenum filter = GENERATE(GL_NEAREST, GL_LINEAR);
    Context gl = webGl();
    gl.getExtension("EXT_color_buffer_float");
    const WebGLTexture encoded = newTexture(gl);
    gl.texImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, Color{188, 0, 255, 255});
    const WebGLFramebuffer to = newFramebuffer(gl);
    attachRenderbuffer(gl, GL_COLOR_ATTACHMENT0, GL_R8);
    attachRenderbuffer(gl, GL_COLOR_ATTACHMENT1, GL_RGBA32F);
    gl.drawBuffers({GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    framebufferOf(gl, encoded, 0, GL_READ_FRAMEBUFFER);
    gl.blitFramebuffer(0, 0, 1, 1, 0, 0, 8, 8, GL_COLOR_BUFFER_BIT, filter);

    gl.bindFramebuffer(GL_READ_FRAMEBUFFER, to);
    CHECK(readColor(gl, 7, 7) == Color{128, 0, 0, 255});
    gl.readBuffer(GL_COLOR_ATTACHMENT1);
    std::array<float, 4> linear{};
    gl.readPixels(7, 7, 1, 1, GL_RGBA, GL_FLOAT, linear);
    CHECK(linear[0] == Approx(std::pow((188 / 255.0 + 0.055) / 1.055, 2.4)).margin(1e-3));
    CHECK(linear[2] == Approx(1));
}

TEST_CASE("a blit of depth or stencil leaves the other as it is", "[blit]") {
    const GLenum format = GENERATE(GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8);
    const int samples = GENERATE(0, 4);
    const GLbitfield mask =
        GENERATE(GL_DEPTH_BUFFER_BIT, GL_STENCIL_BUFFER_BIT, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    CAPTURE(format, samples, mask);
    Context gl = webGl();
    const WebGLFramebuffer from = newFramebuffer(gl);
    attachRenderbuffer(gl, GL_DEPTH_STENCIL_ATTACHMENT, format, samples);
    gl.clearBufferfi(GL_DEPTH_STENCIL, 0, 0.75f, 9);
    const WebGLFramebuffer to = newFramebuffer(gl);
    attachRenderbuffer(gl, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attachRenderbuffer(gl, GL_DEPTH_STENCIL_ATTACHMENT, format);
    gl.clearBufferfi(GL_DEPTH_STENCIL, 0, 0.25f, 3);
    gl.bindFramebuffer(GL_READ_FRAMEBUFFER, from);
    gl.blitFramebuffer(0, 0, 8, 8, 0, 0, 8, 8, mask, GL_NEAREST);

    // This draw passes only if both hold what they should.
    gl.bindFramebuffer(GL_READ_FRAMEBUFFER, to);
    gl.enable(GL_DEPTH_TEST);
    gl.enable(GL_STENCIL_TEST);
    gl.depthFunc(mask & GL_DEPTH_BUFFER_BIT ? GL_LESS : GL_GREATER);
    gl.stencilFunc(GL_EQUAL, mask & GL_STENCIL_BUFFER_BIT ? 9 : 3, 0xFF);
    useExpression(gl, "vec4(1.0)");
    CHECK(drawnColor(gl) == white);
}

TEST_CASE("a multisampled buffer is resolved only in place and in its own format", "[blit]") {
    Context gl = webGl();
    const WebGLFramebuffer samples = newFramebuffer(gl);
    attachRenderbuffer(gl, GL_COLOR_ATTACHMENT0, GL_RGBA8, 2);
    CHECK(gl.getParameter(GL_SAMPLES) == 4);
    gl.clearBufferfv(GL_COLOR, 0, {0, 1, 0, 1});
    Color pixel;
    CHECK_ERROR(gl.readPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel), GL_INVALID_OPERATION);

    const auto blit = [&](int destinationLeft) {
        gl.blitFramebuffer(1, 0, 2, 8, destinationLeft, 0, 2, 8, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    };
    newFramebuffer(gl);
    attachRenderbuffer(gl, GL_COLOR_ATTACHMENT0, GL_RGB8);
    gl.bindFramebuffer(GL_READ_FRAMEBUFFER, samples);
    CHECK_ERROR(blit(1), GL_INVALID_OPERATION);
    gl.bindFramebuffer(GL_DRAW_FRAMEBUFFER, nullptr);
    CHECK_ERROR(blit(0), GL_INVALID_OPERATION);
    CHECK_ERROR(blit(1), GL_NO_ERROR);
    gl.bindFramebuffer(GL_READ_FRAMEBUFFER, nullptr);
    CHECK(readColors(gl, 3, 1) == Colors{nothing, green, nothing});
    CHECK_ERROR(blit(1), GL_INVALID_OPERATION);
}

TEST_CASE("blit rectangles may be as large as an int", "[blit]") {
    const auto blitHuge = [](Context& gl, int low) {
        framebufferOf(gl, newTexture(gl, 1, 1, green), 0, GL_READ_FRAMEBUFFER);
        gl.blitFramebuffer(0, 0, 1, 1, low, low, INT_MAX, INT_MAX, GL_COLOR_BUFFER_BIT, GL_LINEAR);
        gl.bindFramebuffer(GL_READ_FRAMEBUFFER, nullptr);
    };
    EsContext es = openGlEs();
    blitHuge(es, INT_MIN);
    CHECK(readColors(es, 8, 8) == Colors(64, green));
    Context gl = webGl();
    CHECK_ERROR(blitHuge(gl, 0), GL_NO_ERROR);
    CHECK_ERROR(blitHuge(gl, -1), GL_INVALID_VALUE);
}

}  // namespace
}  // namespace lanegl::test
