#include <functional>

#include "kernels/isa.hpp"
#include "scratch_cache.hpp"
#include "shader/cache/cached_shader.hpp"
#include "shader/cache/encoding.hpp"
#include "shader/cache/entry.hpp"
#include "support/catch.hpp"
#include "support/gl.hpp"

namespace lanegl::test {
namespace {

using namespace cache;

// A program's files: two statuses, the link and the machine code.
constexpr size_t filesOfAProgram = 4;
constexpr Rgba expected{51, 102, 153, 255};

struct Recipe {
    std::string vertex = R"(attribute vec4 shift; varying float green;
        void main() { gl_Position = shift; gl_PointSize = 8.0; green = 0.4; })";
    std::string fragment = R"(precision mediump float; uniform float red; varying float green;
        void main() { gl_FragColor = vec4(red * 0.5, green, 0.6, 1); })";
    std::function<void(Context&)> beforeCompiling = [](Context&) {};
    std::function<void(Context&, WebGLProgram)> beforeLinking = [](Context&, WebGLProgram) {};

    // In a context of its own, whose end waits for the writes.
    Rgba draw() const {
        Context gl({.width = 1, .height = 1});
        beforeCompiling(gl);
        const WebGLProgram program = makeUnlinkedProgram(gl, vertex, fragment);
        beforeLinking(gl, program);
        linkAndUse(gl, program);
        gl.uniform1f(gl.getUniformLocation(program, "red"), 0.4f);
        gl.drawArrays(gl.POINTS, 0, 1);
        return readPixel(gl);
    }
};

TEST_CASE_METHOD(ScratchCache, "a second context draws the same, and writes nothing") {
    const ScopedVariable threads("LANEGL_THREADS", GENERATE("1", "3"));
    CHECK(Recipe().draw() == expected);
    const auto written = files();
    CHECK(written.size() == filesOfAProgram);
    CHECK(Recipe().draw() == expected);
    CHECK(files() == written);
}

TEST_CASE_METHOD(ScratchCache, "with the cache off, nothing is written") {
    const ScopedVariable off("LANEGL_SHADER_CACHE", "off"), caches("XDG_CACHE_HOME", top.native());
    CHECK(Recipe().draw() == expected);
    CHECK(fs::is_empty(top));
}

TEST_CASE_METHOD(ScratchCache, "any one damaged file is made again, and alone") {
    const ScopedVariable threads("LANEGL_THREADS", "1");
    Recipe().draw();
    for (const auto& [file, inode] : files()) {
        const std::string whole = contentsOf(file);
        overwrite(file, whole.substr(0, whole.size() - 1));
        auto others = files();
        CHECK(Recipe().draw() == expected);
        CHECK(contentsOf(file) == whole);
        others[file] = files()[file];
        CHECK(files() == others);
    }
}

TEST_CASE_METHOD(ScratchCache, "a change misses in the steps that depend on it") {
    const ScopedVariable threads("LANEGL_THREADS", "1");
    Recipe recipe;
    recipe.draw();
    const auto newFiles = [&](Rgba color = expected) {
        const size_t before = files().size();
        CHECK(recipe.draw() == color);
        return files().size() - before;
    };
    SECTION("a comment, which leaves the machine code as it was") {
        recipe.vertex += "// comment";
        CHECK(newFiles() == 2);
    }
    SECTION("the vertex shader") {
        recipe.vertex.replace(recipe.vertex.find("0.4"), 3, "0.8");
        CHECK(newFiles({51, 204, 153, 255}) == 3);
    }
    SECTION("the fragment shader") {
        recipe.fragment.replace(recipe.fragment.find("0.6"), 3, "0.8");
        CHECK(newFiles({51, 102, 204, 255}) == 3);
    }
    SECTION("an extension") {
        recipe.beforeCompiling = [](Context& gl) { REQUIRE(gl.getExtension("WEBGL_multi_draw")); };
        CHECK(newFiles() == 3);
    }
    SECTION("an attribute binding") {
        recipe.beforeLinking = [](Context& gl, WebGLProgram program) { gl.bindAttribLocation(program, 3, "shift"); };
        CHECK(newFiles() == 2);
    }
    SECTION("feedback varyings and their mode") {
        for (const GLenum mode : {GL_INTERLEAVED_ATTRIBS, GL_SEPARATE_ATTRIBS}) {
            recipe.beforeLinking = [&](Context& gl, WebGLProgram program) {
                gl.transformFeedbackVaryings(program, {"green"}, mode);
            };
            CHECK(newFiles() == 2);
        }
    }
    SECTION("the ISA") {
        const Isa first = selectedIsa();
        for (const Isa isa : runnableIsas()) {
            const ScopedVariable chosen("LANEGL_ISA", isaName(isa));
            CHECK(newFiles() == (isa == first ? 0 : 1));
        }
    }
}

