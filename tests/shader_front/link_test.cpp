#include <deque>
#include <set>
#include <tuple>

#include "shader/invocation.hpp"
#include "shader_front/shaders.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

std::multiset<int> placesOf(const LinkedStage& stage) {
    std::multiset<int> places;
    for (const auto& [id, place] : stage.places) places.insert(place);
    return places;
}

TEST_CASE("attributes take their layout, then their binding, then a free run") {
    const LinkedProgram program = linked(
        webGl300,
        "layout(location = 1) in vec3 a; in ivec2 b; in mat3x2 m; in float c; layout(location = 0) in vec4 idle;" +
            inMain("gl_Position = vec4(a.x, b.x, m[0].x, c) + float(gl_VertexID);"),
        "", {.attributeBindings = {{"a", 9}, {"b", 3}, {"unknown", 0}}});
    std::deque<std::tuple<std::string, GLenum, int>> listed;
    for (const auto& [name, type, location, length] : program.interface.attributes)
        listed.emplace_back(name, type, location);
    CHECK(listed == decltype(listed){{"a", GL_FLOAT_VEC3, 1},
                                     {"b", GL_INT_VEC2, 3},
                                     {"m", GL_FLOAT_MAT3x2, 4},
                                     {"c", GL_FLOAT, 0},
                                     {"gl_VertexID", GL_INT, -1}});
    CHECK(placesOf(program.vertex) == std::multiset{0, 4, 12, 16});
    for (int location = 0; const int components : {1, 3, 0, 2, 2, 2, 2, 0}) {
        CHECK(program.interface.attributeSlots[location++].components == components);
    }
    CHECK(program.interface.attributeSlots[3].base == GL_INT);
}

TEST_CASE("attributes may alias only where the dialect lets them") {
    const LinkOptions overlap{.attributeBindings = {{"m", 0}, {"v", 1}}};
    const std::string declared = "attribute mat2 m; attribute vec2 v;";
    checkPrograms(es100, {{declared + inMain("m * v;"), "", "", overlap}});
    checkPrograms(webGl100,
                  {
                      {declared + inMain("m * v;"), "", "both have location 1", overlap},
                      {declared + inMain("m * m;"), "", "", overlap},
                      {declared + inMain("m * m;"), "", "MAX_VERTEX_ATTRIBS", {.attributeBindings = {{"m", 15}}}},
                      {repeat(17, "attribute float a$;") + inMain(repeat(16, "-a$;"))},
                      {repeat(17, "attribute float a$;") + inMain(repeat(17, "-a$;")), "", "MAX_VERTEX_ATTRIBS"},
                  });
    checkPrograms(es300, {{"in mat2 m; in vec2 v;", "", "both have location 1", overlap}});
}

TEST_CASE("default uniforms are flattened, and shared by the two stages") {
    const std::string shared = "struct Light { vec3 at; bool on[2]; }; uniform Light lights[2]; uniform float idle;";
    const LinkedProgram program = linked(
        es300, shared + "uniform mat2x3 m; void never() { -idle; }" + inMain("gl_Position.xyz = lights[1].at + m[0];"),
        shared + "uniform samplerCube s[2]; out vec4 c;" +
            inMain("c = texture(s[1], lights[0].at) * gl_DepthRange.far;"));
    std::deque<std::tuple<std::string, GLenum, int, int>> listed;
    for (const ActiveUniform& u : program.interface.uniforms) listed.emplace_back(u.name, u.type, u.arraySize, u.word);
    CHECK(listed == decltype(listed){{"lights[0].at", GL_FLOAT_VEC3, 1, 0},
                                     {"lights[0].on[0]", GL_BOOL, 2, 3},
                                     {"lights[1].at", GL_FLOAT_VEC3, 1, 5},
                                     {"lights[1].on[0]", GL_BOOL, 2, 8},
                                     {"m", GL_FLOAT_MAT2x3, 1, 10},
                                     {"s[0]", GL_SAMPLER_CUBE, 2, 16},
                                     {"gl_DepthRange.near", GL_FLOAT, 1, 18},
                                     {"gl_DepthRange.far", GL_FLOAT, 1, 19},
                                     {"gl_DepthRange.diff", GL_FLOAT, 1, 20}});
    CHECK(program.interface.depthRangeWord == 18);
    CHECK(program.interface.uniformWords == 21);
    CHECK(placesOf(program.vertex) == std::multiset{0, 10});
    CHECK(placesOf(program.fragment) == std::multiset<int>{0, 16, 18, colorRow});
}

