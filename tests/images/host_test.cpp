// What a host that stands in for a browser relies on.
#include "helpers.hpp"
#include "support/gl.hpp"

namespace lanegl::test {
namespace {

TEST_CASE("an array's class must suit the type of its pixels", "[host]") {
    using enum ElementType;
    struct Row {
        GLenum internalFormat, format, type;
        std::vector<ElementType> suitable;
    };
    // WebGL 2, section 3.7.6.
    const Row row = GENERATE(values<Row>({
        {GL_R8, GL_RED, GL_UNSIGNED_BYTE, {Uint8}},
        {GL_R8_SNORM, GL_RED, GL_BYTE, {Int8}},
        {GL_R16I, GL_RED_INTEGER, GL_SHORT, {Int16}},
        {GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, {Uint16}},
        {GL_R16F, GL_RED, GL_HALF_FLOAT, {Uint16, Float16}},
        {GL_R32I, GL_RED_INTEGER, GL_INT, {Int32}},
        {GL_RGB9_E5, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV, {Uint32}},
        {GL_R32F, GL_RED, GL_FLOAT, {Float32}},
    }));
    Context gl = webGl();
    newTexture(gl);
    std::array<uint8_t, 4> bytes{};
    for (const ElementType elements : {Any, Int8, Uint8, Int16, Uint16, Int32, Uint32, Float16, Float32, Other}) {
        CAPTURE(row.type, elements);
        const bool suits = elements == Any || std::ranges::count(row.suitable, elements) > 0;
        CHECK_ERROR(gl.texImage2D(GL_TEXTURE_2D, 0, row.internalFormat, 1, 1, 0, row.format, row.type,
                                  {bytes.data(), 4, elements}),
                    suits ? GL_NO_ERROR : GL_INVALID_OPERATION);
    }
    CHECK_ERROR(gl.readPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, {bytes.data(), 4, Int8}), GL_INVALID_OPERATION);
}

TEST_CASE("results wait for a turn of the event loop", "[host]") {
    Context gl({.width = 1, .height = 1, .hasEventLoop = true});
    useExpression(gl, "vec4(1)");
    const WebGLQuery query = gl.createQuery();
    for (int frame = 0; frame < 2; ++frame) {
        gl.beginQuery(GL_ANY_SAMPLES_PASSED, query);
        drawViewport(gl);
        gl.endQuery(GL_ANY_SAMPLES_PASSED);
        const WebGLSync sync = gl.fenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        gl.finish();
        CHECK(gl.getQueryParameter(query, GL_QUERY_RESULT_AVAILABLE) == false);
        CHECK(gl.getSyncParameter(sync, GL_SYNC_STATUS) == GL_UNSIGNALED);
        CHECK(gl.clientWaitSync(sync, 0, 0) == GL_TIMEOUT_EXPIRED);
        gl.turnEventLoop();
        CHECK(gl.getQueryParameter(query, GL_QUERY_RESULT_AVAILABLE) == true);
        CHECK(gl.getQueryParameter(query, GL_QUERY_RESULT) == 1);
        CHECK(gl.getSyncParameter(sync, GL_SYNC_STATUS) == GL_SIGNALED);
    }
}

TEST_CASE("an image is converted, flipped and cut as it is uploaded", "[host]") {
    Context gl = webGl();
    const WebGLTexture texture = newTexture(gl);
    const Colors pixels = {red, green, blue, white, black, nothing};
    const TexImageSource image(2, 3, pixels);
    gl.pixelStorei(GL_UNPACK_ALIGNMENT, 8);
    gl.pixelStorei(GL_UNPACK_ROW_LENGTH, 7);
    gl.texImage2D(GL_TEXTURE_2D, 0, GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, image);
    CHECK(readTexture(gl, texture, 2, 3) == Colors{red, green, blue, white, black, black});

    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, 1);
    gl.pixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
    gl.pixelStorei(GL_UNPACK_SKIP_ROWS, 1);
    gl.texImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, image);
    CHECK(readTexture(gl, texture, 1, 2) == Colors{white, green});
    CHECK_ERROR(gl.texImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, image),
                GL_INVALID_OPERATION);
    CHECK_ERROR(gl.texImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 3, 0, GL_RGBA, GL_UNSIGNED_BYTE, image),
                GL_INVALID_OPERATION);
    CHECK_ERROR(gl.texImage2D(GL_TEXTURE_2D, 0, GL_R32I, 1, 1, 0, GL_RED_INTEGER, GL_INT, image), GL_INVALID_ENUM);
    CHECK_ERROR(gl.texSubImage2D(GL_TEXTURE_2D, 0, 0, 0, GL_RGBA, GL_UNSIGNED_BYTE, TexImageSource(3, 3, pixels)),
                GL_INVALID_VALUE);
}

