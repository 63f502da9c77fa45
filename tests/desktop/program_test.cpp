// Linking, and what a program says of itself.
#include <cmath>
#include <map>

#include "canvas.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

constexpr Pixel green{0, 255, 0, 255};
const std::string passesTriangles = "layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;";
const std::string covers = "gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1);";

// With version 3.30 unless it names another, and an empty main unless it has one.
ShaderSource shader(GLenum stage, const std::string& text) {
    const bool hasMain = text.find("main") != std::string::npos;
    return {stage, (text.starts_with("#version") ? "" : "#version 330\n") + text + (hasMain ? "" : " void main() {}")};
}
ShaderSource vertex(const std::string& text) { return shader(GL_VERTEX_SHADER, text); }
ShaderSource geometry(const std::string& text) { return shader(GL_GEOMETRY_SHADER, passesTriangles + text); }
ShaderSource fragment(const std::string& text) { return shader(GL_FRAGMENT_SHADER, text); }

GLint parameter(GLuint program, GLenum name) {
    GLint value = -1;
    glGetProgramiv(program, name, &value);
    return value;
}

bool links(GLuint program) {
    glLinkProgram(program);
    return parameter(program, GL_LINK_STATUS) == GL_TRUE;
}

std::string logOf(GLuint program) {
    std::array<char, 128> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    return log.data();
}

Pixel drawnWith(const std::vector<ShaderSource>& shaders) {
    linkAndUse(makeProgram(shaders));
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return readPixel();
}

using TypeAndSize = std::pair<GLenum, GLint>;

std::map<std::string, TypeAndSize> listed(GLuint program, GLenum countName, PFNGLGETACTIVEATTRIBPROC get) {
    std::map<std::string, TypeAndSize> entries;
    for (GLint i = 0; i < parameter(program, countName); ++i) {
        std::array<char, 64> name{};
        TypeAndSize entry;
        get(program, i, name.size(), nullptr, &entry.second, &entry.first, name.data());
        entries[name.data()] = entry;
    }
    return entries;
}

TEST_CASE_METHOD(CoreCanvas, "stages link only if they agree") {
    const std::string readsV = " out vec4 o; void main() { o = vec4(v); }";
    const std::string writesPosition = " void main() { gl_Position = vec4(1); }";
    const std::string readsPosition = " void main() { gl_Position = gl_in[0].gl_Position; EmitVertex(); }";
    const std::string onlyPosition = "gl_PerVertex { vec4 gl_Position; }";
    const std::vector<std::pair<bool, std::vector<ShaderSource>>> cases = {
        {false, {}},
        {true, {vertex("")}},
        {true, {fragment("in float v;" + readsV)}},
        {false, {geometry(""), fragment("")}},
        {true, {vertex("#version 140\n"), fragment("#version 150\n")}},
        {false, {vertex("#version 100\n" + writesPosition), fragment("")}},
        {false, {vertex("#version 130\n")}},
        {true, {vertex("#version 130\n"), geometry("")}},
        {true, {vertex(""), fragment("in float v;")}},
        {true, {vertex(""), fragment("in float v;" + readsV)}},
        {true, {vertex("out float v;"), fragment("centroid in float v;" + readsV)}},
        {false, {vertex("out vec4 v;"), fragment("in float v;" + readsV)}},
        {false, {vertex("flat out float v;"), fragment("in float v;" + readsV)}},
        {false, {vertex("invariant out float v;"), fragment("in float v;" + readsV)}},
        {false, {vertex("out B { float v; };"), geometry(""), fragment("in B { float v; };" + readsV)}},
        {false, {vertex("out float v[3];"), geometry("in float v[3];")}},
        {false,
         {vertex("#version 120\nvarying float v;" + writesPosition),
          fragment("#version 120\nvarying float v; void main() { gl_FragColor = vec4(v); }")}},
        {true, {vertex("out B { float v; } b;"), fragment("in B { float v; };" + readsV)}},
        {false, {vertex("out A { float v; };"), fragment("in B { float v; };" + readsV)}},
        {false, {vertex("out B { float v, w; };"), fragment("in B { float w, v; };" + readsV)}},
        {false, {vertex("out B { float v; } b[2];"), fragment("in B { float v; };" + readsV)}},
        {true,
         {vertex("out " + onlyPosition + ";" + writesPosition),
          geometry("in " + onlyPosition + " gl_in[];" + readsPosition)}},
        {false, {vertex("out " + onlyPosition + ";" + writesPosition), geometry(readsPosition)}},
        {false, {vertex("uniform int u;"), geometry(""), fragment("uniform float u;")}},
        {false, {vertex("uniform int u = 1;"), geometry("uniform int u;"), fragment("uniform int u = 2;")}},
        {false, {vertex("uniform B { int u; } b[2];"), geometry(""), fragment("uniform B { int u; } b[3];")}},
    };
    for (const auto& [isValid, shaders] : cases) {
        std::string sources;
        for (const ShaderSource& each : shaders) sources += each.text + '\n';
        INFO(sources);
        CHECK(links(makeProgram(shaders)) == isValid);
    }
}