TEST_CASE("a std140 block is laid out by the rules of OpenGL ES 3.0 section 2.12.6.4") {
    const std::string layout = GENERATE("layout(std140)", "layout(std140) uniform;");
    const ProgramInterface interface =
        linked(
            es300,
            "struct S { bvec2 k; mat2x3 m; }; uniform Idle { float z; };" + layout +
                "uniform B { float a; vec3 v; int b; float f[2]; layout(row_major) S s[2]; mat2x3 m; uint c; } b[2];" +
                inMain("gl_PointSize = b[1].a;"),
            "")
            .interface;
    // The name, type, offset, array stride, matrix stride and whether it is row major.
    std::deque<std::tuple<std::string, GLenum, int, int, int, bool>> listed;
    for (const int index : interface.uniformBlocks.at(2).uniforms) {
        const ActiveUniform& u = interface.uniforms[index];
        listed.emplace_back(u.name, u.type, u.offset, u.arrayStride, u.matrixStride, u.isRowMajor);
        CHECK(u.block == 1);
    }
    CHECK(listed == decltype(listed){{"B.a", GL_FLOAT, 0, 0, 0, false},
                                     {"B.v", GL_FLOAT_VEC3, 16, 0, 0, false},
                                     {"B.b", GL_INT, 28, 0, 0, false},
                                     {"B.f[0]", GL_FLOAT, 32, 16, 0, false},
                                     {"B.s[0].k", GL_BOOL_VEC2, 64, 0, 0, false},
                                     {"B.s[0].m", GL_FLOAT_MAT2x3, 80, 0, 16, true},
                                     {"B.s[1].k", GL_BOOL_VEC2, 128, 0, 0, false},
                                     {"B.s[1].m", GL_FLOAT_MAT2x3, 144, 0, 16, true},
                                     {"B.m", GL_FLOAT_MAT2x3, 192, 0, 16, false},
                                     {"B.c", GL_UNSIGNED_INT, 224, 0, 0, false}});
    std::deque<std::tuple<std::string, int, bool>> blocks;
    for (const ActiveUniformBlock& b : interface.uniformBlocks) blocks.emplace_back(b.name, b.bytes, b.inVertexShader);
    CHECK(blocks == decltype(blocks){{"Idle", 16, false}, {"B[0]", 240, true}, {"B[1]", 240, true}});
    CHECK(interface.uniforms[0].name == "z");
}

TEST_CASE("any other block is laid out as std430, even with a structure that a std140 block has too") {
    const std::string layout = GENERATE("", "layout(shared)", "layout(packed)");
    const ProgramInterface interface =
        linked(es300,
               "struct S { float f[2]; mat2 m; }; layout(std140) uniform A { S a; };" + layout + "uniform B { S b; };" +
                   inMain("gl_PointSize = float(a == b);"),
               "")
            .interface;
    std::deque<std::array<int, 3>> places;
    for (const ActiveUniform& u : interface.uniforms) places.push_back({u.offset, u.arrayStride, u.matrixStride});
    CHECK(places == decltype(places){{0, 16, 0}, {32, 0, 16}, {0, 4, 0}, {8, 0, 8}});
}

TEST_CASE("varyings get rows only if they are read or captured") {
    const LinkedProgram program =
        linked(es300,
               "flat out ivec2 f; centroid out float c; out mat2 m; out vec4 idle; out vec3 list[2];" +
                   inMain("idle = vec4(1);"),
               "flat in ivec2 f; centroid in float c; in mat2 m; in vec4 idle;" + inMain("vec2(f) * c * m;"),
               {.feedbackVaryings = {"list[1]", "gl_PointSize", "m", "gl_Position"}});
    const ProgramInterface& interface = program.interface;
    CHECK(std::tuple(interface.varyings.smooth, interface.varyings.centroid, interface.varyings.flat) ==
          std::tuple(4, 1, 2));
    CHECK(placesOf(program.fragment) ==
          std::multiset<int>{fragmentVaryingRow, fragmentVaryingRow + 4, fragmentVaryingRow + 5});
    CHECK(placesOf(program.vertex) == std::multiset{4, 8, 9, 12});
    CHECK(interface.vertexOutputRows == 18);
    std::deque<std::tuple<GLenum, int, int>> captured;
    for (const FeedbackVarying& v : interface.feedbackVaryings) captured.emplace_back(v.type, v.firstRow, v.components);
    CHECK(captured ==
          decltype(captured){{GL_FLOAT_VEC3, 15, 3}, {GL_FLOAT, 11, 1}, {GL_FLOAT_MAT2, 4, 4}, {GL_FLOAT_VEC4, 0, 4}});
}

