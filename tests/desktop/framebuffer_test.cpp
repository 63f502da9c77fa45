// Attachments, draw buffers, clears and blits.
#include "canvas.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

constexpr int side = Canvas::side;
constexpr Pixel black{0, 0, 0, 255}, red{255, 0, 0, 255}, green{0, 255, 0, 255};

GLuint bindNewFramebuffer() {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return framebuffer;
}

void attachRenderbuffer(GLenum attachment, GLenum format, int samples = 0) {
    GLuint renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, side, side);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

GLuint framebufferOf(GLenum format, int samples = 0, GLenum attachment = GL_COLOR_ATTACHMENT0) {
    const GLuint framebuffer = bindNewFramebuffer();
    attachRenderbuffer(attachment, format, samples);
    REQUIRE(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE);
    return framebuffer;
}

// RGBA8, with six layers or faces unless told otherwise.
GLuint layeredTexture(GLenum target, int layers = 6) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    if (target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY) {
        glTexImage3DMultisample(target, 4, GL_RGBA8, side, side, layers, GL_TRUE);
    } else if (target == GL_TEXTURE_CUBE_MAP) {
        glTexStorage2D(target, 1, GL_RGBA8, side, side);
    } else {
        glTexStorage3D(target, 1, GL_RGBA8, side, side, layers);
    }
    return texture;
}

void clearTo(Pixel color) {
    const auto unit = [&](int channel) { return float(color[channel]) / 255; };
    glClearColor(unit(0), unit(1), unit(2), unit(3));
    glClear(GL_COLOR_BUFFER_BIT);
}

// Red on the left half, and green on the right.
void clearToHalves() {
    clearTo(green);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, side / 2, side);
    clearTo(red);
    glDisable(GL_SCISSOR_TEST);
}

// The destination is left bound for reading too.
void blit(GLuint from, GLuint to, GLbitfield mask = GL_COLOR_BUFFER_BIT, int x0 = 0, int x1 = side) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, side, side, x0, 0, x1, side, mask, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, to);
}

uint32_t readDepthStencil() {
    uint32_t word = 0;
    glReadPixels(1, 1, 1, 1, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, &word);
    return word;
}

TEST_CASE_METHOD(CoreCanvas, "a pbuffer's one colour buffer is its front and its back", "[framebuffers]") {
    glDrawBuffer(GL_FRONT);
    clearTo(red);
    glDrawBuffer(GL_NONE);
    clearTo(green);
    glReadBuffer(GL_BACK_LEFT);
    CHECK(readPixel() == red);
    for (const GLenum missing : {GL_RIGHT, GL_COLOR_ATTACHMENT0}) {
        glDrawBuffer(missing);
        CHECK(glGetError() == GL_INVALID_OPERATION);
    }
    GLint bits = 0;
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_FRONT_LEFT, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE, &bits);
    CHECK(bits == 8);
}

TEST_CASE_METHOD(CoreCanvas, "a renderbuffer may be unsized, but not compressed", "[framebuffers]") {
    framebufferOf(GL_RG);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_COMPRESSED_RG, side, side);
    CHECK(glGetError() == GL_INVALID_ENUM);
}

TEST_CASE_METHOD(CoreCanvas, "draw buffers name attachments in any order, but each once", "[framebuffers]") {
    framebufferOf(GL_RGB5);
    attachRenderbuffer(GL_COLOR_ATTACHMENT3, GL_RGB32F);
    const GLenum swapped[] = {GL_COLOR_ATTACHMENT3, GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT3};
    glDrawBuffers(2, swapped);
    glDrawBuffers(3, swapped);
    CHECK(glGetError() == GL_INVALID_OPERATION);
    useShaders(coveringVertexShader,
               "layout(location = 0) out vec4 a; layout(location = 1) out vec4 b;"
               "void main() { a = vec4(1, 0, 0, 0); b = vec4(0, 1, 0, 0); }");
    glDrawArrays(GL_TRIANGLES, 0, 3);
    CHECK(readPixel() == green);
    glReadBuffer(GL_COLOR_ATTACHMENT3);
    CHECK(readPixel() == red);
}

