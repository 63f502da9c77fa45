#include <thread>

#include "shader_front/shaders.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

TEST_CASE("only the language's own words are taken") {
    checkSources(es300, Stage::Fragment,
                 {
                     {"float average(float a, float b) { return a + b; } float buffer, shared, precise, dmat2, "
                      "texture2D, a__b;"},
                     {"float packed, image1DShadow;"},
                     {inMain("float sin = sin(1.0);")},
                     {"float sin(int a) { return 0.0; }", "built-in"},
                     {"uniform int step; struct mix { int a; }; uniform min { mix max; };" + inMain("step + max.a;")},
                     {"uniform int step;" + inMain("step(0.0, 1.0);"), "not a function"},
                     {"float sample;", "reserved"},
                     {"varying float v;", "reserved"},
                     {"float gl_Mine;", "reserved"},
                     {inMain("gl_FragColor = vec4(0);"), "undeclared"},
                 });
    checkSources(es100, Stage::Fragment,
                 {
                     {"float layout, uint, case, texture, dFdx, webgl_a;"},
                     {"float sin(int a) { return 0.0; }" + inMain("sin(1) + sin(1.0);")},
                     {"float packed;", "reserved"},
                     {"float switch;", "reserved"},
                 });
    checkSources(webGl100, Stage::Vertex,
                 {
                     {"float " + std::string(256, 'a') + ";"},
                     {"float " + std::string(257, 'a') + ";", "at most 256"},
                     {"float webgl_a;", "reserved"},
                     {"#define A " + std::string(256, 'a') + "\n"},
                     {"#define A " + std::string(257, 'a') + "\n", "at most 256"},
                     {"#if 0\n#define " + std::string(257, 'a') + "\n#endif\n"},
                     {"float a__b, __c;"},
                 });
    checkSources(webGl300, Stage::Vertex,
                 {
                     {"float " + std::string(1024, 'a') + ";"},
                     {"float " + std::string(1025, 'a') + ";", "at most 1024"},
                     {"#define " + std::string(1025, 'a') + "\n", "at most 1024"},
                     {"float image1DShadow;", "reserved"},
                 });
}

TEST_CASE("scopes nest as the specification says") {
    for (const Dialect& dialect : {es100, es300}) {
        checkSources(dialect, Stage::Vertex,
                     {
                         {inMain("int a = 1; { int a = a; }")},
                         {"struct S { int a; }; struct T { S S; int b, T; };" + inMain("S S = S(1); S.a;")},
                         {inMain("for (int i = 0; i < 2; i++) { int i; }"), "redefinition"},
                         {inMain("if (true) int a; a;"), "undeclared"},
                         {"void f() {} float f;", "redefinition"},
                         {"void f() {}" + inMain("int f; f();"), "not a function"},
                         {"struct S { int a, a; };", "another member"},
                         {"float f(gl_DepthRangeParameters p) { return p.far; }" + inMain("f(gl_DepthRange);")},
                     });
    }
    checkSources(es100, Stage::Vertex, {{"void f(int a) { int a; }"}});
    for (const Dialect& dialect : {es300, webGl100, webGl300})
        checkSources(dialect, Stage::Vertex,
                     {{"void f(int a) { int a; }", "redefinition"}, {"void f(int a) {{ int a; }}"}});
}

TEST_CASE("constant expressions include every built-in function but lookups and derivatives") {
    checkSources(
        es300, Stage::Fragment,
        {
            {"const float a = sinh(1.0), b = a; const mat2 m = inverse(mat2(b)); uint u = packHalf2x16(m[0]);"},
            {"const float a = sinh(1.0);" + inMain("a = 1.0;"), "constant cannot be changed"},
            {"const float a = sinh(1.0); void f(out float x) {}" + inMain("f(a);"), "constant cannot be changed"},
            {"const float a = dFdx(1.0);", "constant expression"},
            {"const int a = (1, 2);", "constant expression"},
            {"uniform float u; float g = u;", "constant expression"},
            {"float a[int(sqrt(9.0))]; float b[a.length() + 1];" + inMain("b[3];")},
            {"float a[int(sqrt(9.0))];" + inMain("a[3];"), "out of range"},
            {"float a[1 - 1];", "positive"},
            {"int a = 0xFFFFFFFF; float b = 1e999;"},
            {"int a = 4294967296;", "32 bits"},
            {"float a = 1f;", "valid number"},
        });
    checkSources(webGl100, Stage::Vertex,
                 {
                     {"const float a = (1.0, 2.0); const mat2 m = matrixCompMult(mat2(a), mat2(a));"},
                     {"uniform float u; float g = sin(u), h = g;"},
                     {"attribute float a; float g = a;", "constant expression"},
                     {"float f() { return 1.0; } float g = f();", "constant expression"},
                 });
}