TEST_CASE("transform feedback names each output at most once, within its limits") {
    const std::string outputs = "struct S { float x; }; out S s; out float a[2], b, c, d; out mat4 big[8];";
    const auto capturing = [&](std::vector<std::string> names, std::string error, bool isInterleaved = true) {
        return ProgramCase{outputs, "", std::move(error), {{}, std::move(names), isInterleaved}};
    };
    checkPrograms(es300, {
                             capturing({"a[0]", "a[1]", "s.x"}, ""),
                             capturing({"big"}, ""),
                             capturing({"big", "gl_Position"}, "over 128"),
                             capturing({"a", "a[1]"}, "more than once"),
                             capturing({"a[2]"}, "no output"),
                             capturing({"b[0]"}, "no output"),
                             capturing({"s"}, "no output"),
                             capturing({"a", "b", "c", "d"}, "", false),
                             capturing({"a", "b", "c", "d", "s.x"}, "at most 4", false),
                         });
}

TEST_CASE("fragment outputs fill their slots") {
    const LinkedProgram program =
        linked(webGl300, "",
               "layout(location = 6) out uvec2 a[2]; layout(location = 0) out vec4 idle;" + inMain("a[0] = uvec2(1);"));
    CHECK(program.interface.fragmentOutputs.at(0).arraySize == 2);
    CHECK(program.interface.outputSlots[0].components == 0);
    CHECK(program.interface.outputSlots[7].components == 2);
    CHECK(program.interface.outputSlots[7].base == GL_UNSIGNED_INT);
    CHECK(placesOf(program.fragment) == std::multiset{colorRow + 4 * 6});

    const Dialect drawBuffers{{true, 100, {Feature::DrawBuffers}}, "#extension GL_EXT_draw_buffers : require\n"};
    const ProgramInterface data = linked(drawBuffers, "", inMain("gl_FragData[2] = vec4(1);")).interface;
    CHECK(data.outputSlots[1].components == 0);
    CHECK(data.outputSlots[2].components == 4);
    CHECK(!data.broadcastsColor);
    CHECK(linked(drawBuffers, "", inMain("gl_FragColor = vec4(1);")).interface.broadcastsColor);
    CHECK(!linked(webGl100, "", inMain("gl_FragColor = vec4(1);")).interface.broadcastsColor);
}

TEST_CASE("a flag is set only by code that main reaches") {
    using Flag = bool ProgramInterface::*;
    const auto [flag, isVertex, code] = GENERATE(table<Flag, bool, std::string>({
        {&ProgramInterface::readsVertexId, true, "-gl_VertexID;"},
        {&ProgramInterface::readsInstanceId, true, "-gl_InstanceID;"},
        {&ProgramInterface::writesPointSize, true, "gl_PointSize = 1.0;"},
        {&ProgramInterface::readsFragCoord, false, "-gl_FragCoord.x;"},
        {&ProgramInterface::readsFrontFacing, false, "!gl_FrontFacing;"},
        {&ProgramInterface::readsPointCoord, false, "-gl_PointCoord;"},
        {&ProgramInterface::writesDepth, false, "modf(1.5, gl_FragDepth);"},
        {&ProgramInterface::discards, false, "discard;"},
        {&ProgramInterface::takesDerivatives, false, "fwidth(gl_FragCoord);"},
        {&ProgramInterface::takesDerivatives, false, "textureProj(s, vec3(1));"},
    }));
    const bool isCalled = GENERATE(false, true);
    const std::string source = "uniform sampler2D s; void f() {" + code + "}" +
                               inMain("textureLod(s, vec2(0), 0.0);" + std::string(isCalled ? "f();" : ""));
    INFO(source);
    CHECK(linked(es300, isVertex ? source : "", isVertex ? "" : source).interface.*flag == isCalled);
}