TEST_CASE("an image's rows become the slices of a 3D upload", "[host]") {
    Context gl = webGl();
    const WebGLTexture texture = newTexture(gl, GL_TEXTURE_3D);
    const Colors pixels = {black, black, red, white, green};
    gl.pixelStorei(GL_UNPACK_IMAGE_HEIGHT, 2);
    gl.pixelStorei(GL_UNPACK_SKIP_IMAGES, 1);
    gl.texImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, 1, 1, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, TexImageSource(1, 5, pixels));
    newFramebuffer(gl);
    for (const int layer : {0, 1}) {
        gl.framebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, layer);
        CHECK(readColor(gl) == (layer == 0 ? red : green));
    }
}

TEST_CASE("an image gets the kind of alpha that the context asks for", "[host]") {
    const bool isPremultiplied = GENERATE(false, true), premultiplies = GENERATE(false, true);
    const Color straight = {255, 100, 0, 51}, multiplied = {51, 20, 0, 51};
    Context gl = webGl(1);
    const WebGLTexture texture = newTexture(gl);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, premultiplies);
    gl.texImage2D(GL_TEXTURE_2D, 0, GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE,
                  TexImageSource(1, 1, isPremultiplied ? multiplied : straight, isPremultiplied));
    CHECK(readTexture(gl, texture, 1, 1) == Colors{premultiplies ? multiplied : straight});
}

TEST_CASE("the drawing buffer is read and cleared whatever the state", "[host]") {
    Context gl({.width = 1, .height = 2, .antialias = GENERATE(false, true)});
    gl.enable(GL_SCISSOR_TEST);
    gl.scissor(0, 0, 1, 1);
    gl.clearColor(1, 0, 0, 1);
    gl.clear(GL_COLOR_BUFFER_BIT);
    gl.scissor(0, 0, 0, 0);
    gl.colorMask(false, false, false, false);
    gl.drawBuffers({GL_NONE});
    gl.readBuffer(GL_NONE);
    gl.pixelStorei(GL_PACK_SKIP_ROWS, 1);
    newFramebuffer(gl);

    Colors pixels(2);
    gl.readDrawingBuffer(pixels);
    CHECK(pixels == Colors{nothing, red});
    gl.clearDrawingBuffer();
    gl.readDrawingBuffer(pixels);
    CHECK(pixels == Colors{nothing, nothing});
    CHECK_ERROR(gl.readDrawingBuffer(pixels[0]), GL_INVALID_OPERATION);
    CHECK_ERROR(gl.raiseError(GL_INVALID_VALUE, "bufferData", "srcOffset is too large"), GL_INVALID_VALUE);
}

TEST_CASE("bindings and attachments hold their objects", "[host]") {
    Context gl = webGl();
    const auto isHeld = [&](auto handle) { return gl.isHeld(handle.kind, handle.id); };
    const WebGLTexture texture = newTexture(gl);
    framebufferOf(gl, texture);
    gl.bindTexture(GL_TEXTURE_2D, nullptr);
    CHECK(isHeld(texture));
    gl.framebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, nullptr, 0);
    CHECK_FALSE(isHeld(texture));

    const WebGLVertexArrayObject array = gl.createVertexArray();
    CHECK_FALSE(isHeld(array));
    gl.bindVertexArray(array);
    CHECK(isHeld(array));
}

}  // namespace
}  // namespace lanegl::test