TEST_CASE_METHOD(CoreCanvas, "varyings count by components, not by vectors") {
    const auto passing = [](int count) {
        const std::string array = " float v[" + std::to_string(count) + "]; uniform int i;";
        return makeProgram({vertex("out" + array + "void main() { v[i] = 1; }"),
                            fragment("in" + array + "out float o; void main() { o = v[i]; }")});
    };
    GLint limit = 0;
    glGetIntegerv(GL_MAX_FRAGMENT_INPUT_COMPONENTS, &limit);
    CHECK(links(passing(limit)));
    CHECK(!links(passing(limit + 1)));
}

TEST_CASE_METHOD(CoreCanvas, "a stage can be made of several shaders") {
    const GLuint program = linkAndUse(makeProgram({
        fragment("vec4 color(); out vec4 o; void main() { o = color(); }"),
        vertex(coveringVertexShader),
        {GL_FRAGMENT_SHADER, "#version 150\nuniform float g = 1; vec4 color() { return vec4(0, g, 0, 1); }"},
    }));
    glDrawArrays(GL_TRIANGLES, 0, 3);
    CHECK(readPixel() == green);

    std::array<GLuint, 3> shaders{};
    glGetAttachedShaders(program, 3, nullptr, shaders.data());
    glAttachShader(program, shaders[2]);
    CHECK(glGetError() == GL_INVALID_OPERATION);
    glDetachShader(program, shaders[1]);
    CHECK(parameter(program, GL_ATTACHED_SHADERS) == 2);
}

TEST_CASE_METHOD(CoreCanvas, "blocks pass through three stages, and each member keeps its interpolation") {
    CHECK(drawnWith({
              vertex("out V { float idle; vec2 a; } v; void main() { v.a = vec2(gl_VertexID, 5);" + covers + "}"),
              geometry(R"(in V { float idle; vec2 a; } v[]; out F { flat int last; float five; } f[2];
                  void main() {
                      for (int i = 0; i < 3; ++i) {
                          gl_Position = gl_in[i].gl_Position;
                          for (int j = 0; j < 2; ++j) { f[j].last = int(v[i].a.x) + j; f[j].five = v[i].a.y * j; }
                          EmitVertex();
                      }
                  })"),
              fragment(R"(in F { flat int last; float five; } g[2]; out vec4 o;
                  void main() { o = vec4(g[0].last - 2, g[1].last - 2, g[0].five, g[1].five - 4); })"),
          }) == green);
}

