// What LANEGL_STATS says of ways to update a resource between draws.
#include <cstring>
#include <map>

#include "robustness/helpers.hpp"
#include "statistics.hpp"
#include "support/catch.hpp"
#include "support/es_context.hpp"

namespace lanegl::test {
namespace {

constexpr int draws = 100;
constexpr std::array<float, 4> vertex = {0, 0, 0, 1};

void bindNewTarget(Context& gl, int side) {
    const WebGLTexture texture = gl.createTexture();
    gl.bindTexture(GL_TEXTURE_2D, texture);
    gl.texStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, side, side);
    gl.bindFramebuffer(GL_FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

void writeVertex(EsContext& gl) { gl.bufferSubData(GL_ARRAY_BUFFER, sizeof vertex, vertex); }

void writeTexel(EsContext& gl, int unit) {
    gl.activeTexture(GL_TEXTURE0 + unit);
    gl.texSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, std::array<uint8_t, 4>{});
}

// Each comes before every draw. The draw reads vertex 1. The buffers hold 1 MiB, and the textures of units 0 and 1 are
// large and small.
const std::map<std::string, void (*)(EsContext&)> updates = {
    {"nothing", [](EsContext&) {}},
    {"vertices", writeVertex},
    {"indices", [](EsContext& gl) { gl.bufferSubData(GL_ELEMENT_ARRAY_BUFFER, 0, std::array<uint8_t, 1>{}); }},
    {"uniforms", [](EsContext& gl) { gl.bufferSubData(GL_UNIFORM_BUFFER, 0, vertex); }},
    {"bytes that no draw reads", [](EsContext& gl) { gl.bufferSubData(GL_ARRAY_BUFFER, 4096, vertex); }},
    {"orphaned vertices",
     [](EsContext& gl) { gl.bufferData(GL_ARRAY_BUFFER, GLsizeiptr(1 << 20), GL_STREAM_DRAW), writeVertex(gl); }},
    {"mapped vertices",
     [](EsContext& gl) {
         constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT;
         std::memcpy(ES(gl, glMapBufferRange)(GL_ARRAY_BUFFER, sizeof vertex, sizeof vertex, access), vertex.data(),
                     sizeof vertex);
         ES(gl, glUnmapBuffer)(GL_ARRAY_BUFFER);
     }},
    {"a large texture", [](EsContext& gl) { writeTexel(gl, 0); }},
    {"a small texture", [](EsContext& gl) { writeTexel(gl, 1); }},
    {"the target", [](EsContext& gl) { gl.activeTexture(GL_TEXTURE2), bindNewTarget(gl, 8); }},
    {"a flush", [](EsContext& gl) { gl.flush(); }},
    {"a fence", [](EsContext& gl) { gl.fenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0); }},
    {"a read", [](EsContext& gl) { readPixel(gl); }},
};

struct Counts {
    std::map<std::string, long> passEnds;
    long bytesCopied = -1;
};

Counts countsFor(const std::string& update) {
    const ScopedVariable chosen("UPDATE", update);
    const std::map<std::string, long> all = statisticsOfTestAlone("one way to update between draws");
    Counts counts = {.bytesCopied = all.at("bytes copied for pending work")};
    for (constexpr std::string_view prefix = "ended by "; const auto& [label, count] : all)
        if (label.starts_with(prefix)) counts.passEnds[label.substr(prefix.size())] = count;
    return counts;
}

using Ends = std::map<std::string, long>;

}  // namespace

TEST_CASE("one way to update between draws", "[.alone]") {
    reportStatisticsToParent();
    const char* update = std::getenv("UPDATE");
    REQUIRE(update);
    EsContext gl;
    const WebGLProgram program = makeProgram(gl, R"(#version 300 es
        uniform Block { vec4 shift; };
        in vec4 place;
        void main() { gl_Position = place + shift; gl_PointSize = 1.0; })",
                                             R"(#version 300 es
        precision highp float;
        uniform sampler2D images[2];
        out vec4 color;
        void main() { color = texture(images[0], vec2(0)) + texture(images[1], vec2(0)); })");
    gl.uniform1iv(gl.getUniformLocation(program, "images"), {0, 1});
    for (int unit = 0; const int side : {1024, 16, 8}) gl.activeTexture(GL_TEXTURE0 + unit++), bindNewTarget(gl, side);
    gl.viewport(0, 0, 8, 8);
    const std::vector<uint8_t> ones(1 << 20, 1);
    makeBuffer(gl, GL_ARRAY_BUFFER, ones);
    makeBuffer(gl, GL_ELEMENT_ARRAY_BUFFER, ones);
    gl.bindBufferBase(GL_UNIFORM_BUFFER, 0, makeBuffer(gl, GL_UNIFORM_BUFFER, ones));
    gl.vertexAttribPointer(0, 4, GL_FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(0);
    for (int draw = 0; draw < draws; ++draw) {
        updates.at(update)(gl);
        gl.drawElements(GL_POINTS, 1, GL_UNSIGNED_BYTE, 0);
    }
    gl.finish();
    CHECK(gl.getError() == GL_NO_ERROR);
}

TEST_CASE("what no draw reads changes in place", "[native]") {
    const Counts counts = countsFor(GENERATE("nothing", "bytes that no draw reads", "a fence"));
    CHECK(counts.passEnds == Ends{{"finish", 1}});
    CHECK(counts.bytesCopied == 0);
}

TEST_CASE("a large buffer that is rewritten between draws ends one pass, and then costs what is read", "[native]") {
    const Counts counts = countsFor(GENERATE("vertices", "indices", "uniforms"));
    CHECK(counts.passEnds == Ends{{"a write to its buffer", 1}, {"finish", 1}});
    CHECK(counts.bytesCopied <= draws * long(sizeof vertex));
}

TEST_CASE("a buffer whose contents are given up ends no pass", "[native]") {
    const Counts counts = countsFor(GENERATE("orphaned vertices", "mapped vertices"));
    CHECK(counts.passEnds == Ends{{"finish", 1}});
    CHECK(counts.bytesCopied <= draws * long(sizeof vertex));
}

TEST_CASE("a change to a large texture joins the queue, and one to a small texture goes to a copy", "[native]") {
    const Counts large = countsFor("a large texture"), small = countsFor("a small texture");
    CHECK(large.passEnds == Ends{{"a blit, copy or mipmap", draws - 1}, {"finish", 1}});
    CHECK(large.bytesCopied == (draws - 1) * 4);
    CHECK(small.passEnds == Ends{{"finish", 1}});
    CHECK(small.bytesCopied == (draws - 1) * 4 * 16 * 16);
}

TEST_CASE("the statistics name what ends a pass", "[native]") {
    const auto [update, reason] = GENERATE(std::pair("the target", "a change of target"), std::pair("a flush", "flush"),
                                           std::pair("a read", "a read of its image"));
    CHECK(countsFor(update).passEnds == Ends{{reason, draws - 1}, {"finish", 1}});
}

}  // namespace lanegl::test
