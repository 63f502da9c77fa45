#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "shader_run.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

struct Example {
    std::string glsl;  // `a` is (1, 2, 3, 4) and `b` is (5, 6, 7, 8); without a main function, an expression
    std::array<float, 4> expected;
};

const Example examples[] = {
    {"vec4(dot(a, b), length(a.zw), distance(a.xy, b.xx), normalize(a.zw).x)", {70, 5, 5, 0.6f}},
    {"vec4(cross(a.xyz, b.xyz), faceforward(a.x, a.y, a.z))", {-4, 8, -4, -1}},
    {"vec4(reflect(a.xy, vec2(0, a.x)), refract(vec2(0.6, -0.8) * a.x, vec2(0, 1), 4.0 / 3.0))", {1, -2, 0.8f, -0.6f}},
    {"vec4(refract(vec2(0.6, -0.8), vec2(0, 1), a.y), mix(a.xy, b.xy, lessThan(a.xy, a.yx)))", {0, 0, 5, 2}},
    {"vec4(mat2(a) * b.xy, b.xy * mat2(a))", {23, 34, 17, 39}},
    {"vec4(mat2(a) * mat2(b))", {23, 34, 31, 46}},
    {"vec4(mat3x2(a, b.xy) * mat2x3(b, a.xy))", {58, 76, 21, 32}},
    {"vec4(transpose(mat3x2(a, b.xy))[1], outerProduct(a.xy, b.xyz)[2].y)", {2, 4, 6, 14}},
    {"vec4(matrixCompMult(mat2(a), mat2(b)) - mat2(a) / 2.0)", {4.5, 11, 19.5, 30}},
    {"vec4(inverse(mat2(a)))", {-2, 1, 1.5, -0.5}},
    {"vec4(inverse(mat3(a, b, 1)) * (mat3(a, b, 1) * b.xyz), determinant(mat3(a, b, 1)))", {5, 6, 7, 24}},
    {"inverse(mat4(a, b.wxyz, a.zxwy, b.yzwx)) * (mat4(a, b.wxyz, a.zxwy, b.yzwx) * b)", {5, 6, 7, 8}},
    {"vec4(any(equal(a, b)), all(not(greaterThanEqual(a, b))), a != b, mat2(a) == mat2(a.xyz, 4))", {0, 1, 1, 1}},
    {"vec4(abs(int(-a.z)), sign(int(-a.z)), clamp(int(b.w), -1, 6), min(uint(-int(a.x)), 9u))", {3, -1, 6, 9}},
    {"vec4(~int(a.x), uint(-int(a.x)) >> 28, int(b.x) % 3, (a.x < 2.0) ^^ (a.y < 2.0))", {-2, 15, 2, 1}},
    {"vec4(uint(-int(a.x)) > 3u, int(a.z) <= 3, int(a.z) >= 4, bool(a.x) == bool(int(a.y)))", {1, 1, 0, 1}},
    {"vec4(b[int(a.y)], b.wzyx[int(a.x)], (a + b)[int(a.z)], mat2(b)[int(a.x)][int(a.x)])", {7, 7, 12, 8}},
    {"void main() { o.x = modf(-b.x / 2.0, o.y); o.zw = modf(a.xz * 1.5, b.xy) + b.xy * 10.0; }",
     {-0.5, -2, 10.5, 40.5}},
    {"void main() { vec4 c = a; c[int(a.x)] = 9.0; c.wx[int(a.x)] += 4.0; c.zw = c.wz; o = c; }", {5, 9, 4, 3}},
    {"void main() { float x; vec2 y[2]; bool z; o = vec4(x, y[1], z) + a; }", {1, 2, 3, 4}},
    {"void f(inout float x, out float y, const in float z) { y = x + z; x *= 2.0; }"
     "void main() { o = a; f(o.x, o.y, b.x); f(b[int(a.y)], o.w, 1.0); o.z = b.z; }",
     {2, 6, 14, 8}},
    {"struct S { vec2 p[2]; bool q; }; S f(S s) { s.p[int(a.x)].y = 9.0; s.q = !s.q; return s; }"
     "void main() { S s = S(vec2[](a.xy, a.zw), false), t = f(s); o = vec4(t.p[1], t.q, s == t); }",
     {3, 9, 1, 0}},
    {"float[2] f() { return float[](a.x++, a.x++); } void main() { o = vec4(f()[1], f().length(), b.x > 9.0 && ++b.y > "
     "0.0, b.y); }",
     {2, 2, 0, 6}},
    {"const vec3 table[6] = vec3[](vec3(1), vec3(2), vec3(3), vec3(4), vec3(5), vec3(6, 7, 8));"
     "void main() { o = vec4(table[int(b.x)].yz, table[int(a.y)].x, table[int(b.w)][int(a.x)]); }",
     {7, 8, 3, 7}},
    {"void main() { vec4 big[2000]; for (int i = 0; i < 1999; ++i) big[i] = a * float(i);"
     "o = big[int(b.x) * 100] + big[1999]; }",
     {500, 1000, 1500, 2000}},
    {"void main() { float p[40], q[40], r[40]; p[int(a.x)] = 7.0; q[int(a.y)] = r[int(a.y)] = 8.0;"
     "if (a.x > 0.0) q = p; else r = p; o = vec4(q[1], q[2], r[1], r[2]); }",
     {7, 0, 0, 8}},
};

