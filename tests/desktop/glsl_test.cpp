// The language: what each version of desktop GLSL accepts, and what its shaders compute.
#include "canvas.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

constexpr Pixel green{0, 255, 0, 255};
const std::string arraysOfArrays = "#extension GL_ARB_arrays_of_arrays : require\n";

struct Compiled {
    bool isValid;
    std::string log;
};

Compiled compile(GLenum stage, const std::string& text) {
    const GLuint shader = glCreateShader(stage);
    const char* source = text.c_str();
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    GLint status = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &status);
    std::array<char, 512> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glDeleteShader(shader);
    return {status == GL_TRUE, log.data()};
}

std::string version(int number) { return "#version " + std::to_string(number) + "\n"; }

Pixel drawnBy(std::vector<ShaderSource> shaders) {
    shaders.push_back({GL_VERTEX_SHADER, version(130) + coveringVertexShader});
    linkAndUse(makeProgram(shaders));
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return readPixel();
}

bool holds(const std::string& declarations, const std::string& condition) {
    const std::string main =
        "\nvoid main() { gl_FragColor = " + condition + " ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1); }";
    return drawnBy({{GL_FRAGMENT_SHADER, declarations + main}}) == green;
}

std::string repeated(const std::string& text, int count) {
    std::string whole;
    while (count-- > 0) whole += text;
    return whole;
}

TEST_CASE_METHOD(CoreCanvas, "each version has its own words and built-ins") {
    const std::pair<int, std::string> firstVersions[] = {
        {120, "mat2 f(mat2 m) { return transpose(m); }"},
        {120, "float f() { float x = 1; return x; }"},
        {120, "uniform float x = 1.0;"},
        {130, "float f(float x) { return round(x); }"},
        {130, "int f() { return gl_VertexID % 2; }"},
        {130, "uniform sampler2D s; vec4 f() { return texelFetch(s, ivec2(0), 0); }"},
        {140, "mat2 f(mat2 m) { return inverse(m); }"},
        {140, "uniform Block { float x; };"},
        {140, "int f() { return gl_InstanceID; }"},
        {150, "out Block { float x; } block;"},
        {150, "uniform sampler2DMS s;"},
        {330, "layout(location = 1) in vec4 x;"},
        {330, "int f(float x) { return floatBitsToInt(x); }"},
    };
    for (const auto& [first, text] : firstVersions) {
        for (const int number : {110, 120, 130, 140, 150, 330}) {
            CAPTURE(number, text);
            CHECK(compile(GL_VERTEX_SHADER, version(number) + text).isValid == (number >= first));
        }
    }
}

TEST_CASE_METHOD(CoreCanvas, "a desktop context takes GLSL ES by the rules of GLSL ES") {
    for (const std::string start : {"#version 100\n", "// first\n#version 300 es\n"}) {
        CHECK(compile(GL_VERTEX_SHADER, start + "void main() { int x = GL_ES; }").isValid);
        CHECK_FALSE(compile(GL_VERTEX_SHADER, start + "void main() { float x = 1; }").isValid);
    }
}

TEST_CASE_METHOD(CoreCanvas, "a shader that breaks a rule does not compile") {
    const std::tuple<GLenum, std::string, std::string> wrongAndRight[] = {
        {GL_FRAGMENT_SHADER, "in B { int i; };", "in B { flat int i; };"},
        {GL_FRAGMENT_SHADER, "out vec4 o; void f() { gl_FragColor = o = vec4(1); }", "out vec4 o; void f() { o++; }"},
        {GL_VERTEX_SHADER, "void B() {} out B { float x; } b;", "void A() {} out B { float x; } b;"},
        {GL_VERTEX_SHADER, "uniform B { float x; } b[];", "uniform B { float x; } b[2];"},
        {GL_VERTEX_SHADER, "uniform B { int x; } b[2]; int f(int i) { return b[i].x; }",
         "uniform B { int x[2]; } b; int f(int i) { return b.x[i]; }"},
        {GL_VERTEX_SHADER, "void f() { gl_ClipDistance[8] = 1; }", "void f() { gl_ClipDistance[7] = 1; }"},
        {GL_VERTEX_SHADER, "void f() { f(); }", "void g(); void f() { g(); }"},
        {GL_VERTEX_SHADER, "void f() { switch (1) { case 1u: break; } }", "void f() { switch (1) { case 1: break; } }"},
        {GL_VERTEX_SHADER, "void f() { switch (1) { case 1: } }", "void f() { switch (1) { case 1: 1; } }"},
        {GL_VERTEX_SHADER, "int a[2]; int n = a.length;", "int a[2]; int n = a.length();"},
        {GL_VERTEX_SHADER, "out gl_PerVertex { vec4 gl_PerVertex; };", "out gl_PerVertex { vec4 gl_Position; };"},
        {GL_VERTEX_SHADER, "#define QUOTE(a) #a", "#define JOIN(a) a##a\nint JOIN(x);"},
        {GL_VERTEX_SHADER, "int row_major;", "layout(row_major) uniform;"},
        {GL_VERTEX_SHADER, "highp bool b;", "highp int i;"},
        {GL_VERTEX_SHADER, "layout(binding = 1) uniform sampler2D s;", "layout(Std140) uniform;"},
        {GL_GEOMETRY_SHADER, "in float a[2]; in float b[3];", "in float a[2]; in float b[2];"},
        {GL_GEOMETRY_SHADER, "layout(points, lines) in;", "layout(lines) in;"},
    };
    for (const auto& [stage, wrong, right] : wrongAndRight) {
        CAPTURE(wrong);
        CHECK_FALSE(compile(stage, version(330) + wrong).isValid);
        CHECK(compile(stage, version(330) + right).isValid);
    }
}