TEST_CASE("a float literal has 32 bits from the start") {
    const std::string zeros(100, '0');
    for (const std::string& fact :
         std::vector<std::string>{"isinf(1.0e40)", "isinf(1.0e2147483649)", "!isinf(3.4028235e38f)",
                                  "2.0e38 / 4.0 < 5.1e37", "1.0e-50 == 0.0", "16777217.0 == 16777216.",
                                  "0." + zeros + "1e101 == 1.0", "1" + zeros + ".0e-100 == 1.0", ".5 == 5E-1"}) {
        checkSources(es300, Stage::Vertex, {{"float a[" + fact + " ? 1 : -1];"}});
    }
    for (const std::string literal : {"1.2.3", "1e", "1e+", "1.0f", "0x1.8"})
        checkSources(es100, Stage::Vertex, {{"float a = " + literal + ";", "not a valid number"}});
}

TEST_CASE("the built-in constants are the context's limits") {
    const auto equals = [](const std::string& name, int value) {
        return SourceCase{"float a[" + name + " == " + std::to_string(value) + " ? 1 : -1];"};
    };
    checkSources(webGl300, Stage::Vertex,
                 {
                     equals("gl_MaxVertexAttribs", maxVertexAttribs),
                     equals("gl_MaxFragmentUniformVectors", maxUniformVectors),
                     equals("gl_MaxVertexOutputVectors", maxVaryingVectors + 1),
                     equals("gl_MaxFragmentInputVectors", maxVaryingVectors),
                     equals("gl_MaxCombinedTextureImageUnits", maxTextureUnits),
                     equals("gl_MaxDrawBuffers", maxDrawBuffers),
                     equals("gl_MinProgramTexelOffset", minTexelOffset),
                 });
    checkSources(webGl100, Stage::Vertex,
                 {equals("gl_MaxVaryingVectors", maxVaryingVectors), equals("gl_MaxDrawBuffers", 1)});
}

TEST_CASE("operators and declarations refuse what does not suit them") {
    const std::string holder = "struct S { sampler2D s; }; uniform S a[2]; uniform int i;";
    checkSources(es300, Stage::Fragment,
                 {
                     {inMain("+vec2(1);")},
                     {"struct S { int a; };" + inMain("+S(1);"), "operand"},
                     {inMain("int a; +a = 1;"), "l-value"},
                     {holder + "S f() { return a[0]; }", "sampler"},
                     {holder + "void f(out S s) {}", "sampler"},
                     {holder + inMain("true ? a[0] : a[1];"), "sampler"},
                     {holder + inMain("a[i];"), "constant expression"},
                     {"uniform B { float a; } b;" + inMain("true ? b : b;"), "not a value"},
                     {"struct S { bool b; }; flat in S s;", "bool"},
                     {"flat uniform float a;", "'in' or 'out'"},
                     {"layout(location = 0) layout(location = 1) out vec4 a;", "only one"},
                     {"layout(binding = 0) uniform sampler2D s;", "no such layout"},
                     {"#pragma STDGL invariant(all)", "fragment shader"},
                     {"float f(); highp float f() { return 1.0; }", "precision"},
                     {"void f(); void g() { f(); } void f() { g(); }", "Recursion"},
                     {inMain("switch (1) { case 0: ; } switch (1) { default: {} } switch (1) {}")},
                     {inMain("switch (1) { case 0: }"), "last label"},
                     {inMain("switch (1) { int a; case 0: break; }"), "expected 'case'"},
                     {inMain("switch (1) { case 0: case 1u: break; }"), "operand"},
                     {inMain("switch (1u) { case 0: break; }"), "operand"},
                     {inMain("int i; switch (i++) { case 0: const int one = 1; case one: break; }")},
                 });
    checkSources(es100, Stage::Fragment,
                 {
                     {"void f(float[2] x) {}" + inMain("float[2] a, b; f(a); f(b);")},
                     {inMain("float a[2]; true ? a : a;"), "arrays"},
                     {inMain("gl_FragColor = gl_FragData[0];"), "both"},
                     {"invariant gl_FrontFacing;", "invariant"},
                 });
}

