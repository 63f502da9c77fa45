// Formats, and pixels on their way into and out of images.
#include <algorithm>
#include <cmath>
#include <random>

#include "canvas.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

using Bytes = std::vector<uint8_t>;

GLuint makeTexture(GLenum target) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    return texture;
}

// The texture is left bound, and attached to a new framebuffer.
void makeTarget(GLenum attachment, GLenum internalFormat, int width, int height, GLenum format, GLenum type,
                const void* pixels) {
    const GLuint texture = makeTexture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GLint(internalFormat), width, height, 0, format, type, pixels);
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    REQUIRE(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE);
}

template <class T>
std::vector<T> readRow(int width, GLenum format, GLenum type, size_t perPixel = 1) {
    std::vector<T> values(width * perPixel);
    glReadPixels(0, 0, width, 1, format, type, values.data());
    return values;
}

template <class T>
std::vector<T> texImage(GLenum target, GLenum format, GLenum type, size_t count) {
    std::vector<T> values(count);
    glGetTexImage(target, 0, format, type, values.data());
    return values;
}

TEST_CASE_METHOD(CoreCanvas, "packed types have the fields of tables 3.6 to 3.8", "[pixels]") {
    struct Row {
        GLenum format, type;
        uint32_t red, green, alpha;  // the pixel in which only that one is 1
    };
    const Row row = GENERATE(Row{GL_RGB, GL_UNSIGNED_BYTE_3_3_2, 0xe0, 0x1c, 0},
                             Row{GL_RGB, GL_UNSIGNED_BYTE_2_3_3_REV, 0x07, 0x38, 0},
                             Row{GL_RGB, GL_UNSIGNED_SHORT_5_6_5_REV, 0x001f, 0x07e0, 0},
                             Row{GL_BGRA, GL_UNSIGNED_SHORT_4_4_4_4, 0x00f0, 0x0f00, 0x000f},
                             Row{GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4_REV, 0x000f, 0x00f0, 0xf000},
                             Row{GL_BGRA, GL_UNSIGNED_SHORT_1_5_5_5_REV, 0x7c00, 0x03e0, 0x8000},
                             Row{GL_RGBA, GL_UNSIGNED_INT_8_8_8_8, 0xff000000, 0x00ff0000, 0x000000ff},
                             Row{GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, 0x00ff0000, 0x0000ff00, 0xff000000},
                             Row{GL_RGBA, GL_UNSIGNED_INT_10_10_10_2, 0xffc00000, 0x003ff000, 0x00000003},
                             Row{GL_BGRA, GL_UNSIGNED_INT_2_10_10_10_REV, 0x3ff00000, 0x000ffc00, 0xc0000000});
    CAPTURE(row.format, row.type);
    // With the default alignment, each row of one pixel is a word.
    const std::vector<uint32_t> packed = {row.red, row.green, row.alpha};
    const uint32_t opaque = row.alpha ? 0 : 0xff000000;
    makeTarget(GL_COLOR_ATTACHMENT0, GL_RGBA8, 1, 3, row.format, row.type, packed.data());
    CHECK(texImage<uint32_t>(GL_TEXTURE_2D, GL_RGBA, GL_UNSIGNED_BYTE, 3) ==
          std::vector<uint32_t>{0xff | opaque, 0xff00 | opaque, 0xff000000});
    CHECK(texImage<uint32_t>(GL_TEXTURE_2D, row.format, row.type, 3) == packed);
}