TEST_CASE("operators, functions and variables work on varyings and on uniforms") {
    const std::vector<Isa> isas = runnableIsas();
    for (size_t index = 0; const auto& [glsl, expected] : examples) {
        for (const std::string source : {"v", "u"}) {
            const Isa isa = isas[index++ % isas.size()];
            CAPTURE(glsl, source, isaName(isa));
            const std::string body = glsl.find("main") == glsl.npos ? "void main() { o = " + glsl + "; }" : glsl;
            ShaderRun shader(fmt::format("uniform vec4 u[2]; vec4 a, b;\n#define main example\n{0}\n#undef main\n"
                                         "void main() {{ a = u[0]; a = {1}[0], b = {1}[1]; example(); }}",
                                         body, source),
                             isa);
            shader.setUniform<float>("u[0]", {1, 2, 3, 4, 5, 6, 7, 8});
            for (int i = 0; i < 8; ++i) shader.setVarying(i, [&](int) { return float(i + 1); });
            REQUIRE(shader.run());
            for (int i = 0; i < 4; ++i) CHECK(shader.output(i, 50) == Approx(expected[i]).margin(1e-5));
        }
    }
}

TEST_CASE("each lane indexes uniforms for itself, and stays inside them") {
    ShaderRun shader(R"(
        struct Light { bool isOn; vec3 color; };
        uniform Light lights[3];
        uniform vec3 points[5];
        layout(std140) uniform Block {
            float weights[5];
            mat4 columns[5];
            layout(row_major) mat2x3 rows[5];
            vec4 last;
        };
        void main() {
            int i = floatBitsToInt(v[0].x);
            o = vec4(points[i].z + (lights[i].isOn ? lights[i].color.y : 0.0), weights[i] + last[i],
                     (columns[i] * vec4(0, 1, 0, 100)).z, (rows[i] * vec2(1, 100)).z + rows[1][i].y);
        })",
                     GENERATE(from_range(runnableIsas())));
    std::vector<float> counting(shader.interface().uniformBlocks[0].bytes / 4);
    std::iota(counting.begin(), counting.end(), 0.0f);
    shader.blocks = {reinterpret_cast<const std::byte*>(counting.data())};
    shader.setUniform("points[0]", std::vector(counting.begin(), counting.begin() + 15));
    shader.setUniform<int>("lights[2].isOn", {1});
    shader.setUniform<float>("lights[2].color", {0, 1000, 0});

    const int wild[] = {0, 4, -1, 2, 5, INT32_MAX, 1, INT32_MIN, 3, 1 << 28, 1};
    const int runLength = GENERATE(1, 24);
    const auto indexOf = [&](int lane) { return wild[lane / runLength % std::size(wild)]; };
    shader.setVarying(0, indexOf);
    REQUIRE(shader.run());
    constexpr int columns = 20, rows = 100, last = 160;  // in words, by the std140 rules
    for (int lane = 0; lane < batchLanes; ++lane) {
        const int i = std::clamp(indexOf(lane), 0, 4);
        CAPTURE(lane, i);
        CHECK(shader.output(0, lane) == 3 * i + 2 + (i >= 2 ? 1000 : 0));
        CHECK(shader.output(1, lane) == 4 * i + last + std::min(i, 3));
        CHECK(shader.output(2, lane) == 101 * (columns + 16 * i) + 6 + 100 * 14);
        CHECK(shader.output(3, lane) == 101 * (rows + 12 * i + 8) + 100 + rows + 12 + 4 + std::min(i, 1));
    }
}