TEST_CASE("WebGL narrows GLSL ES 3.00") {
    for (const std::string& source : {
             inMain("float a[2]; true ? a : a;"),
             "struct S { int a[2]; };" + inMain("S s; (1, s);"),
             "void f() {}" + inMain("f(), 1;"),
             std::string("layout(packed) uniform B { float a; };"),
             "struct S0 { int a; };" + repeat(4, "struct S` { S$ a; };"),
         }) {
        checkSources(es300, Stage::Vertex, {{source}});
        checkSources(webGl300, Stage::Vertex, {{source, "WebGL"}});
    }
}

TEST_CASE("WebGL holds GLSL ES 1.00 to Appendix A") {
    const std::string globals = "uniform int n; uniform vec4 u[4]; uniform sampler2D s[2]; void set(out int x) {}";
    checkSources(webGl100, Stage::Vertex,
                 {
                     {globals + inMain("vec4 a[8]; for (int i = 0; i < 2 + 2; ++i) a[2 * i + 1] = u[n];")},
                     {inMain("for (highp float x = 1.0; x >= 0.0; x -= 0.5) {}")},
                 });
    checkSources(webGl100, Stage::Fragment, {{globals + inMain("u[n];"), "WebGL"}});
    for (const char* body :
         {"while (false) {}", "do {} while (false);", "for (;;) {}", "int i; for (i = 0; i < 2; i++) {}",
          "for (int i = 0; i < n; i++) {}", "for (int i = 0; i < 2; i = i + 1) {}", "for (int i = 0; i < 2; i++) i++;",
          "for (int i = 0; i < 2; i++) set(i);", "vec4 a[2]; a[n];", "texture2D(s[n], vec2(0));"}) {
        checkSources(es100, Stage::Vertex, {{globals + inMain(body)}});
        checkSources(webGl100, Stage::Vertex, {{globals + inMain(body), "WebGL"}});
    }
}

TEST_CASE("parentheses make no difference to the header of a WebGL 1 loop") {
    const auto loop = [](const std::string& header) {
        return "uniform int n;" + inMain("vec4 a[4]; for (" + header + ") a[i] = vec4(0);");
    };
    for (const char* header :
         {"int i = (0); (i < 4); (i++)", "int i = 0; (((i)) < (4)); ((i)++)", "int i = 0; (i) < 4; ++(i)",
          "int i = 3; i >= 0; ((--(i)))", "int i = 0; (i < (1) + 3); ((i) += (1))", "int i = 3; (i != 0); (i) -= 1"})
        checkSources(webGl100, Stage::Fragment, {{loop(header)}});
    for (const char* header :
         {"int i = 0; (i < n); i++", "int i = 0; (i + 1) < 4; i++", "int i = 0; (4 > i); i++",
          "int i = 0; (i < 4; i++)", "int i = 0; (i < 4) && true; i++", "int i = 0; (i < 4 == true); i++",
          "int i = 0; (i); i++", "int i = 0; i < 4; (i)", "int i = 0; i < 4; (i += n)", "int i = 0; i < 4; (i++, i++)",
          "int i = 0; i < 4; ++(i++)", "int i = 0; i < 4; (i += 1) + 1"})
        checkSources(webGl100, Stage::Fragment, {{loop(header), "WebGL"}});
    checkSources(webGl100, Stage::Fragment, {{loop("int i = 0; " + repeat(9999, "(")), "nesting"}});
}

TEST_CASE("in WebGL 1 the type of a parameter or member can have a size, but not that of a variable") {
    checkSources(webGl100, Stage::Vertex,
                 {
                     {"vec3 f(const in vec3[9], float); vec3 f(const in vec3[9] c, float x) { return c[8] * x; } "
                      "uniform vec3 u[9];" +
                      inMain("f(u, 1.0);")},
                     {"void f(out float[int(sqrt(9.0))] c) { c[2] = 1.0; }" + inMain("float a[3]; f(a);")},
                     {"struct S { float[2] a, b; int c; }; void f(S[2] s) { s[1].b[1] + float(s[0].c); }"},
                     {"void f(vec3[9] c) {}" + inMain("vec3 a[8]; f(a);"), "no matching"},
                     {"struct S { float[2] a; };" + inMain("S s; s.a[2];"), "out of range"},
                     {"void f(float[2] a[2]) {}", "arrays of arrays"},
                     {"void f(float[] a) {}", "array"},
                     {"float[2] f();", "return an array"},
                     {"uniform float[2] a;", "WebGL"},
                     {inMain("float[2] a;"), "WebGL"},
                 });
}