TEST_CASE_METHOD(CoreCanvas, "bytes are read in any order and width, and nothing past them is written", "[pixels]") {
    using Order = std::pair<GLenum, std::vector<int>>;
    const auto [format, channels] = GENERATE(Order{GL_RGB, {0, 1, 2}}, Order{GL_BGR, {2, 1, 0}}, Order{GL_GREEN, {1}},
                                             Order{GL_RG, {0, 1}}, Order{GL_BGRA, {2, 1, 0, 3}});
    constexpr int most = 50, height = 2;
    Bytes texels(size_t(4) * most * height);
    std::ranges::generate(texels, [random = std::mt19937(1)]() mutable { return uint8_t(random()); });
    makeTarget(GL_COLOR_ATTACHMENT0, GL_RGBA, most, height, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    for (int width = 1; width <= most; ++width) {
        Bytes wanted;
        for (int pixel = 0; pixel < width * height; ++pixel)
            for (const int channel : channels)
                wanted.push_back(texels[4 * (pixel / width * most + pixel % width) + channel]);
        wanted.resize(wanted.size() + 16, 0xa5);
        Bytes read(wanted.size(), 0xa5);
        glReadPixels(0, 0, width, height, format, GL_UNSIGNED_BYTE, read.data());
        REQUIRE(read == wanted);
    }
}

TEST_CASE_METHOD(CoreCanvas, "depth is read as floats from every format", "[pixels]") {
    using Format = std::pair<GLenum, double>;
    const auto [format, step] = GENERATE(Format{GL_DEPTH_COMPONENT16, 0x1p-16}, Format{GL_DEPTH_COMPONENT, 0x1p-23},
                                         Format{GL_DEPTH_COMPONENT32, 0x1p-23}, Format{GL_DEPTH24_STENCIL8, 0x1p-23},
                                         Format{GL_DEPTH_COMPONENT32F, 0}, Format{GL_DEPTH32F_STENCIL8, 0});
    constexpr int width = 147;
    std::vector<float> depths(width);
    for (int x = 0; x < width; ++x) depths[x] = float(x) / (width - 1);
    makeTarget(GL_DEPTH_ATTACHMENT, format, width, 1, GL_DEPTH_COMPONENT, GL_FLOAT, depths.data());
    const auto floats = readRow<float>(width, GL_DEPTH_COMPONENT, GL_FLOAT);
    const auto words = readRow<uint32_t>(width, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT);
    const auto shorts = readRow<int16_t>(width, GL_DEPTH_COMPONENT, GL_SHORT);
    for (int x = 0; x < width; ++x) {
        CAPTURE(format, x);
        REQUIRE(std::abs(floats[x] - depths[x]) <= step);
        REQUIRE(std::abs(words[x] / double(UINT32_MAX) - depths[x]) <= step + 0x1p-23);
        REQUIRE(std::abs(shorts[x] / 32767.0 - depths[x]) <= 0x1p-14);
    }
    CHECK(floats.back() == 1);
}

TEST_CASE_METHOD(CoreCanvas, "stencil is read as a number, masked to its type", "[pixels]") {
    glClearStencil(200);
    glClear(GL_STENCIL_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    CHECK(readRow<uint8_t>(1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE)[0] == 200);
    CHECK(readRow<int8_t>(1, GL_STENCIL_INDEX, GL_BYTE)[0] == 72);
    CHECK(readRow<int32_t>(1, GL_STENCIL_INDEX, GL_INT)[0] == 200);
    CHECK(readRow<float>(1, GL_STENCIL_INDEX, GL_FLOAT)[0] == 200);
    CHECK(readRow<uint32_t>(1, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8)[0] == 0xffffff00 + 200);
}

TEST_CASE_METHOD(CoreCanvas, "32-bit types are normalized, and integers are clamped to what holds them", "[pixels]") {
    const uint32_t words[] = {0, 0x40000000, 0xc0000000, UINT32_MAX};
    makeTarget(GL_COLOR_ATTACHMENT0, GL_R32F, 4, 1, GL_RED, GL_UNSIGNED_INT, words);
    CHECK(readRow<float>(4, GL_RED, GL_FLOAT) == std::vector<float>{0, 0.25f, 0.75f, 1});
    CHECK(readRow<uint32_t>(4, GL_RED, GL_UNSIGNED_INT)[3] == UINT32_MAX);  // llvmpipe overflows to 0
    CHECK(std::abs(readRow<int32_t>(4, GL_RED, GL_INT)[2] - 0x60000000) <= 1);

    const int32_t integers[] = {-5, 5, 200, 70000};
    makeTarget(GL_COLOR_ATTACHMENT0, GL_RGB16UI, 4, 1, GL_BLUE_INTEGER, GL_INT, integers);
    CHECK(readRow<int32_t>(4, GL_BLUE_INTEGER, GL_INT) == std::vector<int32_t>{0, 5, 200, 65535});
    CHECK(readRow<int8_t>(4, GL_BLUE_INTEGER, GL_BYTE) == std::vector<int8_t>{0, 5, 127, 127});
}

TEST_CASE_METHOD(CoreCanvas, "CLAMP_READ_COLOR clamps floats only when it is TRUE", "[pixels]") {
    const std::vector<float> values = {-2, 0.5f, 3};
    makeTarget(GL_COLOR_ATTACHMENT0, GL_RGB32F, 1, 1, GL_RGB, GL_FLOAT, values.data());
    CHECK(readRow<float>(1, GL_RGB, GL_FLOAT, 3) == values);
    glClampColor(GL_CLAMP_READ_COLOR, GL_TRUE);
    CHECK(readRow<float>(1, GL_RGB, GL_FLOAT, 3) == std::vector<float>{0, 0.5f, 1});
    CHECK(texImage<float>(GL_TEXTURE_2D, GL_RGB, GL_FLOAT, 3) == values);
}

TEST_CASE_METHOD(CoreCanvas, "the storage modes swap bytes and place slices, in a pixel buffer too", "[pixels]") {
    const uint16_t texels[] = {0x0102, 0x0304, 0x0506, 0x0708};
    makeTexture(GL_TEXTURE_3D);
    glPixelStoref(GL_UNPACK_SWAP_BYTES, 1);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_R16, 2, 1, 2, 0, GL_RED, GL_UNSIGNED_SHORT, texels);
    CHECK(texImage<uint16_t>(GL_TEXTURE_3D, GL_RED, GL_UNSIGNED_SHORT, 4) ==
          std::vector<uint16_t>{0x0201, 0x0403, 0x0605, 0x0807});

    glPixelStorei(GL_PACK_SWAP_BYTES, 1);
    glPixelStoref(GL_PACK_IMAGE_HEIGHT, 1.8f);
    glPixelStorei(GL_PACK_SKIP_IMAGES, 1);
    std::vector<uint16_t> read(10);
    makeBuffer(GL_PIXEL_PACK_BUFFER, read);
    glGetTexImage(GL_TEXTURE_3D, 0, GL_RED, GL_UNSIGNED_SHORT, nullptr);
    glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, 20, read.data());
    CHECK(read == std::vector<uint16_t>{0, 0, 0, 0, 0x0102, 0x0304, 0, 0, 0x0506, 0x0708});
    glPixelStorei(GL_PACK_SKIP_PIXELS, 1);
    glGetTexImage(GL_TEXTURE_3D, 0, GL_RED, GL_UNSIGNED_SHORT, nullptr);
    CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE_METHOD(CoreCanvas, "pixels of another kind than the image are refused", "[pixels]") {
    makeTexture(GL_TEXTURE_2D);
    const auto errorOf = [](GLint internalFormat, GLenum format, GLenum type) {
        glTexImage2D(GL_TEXTURE_2D, 0, internalFormat, 1, 1, 0, format, type, nullptr);
        return glGetError();
    };
    CHECK(errorOf(GL_R3_G3_B2, GL_BGRA, GL_FLOAT) == GL_NO_ERROR);
    CHECK(errorOf(GL_RGBA8, GL_RGBA_INTEGER, GL_BYTE) == GL_INVALID_OPERATION);
    CHECK(errorOf(GL_RGBA8I, GL_RGBA, GL_BYTE) == GL_INVALID_OPERATION);
    CHECK(errorOf(GL_RGBA8, GL_DEPTH_COMPONENT, GL_FLOAT) == GL_INVALID_OPERATION);
    CHECK(errorOf(GL_DEPTH_COMPONENT, GL_RED, GL_FLOAT) == GL_INVALID_OPERATION);
    CHECK(errorOf(GL_RGB8, GL_RGBA, GL_UNSIGNED_SHORT_5_6_5) == GL_INVALID_OPERATION);
    CHECK(errorOf(GL_DEPTH_STENCIL, GL_DEPTH_STENCIL, GL_FLOAT) == GL_INVALID_ENUM);
    CHECK(errorOf(GL_LUMINANCE, GL_RED, GL_FLOAT) == GL_INVALID_VALUE);
}

TEST_CASE_METHOD(LegacyCanvas, "luminance is red to a texture, and a sum to glReadPixels", "[pixels]") {
    makeTexture(GL_TEXTURE_2D);
    const float given[] = {0.2f, 0.9f, 0.9f, 0.4f};
    glTexImage2D(GL_TEXTURE_2D, 0, 2, 1, 1, 0, GL_RGBA, GL_FLOAT, given);
    CHECK(texImage<uint8_t>(GL_TEXTURE_2D, GL_RGBA, GL_UNSIGNED_BYTE, 4) == Bytes{51, 0, 0, 102});
    glClearColor(0.2f, 0.2f, 0.4f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    CHECK(readRow<uint8_t>(1, GL_LUMINANCE, GL_UNSIGNED_BYTE) == Bytes{204});
}

TEST_CASE_METHOD(CoreCanvas, "copies convert colours, take depth, and turn rows into layers", "[pixels]") {
    const uint8_t rows[] = {0, 0, 0, 0, 51, 0, 0, 0, 255, 0, 0, 0};
    makeTarget(GL_COLOR_ATTACHMENT0, GL_R8, 1, 3, GL_RED, GL_UNSIGNED_BYTE, rows);
    makeTexture(GL_TEXTURE_1D_ARRAY);
    glCopyTexImage2D(GL_TEXTURE_1D_ARRAY, 0, GL_RGBA16, 0, 0, 1, 3, 0);
    glCopyTexSubImage2D(GL_TEXTURE_1D_ARRAY, 0, 0, 0, 0, 1, 1, 2);
    CHECK(texImage<uint16_t>(GL_TEXTURE_1D_ARRAY, GL_RG, GL_UNSIGNED_SHORT, 6) ==
          std::vector<uint16_t>{13107, 0, 65535, 0, 65535, 0});
    glCopyTexImage2D(GL_TEXTURE_1D_ARRAY, 0, GL_DEPTH_COMPONENT, 0, 0, 1, 1, 0);
    CHECK(glGetError() == GL_INVALID_OPERATION);

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 9);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH32F_STENCIL8, 0, 0, 1, 1, 0);
    CHECK(texImage<uint32_t>(GL_TEXTURE_2D, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, 1)[0] == 0xffffff09);
}

}  // namespace
}  // namespace lanegl::test
