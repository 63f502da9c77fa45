// From the bytes of a buffer to the values that a shader sees.
#include <cmath>
#include <cstring>

#include "session.hpp"

namespace lanegl::test {
namespace {

template <class T>
bool converts(Session& t, GLenum type, bool normalized, const std::array<T, 4>& stored, Vec4 expected) {
    makeBuffer(t.gl, t.gl.ARRAY_BUFFER, stored);
    t.gl.vertexAttribPointer(0, 4, type, normalized, 0, 0);
    t.gl.enableVertexAttribArray(0);
    return t.vertexIs(0, expected);
}

TEST_CASE("bytes, shorts and floats convert as the specification says", "[values]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    t.useProbe();
    CHECK(converts<int8_t>(t, gl.BYTE, false, {-128, -1, 0, 127}, {-128, -1, 0, 127}));
    CHECK(converts<int8_t>(t, gl.BYTE, true, {-128, -127, 0, 100}, {-1, -1, 0, float(100 / 127.0)}));
    CHECK(converts<uint8_t>(t, gl.UNSIGNED_BYTE, true, {0, 3, 128, 255}, {0, float(3 / 255.0), float(128 / 255.0), 1}));
    CHECK(converts<int16_t>(t, gl.SHORT, true, {-32768, 0, 9, 32767}, {-1, 0, float(9 / 32767.0), 1}));
    CHECK(converts<uint16_t>(t, gl.UNSIGNED_SHORT, false, {0, 1, 32768, 65535}, {0, 1, 32768, 65535}));
    CHECK(converts<float>(t, gl.FLOAT, true, {1, 2, -3, 4.5}, {1, 2, -3, 4.5}));
    CHECK_FALSE(t.vertexIs(0, {1, 2, -3, 4}));
    if (!t.isWebGl) CHECK(converts<int32_t>(t, fixedType, true, {0x18000, -0x4000, 1, 0}, {1.5, -0.25, 0x1p-16, 0}));
}

TEST_CASE("32-bit, half-float and packed types convert as the specification says", "[values]") {
    Session t(GENERATE(from_range(newerApis)));
    Context& gl = t.gl;
    t.useProbe();
    CHECK(converts<int32_t>(t, gl.INT, true, {1 << 30, INT32_MIN, 0, INT32_MAX}, {0.5, -1, 0, 1}));
    CHECK(converts<uint32_t>(t, gl.UNSIGNED_INT, false, {UINT32_MAX, 16777219, 0, 1}, {0x1p32, 16777220, 0, 1}));
    CHECK(converts<uint16_t>(t, gl.HALF_FLOAT, true, {0x3e00, 0x7c00, 0xfbff, 1}, {1.5, INFINITY, -65504, 0x1p-24}));
    for (const uint32_t w : {0, 1, 2, 3}) {
        const std::array<uint32_t, 4> word = {1 | 511 << 10 | 512 << 20 | w << 30};
        const float signedW = Vec4{0, 1, -2, -1}[w];
        CHECK(converts(t, gl.UNSIGNED_INT_2_10_10_10_REV, false, word, {1, 511, 512, float(w)}));
        CHECK(converts(t, gl.UNSIGNED_INT_2_10_10_10_REV, true, word,
                       {float(1 / 1023.0), float(511 / 1023.0), float(512 / 1023.0), float(w / 3.0)}));
        CHECK(converts(t, gl.INT_2_10_10_10_REV, false, word, {1, 511, -512, signedW}));
        CHECK(converts(t, gl.INT_2_10_10_10_REV, true, word, {float(1 / 511.0), 1, -1, std::max(signedW, -1.0f)}));
    }
}

TEST_CASE("integer arrays and generic values are extended, never converted", "[values]") {
    Session t(GENERATE(from_range(newerApis)));
    Context& gl = t.gl;
    t.useRecorder(R"(
        layout(location = 0) in ivec4 a; layout(location = 1) in uvec2 b; layout(location = 2) in int c;
        flat out ivec4 x; flat out uvec2 y; flat out int z;
        void main() { x = a; y = b; z = c; })",
                  {"x", "y", "z"});
    makeBuffer(gl, gl.ARRAY_BUFFER, std::array<int8_t, 4>{-2, 5, -1, -1});
    gl.vertexAttribIPointer(0, 2, gl.BYTE, 0, 0);
    gl.vertexAttribIPointer(1, 1, gl.UNSIGNED_SHORT, 0, 2);
    gl.enableVertexAttribArray(0);
    gl.enableVertexAttribArray(1);
    gl.vertexAttribI4i(2, INT32_MIN + 1, 0, 0, 0);
    CHECK(t.record<int>(7, [&] { gl.drawArrays(gl.POINTS, 0, 1); }) ==
          std::vector{-2, 5, 0, 1, 65535, 0, INT32_MIN + 1});
}

TEST_CASE("missing components are 0, 0, 0, 1, and only a disabled array has the generic value", "[values]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    t.useProbe();
    CHECK(t.vertexIs(0, {0, 0, 0, 1}));
    gl.vertexAttrib4fv(0, {5, 6, 7, 8});
    t.setFloats(0, 2, {1, 2});
    CHECK(t.vertexIs(0, {1, 2, 0, 1}));
    gl.disableVertexAttribArray(0);
    CHECK(t.vertexIs(1000, {5, 6, 7, 8}));
    gl.vertexAttrib2fv(0, {3, 4, 9});
    CHECK(t.vertexIs(0, {3, 4, 0, 1}));
    CHECK_ERROR(INVALID_VALUE, gl.vertexAttrib3fv(0, {1, 2}));
    gl.vertexAttrib3f(0, 1, 2, 3);
    CHECK(t.vertexIs(0, {1, 2, 3, 1}));
}

TEST_CASE("surplus components are dropped", "[values]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    t.useAdder();
    t.setFloats(0, 3, {1, 50, 50, 2, 50, 50});
    gl.drawArrays(gl.POINTS, 0, 2);
    CHECK(t.sums() == std::array{3, 0});
}

TEST_CASE("element i starts at offset + i * stride, even if elements overlap", "[values]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    t.useProbe();
    t.setFloats(0, 3, {0, 1, 2, 3, 4, 5, 6, 7});
    CHECK(t.vertexIs(1, {3, 4, 5, 1}));
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 4, 8);
    CHECK(t.vertexIs(2, {4, 5, 6, 7}));
}