TEST_CASE("WebGL lets any index choose among structures, except to reach a sampler") {
    const std::string lights =
        "struct L { vec4 color[2]; sampler2D map; }; uniform L lights[2]; uniform int i; void f(L l) {}";
    for (const Dialect& dialect : {webGl100, webGl300})
        checkSources(dialect, Stage::Vertex,
                     {
                         {lights + inMain("gl_Position = lights[i].color[i];")},
                         {lights + "void g(sampler2D s) {}" + inMain("g(lights[i].map);"), "constant"},
                         {lights + inMain("f(lights[i]);"), "constant"},
                     });
    checkSources(es300, Stage::Vertex, {{lights + inMain("lights[i].color;"), "constant"}});
}

TEST_CASE("only WebGL 2 forbids a choice between calls that return nothing") {
    const std::string source = "uniform bool b; void f() {}" + inMain("b ? f() : f();");
    checkSources(webGl100, Stage::Vertex, {{source}});
    checkSources(webGl300, Stage::Vertex, {{source, "WebGL"}});
}

TEST_CASE("a shader past a size limit is refused with the limit's name") {
    const std::string x = "float x;";
    checkSources(
        es300, Stage::Vertex,
        {
            {std::string(1 << 24, ' '), "bytes of source"},
            {"#define A0\n" + repeat(40, "#define A` A$ A$\n") + "A40", "tokens in macros"},
            {"#define A0 ;\n" + repeat(40, "#define A` A$ A$\n") + "A40", "tokens after preprocessing"},
            {"#define F(a) a\n" + repeat(300, "F(") + repeat(300, ")"), "nesting"},
            {"#if " + repeat(9999, "("), "nesting"},
            {x + inMain(repeat(200, "(") + "x" + repeat(200, ")") + ";")},
            {inMain(repeat(9999, "(")), "nesting"},
            {inMain(repeat(9999, "{")), "nesting"},
            {inMain(repeat(9999, "- ")), "nesting"},
            {x + inMain("x" + repeat(1000, " + x") + ";")},
            {x + inMain("x" + repeat(9999, " + x") + ";"), "chained"},
            {x + inMain(repeat(2000, "if (x > x) x++; else ") + ";"), "chained"},
            {x + inMain(repeat(5000, "if (x > x) x++;")), "branches"},
            {x + inMain(repeat(40000, "x += $.5;")), "constants"},
            {repeat(2000, "void f$() {}"), "functions"},
            {repeat(40000, "out float v$;"), "inputs, outputs and uniforms"},
            {repeat(2000, "struct S$ { int a; };"), "structures and blocks"},
            {"struct S0 { int a; };" + repeat(40, "struct S` { S$ a, b; };"), "members"},
            {"float a[100000000];", "one array"},
            {"float a[int(exp2(30.0))];", "at most 4096"},
            {"float a[60000];" + inMain(repeat(9, "a == a;")), "used whole"},
            {"uniform int i;" + inMain("float a[40000], b[40000]; a[i] = b[i];"), "local and global"},
            {"void f() { float a[1000]; a[0] = 1.0; }" + inMain(repeat(100, "f();"))},
            {"void f0() {}" + repeat(40, "void f`() { f$(); f$(); }") + inMain("f40();"), "after inlining"},
            {"void f0() {}" + repeat(40, "void f`() { f$(); f$(); }")},
            {x + inMain(repeat(3000, "gl_Position = sin(gl_Position);")), "operations after inlining"},
            {x + inMain("switch (int(x)) {" + repeat(3000, "case $: ") + "break; }"), "cases after inlining"},
            {x + "void f0() {}" + repeat(65, "void f`() { while (x > x) f$(); }") + inMain("f65();"), "nested loops"},
            {x + inMain(repeat(6000, "x *= x;"))},
            {x + inMain(repeat(6000, "x = pow(x, x);")), "operations after inlining"},
        });
}

TEST_CASE("threads that compile at once get the same SPIR-V") {
    const std::string source = es300.header + "uniform mat4 m; in vec4 p;" + inMain("gl_Position = inverse(m) * p;");
    const std::string empty = es300.header + inMain("");
    std::vector<std::vector<uint32_t>> results(8);
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (std::vector<uint32_t>& result : results) {
        threads.emplace_back([&] {
            const CompileResult vertex = compileShader(Stage::Vertex, source, {});
            result = linkProgram({vertex.shader.get(), compileShader(Stage::Fragment, empty, {}).shader.get()}, {})
                         .program->vertex.spirv;
        });
    }
    threads.clear();
    CHECK(results[0].at(0) == 0x07230203);  // SPIR-V's magic number
    for (const std::vector<uint32_t>& result : results) CHECK(result == results[0]);
}

}  // namespace
}  // namespace lanegl::test
