#include <map>

#include "shader_run.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

struct Call {
    int unit;
    Lookup lookup;
    const Row* arguments;
    int count;
};

// Gives 100 * unit + 10 * component + the first coordinate, and notes each call.
struct FakeSampler : Sampler {
    int unit = 0;
    std::function<void(const Call&)> onCall;

    static void respond(const Sampler& sampler, const Lookup& lookup, const Row* arguments, Row* results, int count) {
        const auto& self = static_cast<const FakeSampler&>(sampler);
        self.onCall({self.unit, lookup, arguments, count});
        for (int row = 0; row < 4; ++row)
            for (int lane = 0; lane < count; ++lane) {
                const float result = float(100 * self.unit + 10 * row) + std::bit_cast<float>(arguments[0].lanes[lane]);
                results[row].lanes[lane] = std::bit_cast<uint32_t>(result);
            }
    }
};

// Lane 1 of `v` holds 1 to 8.
struct TexturedRun : ShaderRun {
    std::array<FakeSampler, 4> fakes;
    int calls = 0;
    std::function<void(const Call&)> check = [](const Call&) {};

    template <class Source>
    TexturedRun(const Source& source, Isa isa) : ShaderRun(source, isa) {
        for (FakeSampler& fake : fakes) {
            fake.sample = FakeSampler::respond;
            fake.unit = int(samplers.size());
            fake.onCall = [this](const Call& call) { ++calls, check(call); };
            samplers.push_back(&fake);
        }
        for (int i = 0; i < 8; ++i) setVarying(i, [&](int lane) { return float(lane * (i + 1)); });
    }
};

struct Form {
    std::string sampler, call;
    LodSource lod;
    std::map<int, float> rows;
    std::array<int32_t, 3> offset{};
};

float bitsOf(int value) { return std::bit_cast<float>(value); }

TEST_CASE("each texture function passes its arguments in the rows of the sampling convention") {
    using enum LodSource;
    const Form forms[] = {
        {"sampler2D", "texture(t, a.yz)", Quads, {{0, 2}, {1, 3}}},
        {"sampler2D", "textureOffset(t, a.zy, ivec2(-8, 7), b.x)", BiasedQuads, {{0, 3}, {1, 2}, {4, 5}}, {-8, 7, 0}},
        {"sampler2D", "textureProj(t, a)", Quads, {{0, 0.25}, {1, 0.5}}},
        {"sampler2D", "textureProjLod(t, a.xzy, b.y)", Explicit, {{0, 0.5}, {1, 1.5}, {4, 6}}},
        {"sampler2D", "textureLod(t, a.xy, 0.0)", Zero, {{0, 1}, {1, 2}}},
        {"sampler3D",
         "textureProjGradOffset(t, a, b.xyz, b.wzy, ivec3(1, 2, 3))",
         Gradients,
         {{0, 0.25}, {1, 0.5}, {2, 0.75}, {5, 5}, {6, 6}, {7, 7}, {8, 8}, {9, 7}, {10, 6}},
         {1, 2, 3}},
        {"samplerCube", "textureLod(t, a.xyz, b.x)", Explicit, {{0, 1}, {1, 2}, {2, 3}, {4, 5}}},
        {"usampler2DArray", "texture(t, b.xyz)", Quads, {{0, 5}, {1, 6}, {2, 7}}},
        {"sampler2DShadow", "texture(t, a.xyz)", Quads, {{0, 1}, {1, 2}, {3, 3}}},
        {"sampler2DShadow", "textureProjLod(t, a, b.x)", Explicit, {{0, 0.25}, {1, 0.5}, {3, 0.75}, {4, 5}}},
        {"samplerCubeShadow", "texture(t, a, b.x)", BiasedQuads, {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}}},
        {"sampler2DArrayShadow",
         "textureGrad(t, a, b.xy, b.zw)",
         Gradients,
         {{2, 3}, {3, 4}, {5, 5}, {6, 6}, {8, 7}, {9, 8}}},
        {"isampler2D",
         "texelFetchOffset(t, ivec2(a.zw), 0, ivec2(1, -1))",
         Fetch,
         {{0, bitsOf(3)}, {1, bitsOf(4)}, {4, 0}},
         {1, -1, 0}},
    };
    const Isa isa = runnableIsas().back();
    for (const Form& form : forms) {
        CAPTURE(form.sampler, form.call);
        TexturedRun shader("uniform highp " + form.sampler + " t; void main() { vec4 a = v[0], b = v[1]; o = vec4(" +
                               form.call + "); }",
                           isa);
        shader.setUniform<int>("t", {2});
        shader.check = [&](const Call& call) {
            CHECK(call.unit == 2);
            CHECK(call.lookup.lod == form.lod);
            CHECK(call.lookup.offset == form.offset);
            CHECK(call.count == roundUp(21, laneCount(isa)));
            for (const auto& [row, value] : form.rows)
                CHECK(call.arguments[row].lanes[1] == std::bit_cast<uint32_t>(value));
        };
        REQUIRE(shader.run(21));
        CHECK(shader.calls == 1);
    }
}