TEST_CASE("the two shaders must agree") {
    const std::string usesU = inMain("-u;");
    checkPrograms(es100,
                  {
                      {"varying highp vec2 v;", "varying lowp vec2 v; varying float idle;"},
                      {"", "varying float v; void never() { v; }", "does not declare varying v"},
                      {"varying vec2 v;", "varying vec3 v;", "v has types"},
                      {"varying float v[2];", "varying float v[3];", "array sizes"},
                      {"varying float v; invariant v;", "varying float v;", "invariant in only one"},
                      {"#pragma STDGL invariant(all)\nvarying float v;", "invariant varying float v;"},
                      {"", "invariant gl_FragCoord;", "only if gl_Position"},
                      {"invariant gl_Position;", "invariant gl_FragCoord;"},
                      {"uniform lowp float u;" + usesU, "uniform float u;" + usesU, "precisions"},
                      {"uniform int u;" + usesU, "uniform int u;" + usesU, "precisions"},
                      {"uniform lowp float u;" + usesU, "uniform float u;"},
                      {"struct A { bool x; }; uniform A u;", "struct B { bool x; }; uniform B u;", "structure names"},
                      {"struct A { bool x; }; uniform A u;", "struct A { bool y; }; uniform A u;", "members"},
                      {"void notmain() {}", "", "entry point"},
                      {"void f();" + inMain("f();"), "", "No function definition"},
                  });
    checkPrograms(es300,
                  {
                      {"invariant out float v;", "centroid in float v;"},
                      {"flat out float v;", "in float v;", "flat in only one"},
                      {"uniform lowp float u;", "uniform float u;", "precisions"},
                      {"uniform B { lowp float x; } one;", "uniform B { float x; } other;"},
                      {"uniform B { mat2 x; };", "layout(row_major) uniform; uniform B { mat2 x; };", "matrix layouts"},
                      {"layout(std140) uniform B { bool x; };", "uniform B { bool x; };", "different layout"},
                      {"uniform B { bool x; } b;", "uniform B { bool x; };", "instance name"},
                      {"uniform B { bool x; };", "uniform bool x;", "two different blocks"},
                  });
    checkPrograms(webGl300, {{"layout(std140) uniform B { bool x; };", "uniform B { bool x; };"}});

    const CompileResult newer = compileShader(Stage::Vertex, es300.header + inMain(""), {});
    const LinkResult mixed =
        linkProgram({newer.shader.get(), compileShader(Stage::Fragment, inMain(""), {}).shader.get()}, {});
    checkStatus(bool(mixed.program), mixed.log, "same #version");
}

TEST_CASE("varyings are packed as GLSL ES 1.00 Appendix A section 7 says") {
    const auto passing = [](const std::vector<std::string>& types, std::string error) {
        std::string declared, used;
        for (int i = 0; const std::string& type : types) {
            const std::string name = "v" + std::to_string(i++);
            declared.append("varying ").append(type).append(" ").append(name).append(";");
            used += "-" + name + "[0];";
        }
        return ProgramCase{declared, declared + inMain(used), std::move(error)};
    };
    static_assert(maxVaryingVectors == 31);
    checkPrograms(es100, {
                             passing({"vec4[31]"}, ""),
                             passing({"vec4[31]", "float[1]"}, "MAX_VARYING_VECTORS"),
                             passing({"vec3[31]", "float[31]"}, ""),
                             passing({"vec3[31]", "vec2[1]"}, "MAX_VARYING_VECTORS"),
                             passing({"vec2[31]", "vec2[20]", "float[11]", "float[11]"}, ""),
                             passing({"vec2[16]", "vec2[16]", "vec2[16]"}, "MAX_VARYING_VECTORS"),
                             passing({"float[32]"}, "MAX_VARYING_VECTORS"),
                             passing({"mat2[15]", "vec4[1]"}, ""),
                             passing({"mat2[15]", "float[2]"}, "MAX_VARYING_VECTORS"),
                         });
}

TEST_CASE("uniforms, samplers and blocks have limits in each stage") {
    const std::string sample = inMain("texture(s[0], vec2(0));");
    checkPrograms(es300,
                  {
                      {"uniform vec4 u[4096], idle;" + inMain("-u[0];"), "uniform vec4 w[4096];" + inMain("-w[0];")},
                      {"uniform float u[4097];" + inMain("-u[0];"), "", "4096 vectors"},
                      {"uniform sampler2D s[32];" + sample},
                      {"", "uniform sampler2D s[33];" + sample, "33 samplers"},
                      {"uniform B { vec4 v[4096]; } b[14];"},
                      {"layout(std140) uniform B { float v[4097]; };", "", "MAX_UNIFORM_BLOCK_SIZE"},
                      {"uniform B { float v; } b[15];", "", "15 uniform blocks"},
                  });
}

}  // namespace
}  // namespace lanegl::test