// llvmpipe departs from it in #line before 3.30, and in the order of arguments.
TEST_CASE_METHOD(CoreCanvas, "shaders compute what the language says") {
    const std::pair<std::string, std::string> cases[] = {
        {"varying float unused; float filter = 2.0;", "__VERSION__ == 110 && filter == 2.0"},
        {"#version 150\n#if GL_core_profile && !UNDEFINED\nbool isCore = true;\n#endif", "isCore"},
        {"#version 130\n#define JOIN(a, b, c) a##b ## c\nint xy = 5;", "JOIN(x, , y) + JOIN(1, 0, ) == 15"},
        {"struct A { struct B { float x; } b; }; A a = A(B(2.0));", "a.b.x == 2.0"},
        {"#version 120\n#extension GL_EXT_texture_array : require\nuniform sampler2DArray s;",
         "texture2DArray(s, vec3(0)).a == 1"},
        {"#version 330\nlayout(shared) uniform; int shared = 1, sample = 2, buffer = 3;", "shared + sample == buffer"},
        {"#version 130\n#line 7\nint line = __LINE__;", "line == 8"},
        {"#version 330\n#line 7\nint line = __LINE__;", "line == 7"},
        {"#version 330\nstruct Ray { float length; }; uniform Ray ray = Ray(3);", "ray.length == length(vec2(0, 3))"},
        {"#version 330\nuniform bool pair[2] = bool[](vec2(1) == vec2(1), false);", "pair[0] && !pair[1]"},
        {"#version 330\nconst bool same = vec3(1) == vec3(1);", "same == true"},
        {"#version 330\nfloat a[int(determinant(inverse(mat2(0.5))))];", "a.length() == 4"},
        {"#version 330\nconst mat3x2 m = transpose(mat2x3(1, 2, 3, 4, 5, 6));", "m == mat3x2(1, 4, 2, 5, 3, 6)"},
        {"#version 330\nconst int bits = floatBitsToInt(1.0);", "bits == 0x3f800000"},
        {"#version 330\nint i = 1; int f(int a, int b) { return 10 * a + b; }", "f(i, ++i) == 12"},
        {"#version 330\nfloat a[]; float f() { a[2] = 4; return a[2] + a[2]; }", "f() == 8"},
        {"#version 330\n#extension GL_ARB_shading_language_packing : require\nuniform vec4 v = vec4(1, -1, 0, 2);",
         "packSnorm4x8(v) == 0x7f00817fu && unpackUnorm4x8(packUnorm4x8(v)) == vec4(1, 0, 0, 1)"},
        {"#version 330", "gl_DepthRange.diff == 1.0 && abs(noise1(gl_FragCoord.xy)) <= 1.0"},
    };
    for (const auto& [declarations, condition] : cases) {
        CAPTURE(declarations, condition);
        CHECK(holds(declarations, condition));
    }
}

