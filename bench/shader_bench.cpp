// How long typical shaders take to compile, and to run on full batches. Texture lookups return at once.
#include <benchmark/benchmark.h>

#include <bit>
#include <string>
#include <vector>

#include "platform/float_mode.hpp"
#include "shader/compiler.hpp"
#include "shader/executable.hpp"

namespace lanegl {
namespace {

struct Example {
    const char* name;
    Stage stage;
    const char* source;
    int jointRun = 1;  // how many neighbouring vertices share their joints
};

constexpr const char* plainVertex = "out vec4 p, n; void main() { gl_Position = p = n = vec4(0); }";
constexpr const char* plainFragment = "in vec4 p, n; out vec4 color; void main() { color = p + n; }";
constexpr int jointLocation = 2, jointCount = 64;

constexpr const char* skinning = R"(
    layout(location = 0) in vec4 position;
    layout(location = 1) in vec4 weight;
    layout(location = 2) in ivec4 joint;
    uniform mat4 pose[64], camera;
    out vec4 p, n;
    void main() {
        mat4 blended = weight.x * pose[joint.x] + weight.y * pose[joint.y] + weight.z * pose[joint.z] +
                       weight.w * pose[joint.w];
        p = blended * position;
        n = blended[2];
        gl_Position = camera * p;
    })";

constexpr Example examples[] = {
    {"transform", Stage::Vertex, R"(
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec3 normal;
        uniform mat4 projection, view, model;
        out vec4 p, n;
        void main() {
            p = model * vec4(position, 1);
            n = vec4(normalize(transpose(inverse(mat3(model))) * normal), 0);
            gl_Position = projection * view * model * vec4(position, 1);
        })"},
    {"skin_scattered", Stage::Vertex, skinning},
    {"skin_in_runs", Stage::Vertex, skinning, batchLanes},
    {"four_lights", Stage::Fragment, R"(
        uniform sampler2D map;
        uniform vec3 lights[4];
        uniform float gloss;
        in vec4 p, n;
        out vec4 color;
        void main() {
            vec3 base = pow(texture(map, vec2(p.w, n.w)).rgb, vec3(2.2)), normal = normalize(n.xyz), sum = vec3(0);
            for (int i = 0; i < 4; ++i) {
                vec3 toLight = normalize(lights[i] - p.xyz), between = normalize(toLight - normalize(p.xyz));
                sum += base * max(dot(normal, toLight), 0.0) + pow(max(dot(normal, between), 0.0), gloss);
            }
            color = vec4(pow(sum, vec3(0.4545)), 1);
        })"},
    {"long_blur", Stage::Fragment, R"(
        uniform sampler2D map;
        uniform vec2 direction;
        in vec4 p, n;
        out vec4 color;
        void main() {
            for (float x = -40.0; x <= 40.0; ++x) color += exp(x * x / -400.0) * texture(map, p.xy + x * direction);
        })"},
    {"mandelbrot", Stage::Fragment, R"(
        in vec4 p, n;
        out vec4 color;
        void main() {
            vec2 z = p.xy;
            int steps = 0;
            for (; steps < 100 && dot(z, z) < 4.0; ++steps) z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + p.xy;
            color = vec4(steps);
        })"},
    {"rare_long_loop", Stage::Fragment, R"(
        uniform sampler2D map;
        in vec4 p, n;
        out vec4 color;
        void main() {
            color = p;
            for (int i = int(p.x * 160.0) % 29 == 0 ? 200 : 4; i > 0; --i) color += textureLod(map, color.xy, 0.0);
        })"},
    {"tree_walk", Stage::Fragment, R"(
        uniform sampler2D map;
        in vec4 p, n;
        out vec4 color;
        void main() {
            int stack[32], size = 1;
            stack[0] = 1;
            while (size > 0) {
                int node = stack[--size];
                color += texelFetch(map, ivec2(node, 0), 0);
                if (node < int(p.x * 160.0) * 37 % 50) { stack[size++] = 2 * node; stack[size++] = 2 * node + 1; }
            }
        })"},
    {"large_array", Stage::Fragment, R"(
        uniform int more;
        in vec4 p, n;
        out vec4 color;
        float pick(float x) {
            float values[1024];
            for (int i = 0; i < 8 + more; ++i) values[i] = x * float(i);
            return values[int(x * 7.9)];
        }
        void main() { for (int i = 0; i < 8 + more; ++i) color.x += pick(fract(p.x + 0.1 * float(i))); })"},
    {"lights_in_texture", Stage::Fragment, R"(
        uniform sampler2D map;
        uniform int more;
        in vec4 p, n;
        out vec4 color;
        void main() {
            for (int i = 0; i < 32 + more; ++i) color += max(dot(n, texelFetch(map, ivec2(i, 0), 0) - p), 0.0);
        })"},
    {"branch_that_is_off", Stage::Fragment, R"(
        uniform bool isOn;
        uniform mat4 steps[16];
        in vec4 p, n;
        out vec4 color;
        void main() {
            mat4 whole = mat4(1);
            if (isOn) for (int i = 0; i < 16; ++i) whole = inverse(whole * steps[i]);
            color = whole * p;
        })"},
};

LinkResult link(const Example& example) {
    const auto compile = [&](Stage stage, const char* otherwise) {
        const std::string source = example.stage == stage ? example.source : otherwise;
        return compileShader(stage, "#version 300 es\nprecision highp float;\n" + source, {}).shader;
    };
    return linkProgram({compile(Stage::Vertex, plainVertex).get(), compile(Stage::Fragment, plainFragment).get()}, {});
}

void timeFrontEnd(benchmark::State& state, const Example& example) {
    for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(link(example));
}

void timeCompiling(benchmark::State& state, const Example& example) {
    LinkResult linked = link(example);
    setenv("LANEGL_SHADER_CACHE", "off", 1);
    Workers workers(1);
    for ([[maybe_unused]] auto _ : state) Executable([&] { return linked; }, selectedIsa(), workers).code();
}

std::vector<Row> makeInputs(const Example& example) {
    std::vector<Row> inputs(vertexInputRows);
    for (int row = 0; row < vertexInputRows; ++row) {
        const bool isJoint = example.stage == Stage::Vertex && row / 4 == jointLocation;
        for (int lane = 0; lane < batchLanes; ++lane)
            inputs[row].lanes[lane] = isJoint ? (row + lane / example.jointRun) % jointCount
                                              : std::bit_cast<uint32_t>(float(row + lane) / 160);
    }
    return inputs;
}

// With `isWholeDraw`, each batch is a draw of its own.
template <bool isWholeDraw>
void timeRunning(benchmark::State& state, const Example& example) {
    Workers workers(1);
    const Executable executable([&] { return link(example); }, selectedIsa(), workers);
    const MachineCode& code = executable.code();
    std::vector<uint32_t> uniforms(executable.interface().uniformWords + code.derivedWords);
    const Sampler idle{.sample = [](const Sampler&, const Lookup&, const Row*, Row*, int) {}};
    const Sampler* samplers[] = {&idle};
    const std::vector<Row> inputs = makeInputs(example);
    std::vector<Row> outputs(fragmentOutputRows), scratch(code.scratchBytes / sizeof(Row));
    const Invocation invocation{.bindings = {uniforms.data(), nullptr, samplers},
                                .inputs = inputs.data(),
                                .outputs = outputs.data(),
                                .scratch = reinterpret_cast<std::byte*>(scratch.data()),
                                .count = batchLanes,
                                .timeLimit = 5};
    const FloatMode mode;
    code.deriveUniforms(invocation.bindings);
    const ShaderFunction shader = example.stage == Stage::Vertex ? code.vertex : code.fragment;
    for ([[maybe_unused]] auto _ : state) {
        if (isWholeDraw) code.deriveUniforms(invocation.bindings);
        shader(invocation);
    }
    state.SetItemsProcessed(state.iterations() * batchLanes);
}

[[maybe_unused]] const bool isRegistered = [] {
    for (const Example& example : examples) {
        const auto add = [&](const std::string& group, auto function) {
            return benchmark::RegisterBenchmark((group + example.name).c_str(), function, example);
        };
        add("front_end/", timeFrontEnd)->Unit(benchmark::kMillisecond);
        add("compile/", timeCompiling)->Unit(benchmark::kMillisecond);
        add("run/", timeRunning<false>);
        add("draw/", timeRunning<true>);
    }
    return true;
}();

}  // namespace
}  // namespace lanegl