TEST_CASE("a vertex shader reads and writes the rows of the calling convention") {
    ShaderRun shader(link(R"(
        layout(location = 2) in mat2x3 m;
        out vec2 unset, read;
        flat out int captured;
        void main() {
            gl_Position = vec4(m[1], gl_DepthRange.far);
            gl_PointSize = m[0].y;
            captured = gl_VertexID - gl_InstanceID;
        })",
                          "in vec2 read; out vec2 o; void main() { o = read; }", {.feedbackVaryings = {"captured"}}),
                     GENERATE(from_range(runnableIsas())));
    for (int row = 0; row < vertexIdRow; ++row) shader.setInput(row, [&](int) { return float(row); });
    shader.setInput(vertexIdRow, [](int lane) { return 100 + lane; });
    shader.setInput(instanceIdRow, [](int) { return 30; });
    shader.uniforms[*shader.interface().depthRangeWord + 1] = std::bit_cast<uint32_t>(0.75f);
    REQUIRE(shader.run(3, Stage::Vertex));

    const float expected[] = {12, 13, 14, 0.75, 0, 0, 9};
    for (int row = 0; row < 7; ++row) CHECK(shader.output(row, 2) == expected[row]);
    CHECK(shader.output<int>(shader.interface().feedbackVaryings[0].firstRow, 2) == 72);
    CHECK(shader.output<uint32_t>(shader.interface().vertexOutputRows, 2) == ShaderRun::untouched);
}

TEST_CASE("a noperspective varying is linear on the screen, and is captured as it was written") {
    const std::string header = "#version 300 es\n#extension GL_NV_shader_noperspective_interpolation : require\n";
    ShaderRun shader(
        link(header + "in vec2 a; noperspective out float n; void main() { gl_Position.w = a.y; n = a.x; }",
             header + "noperspective in highp float n; out highp float o; void main() { o = n; }",
             {.feedbackVaryings = {"n"}}),
        runnableIsas().back());
    const float values[] = {2, 10}, w[] = {1, 4};
    shader.setInput(attributeRow, [&](int lane) { return values[lane % 2]; });
    shader.setInput(attributeRow + 1, [&](int lane) { return w[lane % 2]; });
    REQUIRE(shader.run(2, Stage::Vertex));
    CHECK(shader.output(shader.interface().feedbackVaryings[0].firstRow, 1) == 10);

    // Halfway along a line on the screen, by equation 3.6 of OpenGL ES 3.0.
    const float inverseW = 0.5f / w[0] + 0.5f / w[1];
    const float arrives =
        (shader.output(vertexVaryingRow, 0) / w[0] + shader.output(vertexVaryingRow, 1) / w[1]) / 2 / inverseW;
    shader.setInput(fragCoordRow + 3, [&](int) { return inverseW; });
    shader.setVarying(0, [&](int) { return arrives; });
    REQUIRE(shader.run(1));
    CHECK(shader.interface().readsFragCoord);
    CHECK(std::abs(shader.output(colorRow, 0) - 6) < 1e-5f);
}

TEST_CASE("an ES 1.00 fragment shader reads and writes the rows of the calling convention") {
    ShaderRun shader(link("#version 100\nvoid main() { gl_Position = vec4(0); }", R"(#version 100
        #extension GL_EXT_draw_buffers : require
        #extension GL_EXT_frag_depth : require
        precision highp float;
        void main() {
            gl_FragData[0].x = gl_FrontFacing ? 5.0 : 6.0;
            gl_FragData[1] = gl_FragCoord;
            gl_FragData[2] = gl_FragCoord * 2.0;
            gl_FragDepthEXT = gl_PointCoord.y;
        })"),
                     GENERATE(from_range(runnableIsas())));
    for (int row = 0; row < fragmentVaryingRow; ++row) shader.setInput(row, [&](int) { return float(row); });
    shader.setInput(frontFacingRow, [](int lane) { return lane % 2; });
    REQUIRE(shader.run(2));

    const float expected[] = {5, 0, 0, 0, 0, 1, 2, 3, 0, 2, 4, 6};
    for (int row = 0; row < 12; ++row) CHECK(shader.output(colorRow + row, 1) == expected[row]);
    CHECK(shader.output(colorRow, 0) == 6);
    CHECK(shader.output(fragDepthRow, 1) == pointCoordRow + 1);
}

}  // namespace
}  // namespace lanegl::test