TEST_CASE("an array follows its buffer's contents, not the ARRAY_BUFFER binding", "[values]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    t.useProbe();
    const WebGLBuffer buffer = t.setFloats(0, 1, {1});
    makeBuffer(gl, gl.ARRAY_BUFFER, Vec4{2});
    CHECK(t.vertexIs(0, {1, 0, 0, 1}));
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, Vec4{3, 4}, gl.STATIC_DRAW);
    CHECK(t.vertexIs(1, {4, 0, 0, 1}));
    gl.bufferData(gl.ARRAY_BUFFER, 16, gl.STATIC_DRAW);
    CHECK(t.vertexIs(1, {0, 0, 0, 1}));
}

TEST_CASE("the 20-byte vertex arrives whole", "[values]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    t.useProbe();
    makeBuffer(gl, gl.ARRAY_BUFFER, std::array<uint8_t, 20>{0,    0,    0x80, 0x3f, 0, 0, 0,    0x40, 0,    0,
                                                            0xc0, 0x3f, 0x7f, 0,    0, 0, 0xff, 0x7f, 0xff, 0x3f});
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 20, 0);
    CHECK(t.vertexIs(0, {1, 2, 1.5, 1}));
    gl.vertexAttribPointer(0, 4, gl.BYTE, true, 20, 12);
    CHECK(t.vertexIs(0, {1, 0, 0, 0}));
    gl.vertexAttribPointer(0, 2, gl.UNSIGNED_SHORT, true, 20, 16);
    CHECK(t.vertexIs(0, {0.499992371f, 0.249988556f, 0, 1}));
}

TEST_CASE("OpenGL ES reads at any alignment and stride, from a buffer or client memory", "[values]") {
    Session t(GENERATE(from_range(esApis)));
    Context& gl = t.gl;
    const int stride = GENERATE(19, 4096);
    t.useProbe();
    const Vec4 value = {1, 2, 3, 4};
    std::vector<char> bytes(1 + 2 * stride + sizeof value);
    std::memcpy(&bytes[1 + 2 * stride], value.data(), sizeof value);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, stride, addressOf(&bytes[1]));
    CHECK(t.vertexIs(2, value));
    makeBuffer(gl, gl.ARRAY_BUFFER, bytes);
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, stride, 1);
    CHECK(t.vertexIs(2, value));
}

TEST_CASE("client arrays and indices are read during the draw call", "[values]") {
    Session t(GENERATE(from_range(esApis)));
    Context& gl = t.gl;
    t.useAdder();
    std::array<float, 8> interleaved = {1, 10, 2, 20, 4, 40, 8, 80};
    std::array<uint8_t, 2> indices = {3, 1};
    for (const int location : {0, 1}) {
        gl.vertexAttribPointer(location, 1, gl.FLOAT, false, 8, addressOf(&interleaved[location]));
        gl.enableVertexAttribArray(location);
    }
    gl.drawElements(gl.POINTS, 2, gl.UNSIGNED_BYTE, addressOf(indices.data()));
    gl.vertexAttribDivisor(1, 1);
    gl.drawArraysInstanced(gl.POINTS, 2, 1, 2);
    interleaved = {};
    indices = {};
    CHECK(t.sums() == std::array{8 + 2 + 4 + 4, 80 + 20 + 10 + 20});
}

TEST_CASE("each column of a matrix has its own array, divisor and generic value", "[values]") {
    Session t(GENERATE(from_range(newerApis)));
    Context& gl = t.gl;
    t.useRecorder("layout(location = 4) in mat3x2 m; out mat3x2 copy; void main() { copy = m; }", {"copy"});
    t.setFloats(4, 2, {1, 2, 3, 4});
    gl.vertexAttrib2f(5, 5, 6);
    t.setFloats(6, 2, {7, 8});
    gl.vertexAttribDivisor(6, 1);
    CHECK(t.record<float>(12, [&] { gl.drawArrays(gl.POINTS, 0, 2); }) ==
          std::vector<float>{1, 2, 5, 6, 7, 8, 3, 4, 5, 6, 7, 8});
}

}  // namespace
}  // namespace lanegl::test
