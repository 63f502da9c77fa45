// What GLSL leaves undefined has the meaning that docs/shaders.md gives it, whether a uniform or a varying leads there.
#include <climits>
#include <numeric>

#include "shader_safety/probe.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

std::string extremes() {
    const std::string zero = GENERATE("u", "v");
    return "int zero = " + zero + ", lowest = zero + (1 << 31), highest = ~lowest;";
}

TEST_CASE("a wild index names the nearest element") {
    const std::string start = extremes();
    Probe probe;
    for (const char* declaration :
         {"ivec4 a = ivec4(5, 0, 0, 7);", "int a[3] = int[](5, zero, 7);", "const int a[6] = int[](5, 0, 0, 0, 0, 7);",
          "int a[60000]; a[lowest] = 5; a[highest] = 7;"}) {
        CAPTURE(start, declaration);
        CHECK(probe.run(start + declaration + "o = ivec4(a[lowest], a[zero - 1], a[zero + 65536], a[highest]);") ==
              Rgba{5, 5, 7, 7});
    }
    CHECK(probe.run(start + "mat2 m[2]; m[highest][lowest][highest] = 3.0; o = ivec4(m[1]);") == Rgba{0, 3, 0, 0});
}

TEST_CASE("a wild index stays inside a uniform array and a uniform block") {
    Probe probe;
    Context& gl = probe.gl;
    const WebGLProgram program =
        probe.use(extremes() + "o = ivec4(a[lowest], a[highest], b[lowest].x, b[highest][highest]);",
                  "uniform int a[12]; uniform B { ivec4 b[3]; };");
    std::array<int, 12> words{};
    std::iota(words.begin(), words.end(), 1);
    gl.uniform1iv(gl.getUniformLocation(program, "a"), words);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, makeBuffer(gl, gl.UNIFORM_BUFFER, words));
    CHECK(probe.draw() == Rgba{1, 12, 1, 12});
}

// WebGL 2.0, "Texel Fetches".
TEST_CASE("a texel fetch outside the texture reads zero") {
    Probe probe;
    Context& gl = probe.gl;
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8, 1, 1, 0, gl.RED, gl.UNSIGNED_BYTE, std::array<uint8_t, 4>{255});
    const std::string globals =
        "uniform sampler2D t; int at(int x, int y, int level) { return int(texelFetch(t, ivec2(x, y), level).r); }";
    CHECK(probe.run(extremes() + "o = ivec4(at(zero, 0, 0), at(lowest, highest, 0) + at(zero + 1, 0, 0), at(0, 0, "
                                 "lowest), at(0, 0, highest));",
                    globals) == Rgba{1, 0, 0, 0});
}

TEST_CASE("an integer division with no answer gives the dividend") {
    const std::string start = extremes();
    Probe probe;
    CHECK(probe.run(start + "o = ivec4(7 / zero, 7u / uint(zero), lowest / (zero - 1), lowest / -1);") ==
          Rgba{7, 7, INT_MIN, INT_MIN});
    CHECK(probe.run(start + "o = ivec4(7 % zero, 7u % uint(zero), lowest % (zero - 1), (zero + 7) / 0);") ==
          Rgba{7, 7, 0, 7});
}

TEST_CASE("a constant expression with no answer compiles") {
    CHECK(Probe().run("o = ivec4(1, 1 / 0, 1 % 0, (1 << 31) / -1 + (1 << 31) % -1 + int(1u / 0u + 1u % 0u));")[0] == 1);
}

}  // namespace
}  // namespace lanegl::test