TEST_CASE_METHOD(ScratchCache, "a status and its log hold only for their stage and rules") {
    Workers workers(1);
    const std::string loop = "void main() { while (gl_Position.x > 0.0) {} }",
                      newer = "#version 300 es\nvoid main() {}";
    for (int round = 0; round < 2; ++round) {
        CHECK(CachedShader(Stage::Vertex, loop, {.isRestricted = false}, workers).isValid());
        CHECK(!CachedShader(Stage::Fragment, loop, {.isRestricted = false}, workers).isValid());
        const CachedShader refused(Stage::Vertex, loop, {}, workers);
        CHECK(!refused.isValid());
        CHECK(refused.log() == compileShader(Stage::Vertex, loop, {}).log);
        CHECK(CachedShader(Stage::Vertex, newer, {}, workers).isValid());
        CHECK(!CachedShader(Stage::Vertex, newer, {.newestVersion = 100}, workers).isValid());
        CHECK(files().size() == 5);
    }
}

// Planted values that no compiler would give show that none ran.
TEST_CASE_METHOD(ScratchCache, "hits skip the front end") {
    Workers workers(1);
    const std::string source = "not GLSL";
    const Entry status(folder, Encoder(Step::Compile, Stage::Vertex, source, ShaderRules()).bytes);
    status.write(Encoder(true, std::string("planted")).bytes);
    const CachedShader shader(Stage::Vertex, source, {}, workers);
    CHECK(shader.isValid());
    CHECK(shader.log() == "planted");
    CHECK(!CachedShader::link({&shader, &shader}, {}).program);

    Entry(folder, Encoder(Step::Link, std::vector(2, status.keyDigest()), LinkOptions()).bytes)
        .write(Encoder(LinkedProgram{.interface = {.uniformWords = 7}}, std::string()).bytes);
    const LinkResult result = CachedShader::link({&shader, &shader}, {});
    REQUIRE(result.program);
    CHECK(result.program->interface.uniformWords == 7);
}

TEST_CASE_METHOD(ScratchCache, "a link from the cache is the link that was made") {
    Workers workers(1);
    const CachedShader vertex(Stage::Vertex, R"(#version 300 es
        in mat2 a; uniform vec2 u[3]; layout(row_major) uniform B { float f; mat3 m; } b[2]; flat out int v;
        void main() { gl_Position = vec4(a * u[2], b[1].m[0].x, gl_DepthRange.far); v = gl_VertexID; })",
                              {}, workers);
    const CachedShader fragment(Stage::Fragment, R"(#version 300 es
        flat in int v; layout(location = 2) out ivec2 o; void main() { if (v > 0) discard; o = ivec2(v); })",
                                {}, workers);
    const LinkOptions options{{{"a", 5}}, {"v"}, false};
    const auto made = CachedShader::link({&vertex, &fragment}, options).program;
    const auto written = files();
    const auto found = CachedShader::link({&vertex, &fragment}, options).program;
    REQUIRE((made && found));
    CHECK(files() == written);
    CHECK(Encoder(*found).bytes == Encoder(*made).bytes);
    CHECK(found->vertex.spirv == made->vertex.spirv);
    CHECK(found->vertex.places == made->vertex.places);
    const ProgramInterface& interface = found->interface;
    CHECK(interface.attributeSlots[6].components == 2);
    CHECK(interface.outputSlots[2].base == GL_INT);
    CHECK(interface.uniformBlocks.at(1).name == "B[1]");
    CHECK(interface.feedbackVaryings.at(0).name == "v");
    CHECK((interface.depthRangeWord && !interface.drawIdWord && interface.discards && !interface.writesDepth));
}

TEST_CASE("a link works on the shaders and bindings of the moment when it was asked for") {
    const ScopedVariable threads("LANEGL_THREADS", GENERATE("1", "3"));
    Context gl({.width = 1, .height = 1});
    const WebGLProgram program = makeUnlinkedProgram(gl, Recipe().vertex, Recipe().fragment);
    gl.bindAttribLocation(program, 3, "shift");
    gl.linkProgram(program);
    gl.bindAttribLocation(program, 5, "shift");
    for (const WebGLShader shader : gl.getAttachedShaders(program)) {
        gl.shaderSource(shader, "not GLSL");
        gl.compileShader(shader);
        gl.detachShader(program, shader);
        gl.deleteShader(shader);
    }
    CHECK(gl.getAttribLocation(program, "shift") == 3);
    CHECK(gl.getError() == gl.NO_ERROR);
}

TEST_CASE("a draw takes the latest link of the program in use, though nothing has asked for it") {
    const ScopedVariable threads("LANEGL_THREADS", GENERATE("1", "3"));
    Context gl({.width = 1, .height = 1});
    const WebGLProgram program = makeUnlinkedProgram(gl, Recipe().vertex, Recipe().fragment);
    linkAndUse(gl, program);
    gl.drawArrays(gl.POINTS, 0, 1);
    const WebGLShader fragment = gl.getAttachedShaders(program).back();
    gl.shaderSource(fragment, "void main() { gl_FragColor = vec4(0.2, 0.4, 0.6, 1); }");
    gl.compileShader(fragment);
    gl.linkProgram(program);
    gl.drawArrays(gl.POINTS, 0, 1);
    CHECK(readPixel(gl) == expected);
}

TEST_CASE("the encoding keeps neighbouring strings apart") {
    using Names = std::vector<std::string>;
    CHECK(Encoder(Names{"ab", "c"}).bytes != Encoder(Names{"a", "bc"}).bytes);
}

}  // namespace
}  // namespace lanegl::test