TEST_CASE_METHOD(CoreCanvas, "the built-in constants are the context's limits") {
    const std::pair<std::string, GLenum> limits[] = {
        {"VertexAttribs", GL_MAX_VERTEX_ATTRIBS},
        {"VertexUniformComponents", GL_MAX_VERTEX_UNIFORM_COMPONENTS},
        {"FragmentUniformComponents", GL_MAX_FRAGMENT_UNIFORM_COMPONENTS},
        {"GeometryUniformComponents", GL_MAX_GEOMETRY_UNIFORM_COMPONENTS},
        {"VaryingComponents", GL_MAX_VARYING_COMPONENTS},
        {"VertexOutputComponents", GL_MAX_VERTEX_OUTPUT_COMPONENTS},
        {"GeometryInputComponents", GL_MAX_GEOMETRY_INPUT_COMPONENTS},
        {"GeometryOutputComponents", GL_MAX_GEOMETRY_OUTPUT_COMPONENTS},
        {"FragmentInputComponents", GL_MAX_FRAGMENT_INPUT_COMPONENTS},
        {"VertexTextureImageUnits", GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS},
        {"GeometryTextureImageUnits", GL_MAX_GEOMETRY_TEXTURE_IMAGE_UNITS},
        {"TextureImageUnits", GL_MAX_TEXTURE_IMAGE_UNITS},
        {"CombinedTextureImageUnits", GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS},
        {"GeometryOutputVertices", GL_MAX_GEOMETRY_OUTPUT_VERTICES},
        {"GeometryTotalOutputComponents", GL_MAX_GEOMETRY_TOTAL_OUTPUT_COMPONENTS},
        {"DrawBuffers", GL_MAX_DRAW_BUFFERS},
        {"ClipDistances", GL_MAX_CLIP_DISTANCES},
    };
    for (const auto& [name, parameter] : limits) {
        GLint value = 0;
        glGetIntegerv(parameter, &value);
        CAPTURE(name, value);
        const std::string check = "int a[gl_Max" + name + " == " + std::to_string(value) + " ? 1 : -1];";
        CHECK(compile(GL_VERTEX_SHADER, version(330) + check).isValid);
    }
}

TEST_CASE_METHOD(CoreCanvas, "the shaders of one stage share functions, globals and arrays' sizes") {
    CHECK(
        drawnBy({
            {GL_FRAGMENT_SHADER, version(330) + "struct S { float x; }; float a[]; uniform float u = 0.5; S f(float x);"
                                                "void main() { a[0] = 0.25; float x = 0.25; S s = f(0.5);"
                                                "gl_FragColor = vec4(0, s.x + x, 0, a[1] * u); }"},
            {GL_FRAGMENT_SHADER, version(120) + "struct S { float x; }; float a[4]; uniform float u;"
                                                "S f(float x) { a[1] = a[3] = 2.0; return S(x + a[0]); }"},
        }) == green);
}

// From here on, the answers are LaneGL's own: see docs/shaders.md.
TEST_CASE_METHOD(CoreCanvas, "a log has the user's line and names") {
    const std::pair<std::string, std::string> logs[] = {
        {"#version 330\n\nfloat x = albedo;", "ERROR: 0:3: 'albedo' : undeclared identifier"},
        {"#version 330\n#line 40 2\nfloat x = ;", "ERROR: 2:40: ';' : syntax error"},
        {"#version 330\n\nout bvec2 b[2];", "ERROR: 0:3:"},
        {"#version 450", "the version must be 110, 120, 130, 140, 150, 330, 100 or 300 es"},
        {"mat4 m = gl_ModelViewMatrix;",
         "'gl_ModelViewMatrix' : there is no such built-in; those of the fixed-function"},
        {"vec4 v = ftransform();", "'ftransform' : there is no such built-in; those of the fixed-function"},
        {"#extension GL_ARB_gpu_shader5 : require", "'GL_ARB_gpu_shader5' : the extension is not supported"},
    };
    for (const auto& [text, log] : logs) {
        const Compiled compiled = compile(GL_VERTEX_SHADER, text);
        CAPTURE(text, compiled.log);
        CHECK_FALSE(compiled.isValid);
        CHECK(compiled.log.find(log) != std::string::npos);
    }
}