TEST_CASE_METHOD(CoreCanvas, "a clear reaches every layer of a layered attachment", "[framebuffers]") {
    const GLenum target =
        GENERATE(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_2D_MULTISAMPLE_ARRAY);
    const GLuint texture = layeredTexture(target), framebuffer = bindNewFramebuffer();
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    clearTo(green);
    attachRenderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT, target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY ? 4 : 0);
    CHECK(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_INCOMPLETE_LAYER_TARGETS);

    const auto attachLayer = [&](int layer) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        if (target != GL_TEXTURE_CUBE_MAP)
            return glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, layer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_CUBE_MAP_POSITIVE_X + layer, texture,
                               0);
    };
    attachLayer(2);
    clearTo(red);
    for (int layer = 0; layer < 6; ++layer) {
        CAPTURE(target, layer);
        attachLayer(layer);
        blit(framebuffer, 0);
        CHECK(readPixel() == (layer == 2 ? red : green));
    }
}

TEST_CASE_METHOD(CoreCanvas, "samples are resolved, repeated and copied between places and formats", "[framebuffers]") {
    const GLuint single = framebufferOf(GL_RGBA16F), first = framebufferOf(GL_RGBA8, 2),
                 second = framebufferOf(GL_RGB8, 4);
    glBindFramebuffer(GL_FRAMEBUFFER, single);
    clearToHalves();
    blit(single, first);
    blit(first, second, GL_COLOR_BUFFER_BIT, side, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    clearTo(black);
    blit(second, 0, GL_COLOR_BUFFER_BIT, 2, side + 2);
    CHECK(readPixel(1) == black);
    CHECK(readPixel(side / 2 + 1) == green);
    CHECK(readPixel(side / 2 + 2) == red);
    blit(second, 0, GL_COLOR_BUFFER_BIT, 0, side / 2);
    CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE_METHOD(CoreCanvas, "multisampled integers resolve to one of their samples", "[framebuffers]") {
    const GLuint to = framebufferOf(GL_R32I), from = framebufferOf(GL_RGB16I, 1);
    const GLint values[] = {-300, 0, 0, 0};
    glClearBufferiv(GL_COLOR, 0, values);
    blit(from, to);
    GLint value = 0;
    glReadPixels(3, 3, 1, 1, GL_RED_INTEGER, GL_INT, &value);
    CHECK(value == -300);
}

TEST_CASE_METHOD(CoreCanvas, "a blit of depth or stencil leaves the other as it is", "[framebuffers]") {
    const GLenum format = GENERATE(GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8);
    const int samples = GENERATE(0, 4);
    const GLuint from = framebufferOf(format, samples, GL_DEPTH_STENCIL_ATTACHMENT);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 7);
    const GLuint to = framebufferOf(format, 0, GL_DEPTH_STENCIL_ATTACHMENT);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 0, 3);
    blit(from, to, GL_DEPTH_BUFFER_BIT);
    CHECK(readDepthStencil() == 0xffffff03);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 0, 3);
    blit(from, to, GL_STENCIL_BUFFER_BIT);
    CHECK(readDepthStencil() == 7);
}

// llvmpipe calls this framebuffer unsupported, as it may.
TEST_CASE_METHOD(CoreCanvas, "depth and stencil may be separate images", "[framebuffers]") {
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 7);
    const GLuint separate = framebufferOf(GL_DEPTH_COMPONENT24, 0, GL_DEPTH_ATTACHMENT);
    attachRenderbuffer(GL_STENCIL_ATTACHMENT, GL_STENCIL_INDEX4);
    blit(0, separate, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    CHECK(readDepthStencil() == 0xffffff07);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 0, 5);
    blit(separate, 0, GL_STENCIL_BUFFER_BIT);
    CHECK(readDepthStencil() == 0xffffff05);
}

TEST_CASE_METHOD(CoreCanvas, "a blit may stay within one image", "[framebuffers]") {
    clearToHalves();
    glBlitFramebuffer(0, 0, 2, 2, side - 4, 0, side, 4, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    CHECK(readPixel(side - 1) == red);
    CHECK(readPixel(side - 5) == green);
}

TEST_CASE_METHOD(CoreCanvas, "clears and blits convert sRGB only under FRAMEBUFFER_SRGB", "[framebuffers]") {
    const bool converts = GENERATE(false, true);
    const int samples = GENERATE(0, 4);
    CAPTURE(converts, samples);
    if (converts) glEnable(GL_FRAMEBUFFER_SRGB);
    const GLuint linear = framebufferOf(GL_RGBA8), encoded = framebufferOf(GL_SRGB8_ALPHA8);
    const GLuint source = framebufferOf(GL_SRGB8_ALPHA8, samples);
    clearTo({51, 0, 0, 255});
    blit(source, encoded);
    CHECK(readPixel()[0] == (converts ? 124 : 51));
    blit(source, linear);
    CHECK(readPixel()[0] == Approx(51).margin(converts ? 1 : 0));
}

}  // namespace
}  // namespace lanegl::test