TEST_CASE_METHOD(CoreCanvas, "a program without a fragment shader draws depth") {
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    drawnWith({vertex(coveringVertexShader)});
    float depth = 0;
    glReadPixels(0, 0, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    CHECK(std::abs(depth - 0.5f) < 1e-6f);
}

TEST_CASE_METHOD(LegacyCanvas, "the fixed-function subset cannot stand in for a vertex shader", "[lanegl]") {
    const GLuint program = makeProgram({fragment("")});
    CHECK(!links(program));
    CHECK(logOf(program).starts_with("No vertex shader is attached"));
}

TEST_CASE_METHOD(CoreCanvas, "a program without a vertex shader draws nothing", "[lanegl]") {
    glClear(GL_COLOR_BUFFER_BIT);
    linkAndUse(makeProgram({fragment("in vec4 v; out vec4 o; void main() { o = v + 1; }")}));
    for (const GLenum mode : {GL_POINTS, GL_LINES, GL_TRIANGLES}) glDrawArrays(mode, 0, 3);
    std::vector<Pixel> pixels(side * side, green);
    glReadPixels(0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    CHECK(pixels == std::vector<Pixel>(side * side));
}

TEST_CASE_METHOD(CoreCanvas, "an input that nothing feeds is zero, with a warning", "[lanegl]") {
    const GLuint program = linkAndUse(makeProgram(
        {vertex(coveringVertexShader), fragment("in vec2 v; out vec4 o; void main() { o = vec4(v.x, 1, v.y, 1); }")}));
    glDrawArrays(GL_TRIANGLES, 0, 3);
    CHECK(readPixel() == green);
    CHECK(logOf(program).starts_with("WARNING: the vertex shader does not declare varying v"));
}

TEST_CASE_METHOD(CoreCanvas, "attributes can be arrays, and can alias") {
    const GLuint program = makeProgram({vertex(R"(
        layout(location = 3) in mat2 m[2]; in vec4 a, b, idle; uniform bool first;
        void main() { gl_Position = vec4(m[0][0], m[1][1]) + (first ? a : b); })")});
    for (const char* name : {"a", "b", "m"}) glBindAttribLocation(program, 9, name);
    linkAndUse(program);
    for (const auto& [name, location] :
         {std::pair("m", 3), {"m[1]", 5}, {"m[2]", -1}, {"a", 9}, {"b", 9}, {"idle", -1}})
        CHECK(glGetAttribLocation(program, name) == location);
    CHECK(listed(program, GL_ACTIVE_ATTRIBUTES, glGetActiveAttrib).at("m") == TypeAndSize(GL_FLOAT_MAT2, 2));
}

TEST_CASE_METHOD(CoreCanvas, "an output's location is the shader's, or else the binding's, or else a free one") {
    const GLuint program = makeProgram({vertex(""), fragment(R"(
        layout(location = 0) out vec4 fixed0; out vec4 bound[2], free;
        void main() { fixed0 = bound[0] = bound[1] = free = vec4(1); })")});
    glBindFragDataLocation(program, 5, "fixed0");
    glBindFragDataLocation(program, 1, "bound");
    linkAndUse(program);
    for (const auto& [name, location] : {std::pair("fixed0", 0), {"bound", 1}, {"bound[1]", 2}, {"free", 3}, {"x", -1}})
        CHECK(glGetFragDataLocation(program, name) == location);

    glBindFragDataLocation(program, 2, "free");
    CHECK(glGetFragDataLocation(program, "free") == 3);
    CHECK(!links(program));
    glBindFragDataLocation(program, 8, "free");
    CHECK(glGetError() == GL_INVALID_VALUE);
    glBindFragDataLocation(program, 0, "gl_FragColor");
    CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE_METHOD(CoreCanvas, "the second colour is bound by its index") {
    const GLuint program =
        makeProgram({vertex(""), fragment("out vec4 first, second; void main() { first = second = vec4(1); }")});
    glBindFragDataLocationIndexed(program, 0, 0, "first");
    glBindFragDataLocationIndexed(program, 0, 1, "second");
    linkAndUse(program);
    CHECK(glGetFragDataIndex(program, "first") == 0);
    CHECK(glGetFragDataIndex(program, "second") == 1);
    CHECK(glGetFragDataLocation(program, "second") == 0);
    for (const auto& [colorNumber, index] : {std::pair(1, 1), {0, 2}}) {
        glBindFragDataLocationIndexed(program, colorNumber, index, "second");
        CHECK(glGetError() == GL_INVALID_VALUE);
    }
}

TEST_CASE_METHOD(CoreCanvas, "every link gives uniforms their initial values") {
    const GLuint program = linkAndUse(makeProgram({
        vertex("uniform float zero; uniform vec2 ga = vec2(1); void main() {" + covers + "gl_Position.z = zero; }"),
        fragment("uniform vec2 ga; uniform int rb[2] = int[](0, 7); out vec4 o;"
                 "void main() { o = vec4(rb[0], ga.x, rb[1] - 7, ga.y); }"),
    }));
    glUniform2f(glGetUniformLocation(program, "ga"), 0, 0);
    linkAndUse(program);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    CHECK(readPixel() == green);
}

TEST_CASE_METHOD(CoreCanvas, "an array of uniforms is listed as far as any stage uses it") {
    const GLuint program = linkAndUse(makeProgram({
        vertex("uniform float a[9], b[9]; void main() { gl_Position = vec4(a[1] + b[gl_VertexID]); }"),
        fragment("uniform float a[9]; out float o; void main() { o = a[3]; }"),
    }));
    using Listing = std::map<std::string, TypeAndSize>;
    CHECK(listed(program, GL_ACTIVE_UNIFORMS, glGetActiveUniform) ==
          Listing{{"a[0]", {GL_FLOAT, 4}}, {"b[0]", {GL_FLOAT, 9}}});
    CHECK(glGetUniformLocation(program, "a[4]") == -1);

    const char* wanted = "b";
    GLuint index = 0;
    glGetUniformIndices(program, 1, &wanted, &index);
    std::array<char, 8> name{};
    glGetActiveUniformName(program, index, name.size(), nullptr, name.data());
    CHECK(std::string(name.data()) == "b[0]");
}

TEST_CASE_METHOD(CoreCanvas, "a program describes its geometry shader") {
    const GLuint program = linkAndUse(
        makeProgram({vertex(""), geometry("uniform B { vec4 p; }; void main() { gl_Position = p; EmitVertex(); }")}));
    CHECK(parameter(program, GL_GEOMETRY_VERTICES_OUT) == 3);
    CHECK(parameter(program, GL_GEOMETRY_INPUT_TYPE) == GL_TRIANGLES);
    CHECK(parameter(program, GL_GEOMETRY_OUTPUT_TYPE) == GL_TRIANGLE_STRIP);
    for (const GLenum name :
         {GL_UNIFORM_BLOCK_REFERENCED_BY_VERTEX_SHADER, GL_UNIFORM_BLOCK_REFERENCED_BY_GEOMETRY_SHADER}) {
        GLint isReferenced = -1;
        glGetActiveUniformBlockiv(program, 0, name, &isReferenced);
        CHECK(isReferenced == (name == GL_UNIFORM_BLOCK_REFERENCED_BY_GEOMETRY_SHADER));
    }
    parameter(linkAndUse(makeProgram({vertex("")})), GL_GEOMETRY_VERTICES_OUT);
    CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE_METHOD(CoreCanvas, "transform feedback names the last stage's outputs by their blocks") {
    const GLuint program = makeProgram({vertex("out float early; void main() { early = 1; }"), geometry(R"(
        out Bare { float a; }; out List { float b, c[2]; } list[2];
        void main() {
            for (int i = 0; i < 3; ++i) {
                a = 1; list[0].b = 2; list[1].b = 3; list[1].c[1] = 4; gl_ClipDistance[1] = 5;
                EmitVertex();
            }
        })")});
    for (const char* name : {"early", "Bare.a", "b", "List.b", "list[0].b", "List[2].b", "List[0].c[2]"}) {
        INFO(name);
        glTransformFeedbackVaryings(program, 1, &name, GL_INTERLEAVED_ATTRIBS);
        CHECK(!links(program));
    }
    const std::array names{"gl_ClipDistance[1]", "List[1].c[1]", "List[1].b", "List[0].b", "a"};
    glTransformFeedbackVaryings(program, names.size(), names.data(), GL_INTERLEAVED_ATTRIBS);
    linkAndUse(program);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, makeBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, std::vector<float>(15)));
    glBeginTransformFeedback(GL_TRIANGLES);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEndTransformFeedback();
    std::array<float, 5> captured{};
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof captured, captured.data());
    CHECK(captured == std::array<float, 5>{5, 4, 3, 2, 1});
}

}  // namespace
}  // namespace lanegl::test