TEST_CASE_METHOD(CoreCanvas, "arrays of arrays need their extension, and the API names each innermost array") {
    CHECK_FALSE(compile(GL_VERTEX_SHADER, version(330) + "float a[2][3];").isValid);

    const std::string vertex = version(330) + arraysOfArrays + R"(
        out V { float f[2][2]; } v[2][3];
        void main() {
            v[1][2].f[1][0] = 5;
            v[0][1].f[0][1] = 6;
            gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1);
        })";
    const std::string fragment = version(330) + arraysOfArrays + R"(
        in V { float f[2][2]; } v[2][3];
        uniform float plain[2][3];
        uniform int one = 1;
        layout(std140) uniform B { vec2 m[2][3]; } b[2][2];
        out vec4 color;
        void main() {
            vec4 read = vec4(v[one][2].f[one][0], v[0][one].f[0][1], plain[one][one + 1], b[1][0].m[one][2].y);
            color = vec4(0, distance(read, vec4(5, 6, 7, 8)) < 0.01, 0, 1);
        })";
    const GLuint program = makeProgram({{GL_VERTEX_SHADER, vertex}, {GL_FRAGMENT_SHADER, fragment}});
    linkAndUse(program);
    glUniform1f(glGetUniformLocation(program, "plain[1][2]"), 7);

    const char* const name = "B.m[1][0]";
    GLuint index = 0, buffer = 0;
    GLint offset = 0;
    glGetUniformIndices(program, 1, &name, &index);
    glGetActiveUniformsiv(program, 1, &index, GL_UNIFORM_OFFSET, &offset);
    CHECK(offset == 3 * 16);

    std::array<float, 24> block{};
    block[5 * 4 + 1] = 8;
    const std::array<float, 24> zeros{};
    for (const GLuint binding : {0, 1}) {
        glGenBuffers(1, &buffer);
        glBindBufferBase(GL_UNIFORM_BUFFER, binding, buffer);
        glBufferData(GL_UNIFORM_BUFFER, sizeof block, (binding ? block : zeros).data(), GL_STATIC_DRAW);
    }
    glUniformBlockBinding(program, glGetUniformBlockIndex(program, "B[1][0]"), 1);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    CHECK(readPixel() == green);
}

TEST_CASE_METHOD(CoreCanvas, "a shader past a size limit is refused, and the log names the limit") {
    std::string doublingStructures = "struct S0 { float a, b; };",
                doublingPastes = "#define J(a) a##a\n#define K(a) J(a)\n";
    for (int i = 1; i < 40; ++i)
        doublingStructures += "struct S" + std::to_string(i) + " { S" + std::to_string(i - 1) + " a, b; };";
    doublingPastes += "int " + repeated("K(", 40) + "x" + repeated(")", 40) + ";";
    const std::string table = "struct S { float a[4096]; }; const S s = S(float[](" + repeated("1.,", 4095) + "1.));";
    const auto inMain = [](const std::string& body) { return "in vec4 v; void main() { " + body + " }"; };

    const std::pair<std::string, std::string> cases[] = {
        {doublingStructures, "members in a structure"},
        {doublingPastes, "tokens in macros"},
        {table + "const S many[] = S[](" + repeated("s,", 200) + "s);", "used whole"},
        {inMain("float a[30000], b[30000];" + repeated("a = b;", 20)), "used whole"},
        {"float a[2000000000];", "components in one array"},
        {arraysOfArrays + "float a[65536][65536][65536][65536][2];", "components in one array"},
        {arraysOfArrays + "out B { float x; } b[65536][65536];", "components in one array"},
        {arraysOfArrays + "float a" + repeated("[1]", 500) + ";", "subscripts in a row"},
        {"out B { float x; } b[2000000000];", "components in one array"},
        {"out B { float x[60000]; } b[60000];" + inMain("b[1].x[1] = 1;"), "components in one array"},
        {inMain("float a[]; a[2000000000] = 1;"), "components in one array"},
        {inMain(repeated("(", 300) + "v" + repeated(")", 300) + ";"), "levels of nesting"},
        {inMain(repeated("do ", 20000)), "levels of nesting"},
        {inMain("v" + repeated(" + v", 2000) + ";"), "chained operators"},
        {inMain("v" + repeated(".xyzw", 2000) + ";"), "chained operators"},
        {inMain(repeated("if (true) ; else ", 2000) + ";"), "else-ifs"},
        {inMain(repeated("if (true);", 5000)), "branches"},
        {repeated("void f();", 3000), "functions"},
        {"void f(" + repeated("int,", 300) + "int);", "parameters"},
    };
    for (const auto& [text, limit] : cases) {
        const Compiled compiled = compile(GL_VERTEX_SHADER, version(330) + text);
        CAPTURE(text.substr(0, 80), compiled.log);
        CHECK(compiled.log.find(limit) != std::string::npos);
    }
    CHECK(compile(GL_VERTEX_SHADER, version(330) + inMain("gl_Position = v" + repeated(" + v.yxzw * v[1]", 1000) + ";"))
              .isValid);
}

}  // namespace
}  // namespace lanegl::test