TEST_CASE("one call serves the whole batch, in loops and branches too, and none is made for no lane") {
    TexturedRun shader(R"(
        struct Layer { float weight; sampler2D map; };
        uniform Layer layer;
        uniform sampler2D maps[2];
        uniform int taps;
        float read(sampler2D map, float x) { return texture(map, vec2(x)).y; }
        float weigh(Layer from, float x) { return from.weight * read(from.map, x); }
        void main() {
            float x = v[0].x, early = x * x;
            for (int i = 0; i < taps; ++i) o.x += read(maps[1], x + float(i)) - early;
            if (x > 40.0) o.y = weigh(layer, x);
            if (x < 0.0) o.z = read(maps[0], x);
            o.w = early;
        })",
                       GENERATE(from_range(runnableIsas())));
    shader.setUniform<int>("maps[0]", {0, 3});
    shader.setUniform<int>("layer.map", {1});
    shader.setUniform<float>("layer.weight", {2});
    shader.setUniform<int>("taps", {5});
    REQUIRE(shader.run());
    CHECK(shader.calls == 6);
    for (int x = 0; x < batchLanes; ++x) {
        CHECK(shader.output(0, x) == 5 * (310 + x - x * x) + 10);
        CHECK(shader.output(1, x) == (x > 40 ? 2 * (110 + x) : 0));
        CHECK(shader.output(2, x) == 0);
        CHECK(shader.output(3, x) == x * x);
    }
}

TEST_CASE("a batch whose lanes are all discarded reads no more textures") {
    TexturedRun shader("uniform sampler2D t; void main() { if (v[0].x < 10.0) discard; o = texture(t, v[0].xy); }",
                       GENERATE(from_range(runnableIsas())));
    REQUIRE(shader.run(10));
    CHECK(shader.calls == 0);
    CHECK(shader.output<uint32_t>(keptRow, 9) == 0);
    REQUIRE(shader.run(11));
    CHECK(shader.output<uint32_t>(keptRow, 10) == ~0U);
    CHECK(shader.output(3, 10) == 40);
}

TEST_CASE("an ES 1.00 loop counter may index samplers") {
    TexturedRun shader(link(R"(#version 100
        uniform sampler2D maps[3];
        void main() { for (int i = 0; i < 300; ++i) gl_Position += texture2D(maps[i / 100], vec2(0)); })",
                            "#version 100\nvoid main() {}"),
                       runnableIsas().back());
    shader.setUniform<int>("maps[0]", {3, 1, 2});
    shader.check = [](const Call& call) { REQUIRE(call.lookup.lod == LodSource::Zero); };
    REQUIRE(shader.run(1, Stage::Vertex));
    CHECK(shader.output(positionRow + 1, 0) == 100 * (310 + 110 + 210));
}

TEST_CASE("textureSize reads each lane's level") {
    TexturedRun shader(
        "uniform highp sampler3D t; void main() { o = vec4(textureSize(t, int(v[0].x) - 1), textureSize(t, 1).x); }",
        GENERATE(from_range(runnableIsas())));
    shader.fakes[0].levels[0] = {.width = 8, .height = 4, .depth = 6};
    shader.fakes[0].levels[1] = {.width = 4, .height = 2, .depth = 3};
    REQUIRE(shader.run());
    const auto size = [&](int lane) {
        return std::vector{shader.output(0, lane), shader.output(1, lane), shader.output(2, lane),
                           shader.output(3, lane)};
    };
    CHECK(size(1) == std::vector<float>{8, 4, 6, 4});
    CHECK(size(2) == std::vector<float>{4, 2, 3, 4});
    CHECK(size(63) == std::vector<float>{0, 0, 0, 4});
}

}  // namespace
}  // namespace lanegl::test
