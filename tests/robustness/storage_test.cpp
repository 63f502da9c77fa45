// New storage reads as zero, and storage that cannot be had leaves the old in place.
#include <algorithm>

#include "robustness/helpers.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

constexpr int side = 40, hugeSide = 4000;
const std::vector<uint8_t> ones(size_t(4) * side * side, 255), zeros(ones.size(), 0);

// A kind of storage, attached where readPixels finds it.
struct Kind {
    const char* name;
    void (*bind)(Context& gl);
    void (*define)(Context& gl, int side);
};

void bindTexture(Context& gl) {
    const WebGLTexture texture = gl.createTexture();
    gl.bindTexture(Gl::TEXTURE_2D, texture);
    gl.bindFramebuffer(Gl::FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(Gl::FRAMEBUFFER, Gl::COLOR_ATTACHMENT0, Gl::TEXTURE_2D, texture, 0);
}

void bindLayer(Context& gl) {
    const WebGLTexture texture = gl.createTexture();
    gl.bindTexture(Gl::TEXTURE_3D, texture);
    gl.bindFramebuffer(Gl::FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTextureLayer(Gl::FRAMEBUFFER, Gl::COLOR_ATTACHMENT0, texture, 0, 2);
}

void bindRenderbuffer(Context& gl) {
    const WebGLRenderbuffer renderbuffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(Gl::RENDERBUFFER, renderbuffer);
    gl.bindFramebuffer(Gl::FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferRenderbuffer(Gl::FRAMEBUFFER, Gl::COLOR_ATTACHMENT0, Gl::RENDERBUFFER, renderbuffer);
}

void defineTexture(Context& gl, int size) {
    gl.texImage2D(Gl::TEXTURE_2D, 0, Gl::RGBA8, size, size, 0, Gl::RGBA, Gl::UNSIGNED_BYTE, nullptr);
}

// From beyond the edge of the drawing buffer.
void copyTexture(Context& gl, int size) {
    gl.bindFramebuffer(Gl::READ_FRAMEBUFFER, nullptr);
    gl.copyTexImage2D(Gl::TEXTURE_2D, 0, Gl::RGBA8, 500, 500, size, size, 0);
    gl.bindFramebuffer(Gl::READ_FRAMEBUFFER, gl.getParameter(Gl::DRAW_FRAMEBUFFER_BINDING));
}

const std::vector<Kind> kinds = {
    {"drawing buffer", [](Context&) {}, [](Context& gl, int size) { gl.resize(size, size); }},
    {"texture", bindTexture, defineTexture},
    {"copied texture", bindTexture, copyTexture},
    {"3D texture", bindLayer,
     [](Context& gl, int size) {
         size = std::min(size, 2048);
         gl.texImage3D(Gl::TEXTURE_3D, 0, Gl::RGBA8, size, size, 3, 0, Gl::RGBA, Gl::UNSIGNED_BYTE, nullptr);
     }},
    {"renderbuffer", bindRenderbuffer,
     [](Context& gl, int size) { gl.renderbufferStorage(Gl::RENDERBUFFER, Gl::RGBA8, size, size); }},
};

void fill(Context& gl) { gl.clearBufferfv(Gl::COLOR, 0, {1, 1, 1, 1}); }

}  // namespace

TEST_CASE("images are zero when new, and each time that they are redefined") {
    const Kind& kind = kinds[GENERATE(range<size_t>(0, kinds.size()))];
    Context gl;
    kind.bind(gl);
    for (int round = 0; round < 6; ++round) {
        CAPTURE(kind.name, round);
        kind.define(gl, side);
        CHECK(difference(readPixels(gl, side, side), zeros, side) == "none");
        fill(gl);
        if (round % 2 == 0) gl.finish();
    }
    CHECK(gl.getError() == Gl::NO_ERROR);
}

TEST_CASE("buffers are zero when new, and each time that they are redefined") {
    Context gl;
    gl.bindBuffer(Gl::ARRAY_BUFFER, gl.createBuffer());
    for (int round = 0; round < 4; ++round) {
        std::vector<uint8_t> contents = ones;
        gl.bufferData(Gl::ARRAY_BUFFER, GLsizeiptr(ones.size()), Gl::STATIC_DRAW);
        gl.getBufferSubData(Gl::ARRAY_BUFFER, 0, contents);
        CHECK(difference(contents, zeros, side) == "none");
        gl.bufferSubData(Gl::ARRAY_BUFFER, 0, ones);
    }
}

TEST_CASE("an image beyond the budget is OUT_OF_MEMORY, and the old one stays") {
    const Kind& kind = kinds[GENERATE(range<size_t>(0, kinds.size()))];
    CAPTURE(kind.name);
    Context gl({.memoryLimit = 8 << 20});
    kind.bind(gl);
    kind.define(gl, side);
    fill(gl);
    kind.define(gl, hugeSide);
    CHECK(gl.getError() == Gl::OUT_OF_MEMORY);
    CHECK(difference(readPixels(gl, side, side), ones, side) == "none");
}

TEST_CASE("a chain of levels that fits only in part changes no level") {
    constexpr int large = 1000;
    Context gl({.width = 1, .height = 1, .memoryLimit = 4 * large * large * 13 / 10});  // room for level 1, but not 2
    bindTexture(gl);
    const bool isImmutable = GENERATE(false, true);
    defineTexture(gl, isImmutable ? side : large);
    fill(gl);
    isImmutable ? gl.texStorage2D(Gl::TEXTURE_2D, 5, Gl::RGBA8, large, large) : gl.generateMipmap(Gl::TEXTURE_2D);
    CHECK(gl.getError() == Gl::OUT_OF_MEMORY);
    CHECK(readPixel(gl) == white);
    CHECK_FALSE(gl.getTexParameter(Gl::TEXTURE_2D, Gl::TEXTURE_IMMUTABLE_FORMAT).as<bool>());
    gl.texSubImage2D(Gl::TEXTURE_2D, 1, 0, 0, 1, 1, Gl::RGBA, Gl::UNSIGNED_BYTE, ones);
    CHECK(gl.getError() == Gl::INVALID_OPERATION);
}

TEST_CASE("the default budget refuses what no machine has") {
    Context gl;
    gl.bindBuffer(Gl::ARRAY_BUFFER, gl.createBuffer());
    for (const GLsizeiptr bytes : {GLsizeiptr(1) << 50, INTPTR_MAX}) {
        gl.bufferData(Gl::ARRAY_BUFFER, bytes, Gl::STATIC_DRAW);
        CHECK(gl.getError() == Gl::OUT_OF_MEMORY);
    }
    gl.bindTexture(Gl::TEXTURE_2D_ARRAY, gl.createTexture());
    gl.texStorage3D(Gl::TEXTURE_2D_ARRAY, 1, Gl::RGBA32F, 16384, 16384, 2048);
    CHECK(gl.getError() == Gl::OUT_OF_MEMORY);
}

TEST_CASE("old versions that only pending draws hold do not use up the budget") {
    Context gl({.width = 1, .height = 1, .memoryLimit = 1 << 20});
    useFillingProgram(gl, "color = value;", "uniform Block { vec4 value; };");
    gl.bindBufferBase(Gl::UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.enable(Gl::BLEND);
    gl.blendFunc(Gl::ONE, Gl::ONE);
    for (int draw = 0; draw < 20; ++draw) {
        gl.bufferData(Gl::UNIFORM_BUFFER, std::vector<float>(100000, 1 / 255.0f), Gl::STREAM_DRAW);
        gl.drawArrays(Gl::TRIANGLES, 0, 3);
    }
    CHECK(gl.getError() == Gl::NO_ERROR);
    CHECK(readPixel(gl) == Rgba{20, 20, 20, 20});
}

}  // namespace lanegl::test
