#include "shader_run.hpp"

#include <algorithm>
#include <stdexcept>

#include "platform/float_mode.hpp"

namespace lanegl::test {
namespace {

std::shared_ptr<const CompiledShader> compile(Stage stage, const std::string& source) {
    const std::string preamble = "#version 300 es\nprecision highp float; precision highp int;\n";
    const ShaderRules rules{
        .isRestricted = false,
        .extensions = {Feature::DrawBuffers, Feature::FragDepth, Feature::MultiDraw, Feature::Noperspective}};
    const CompileResult result = compileShader(stage, source.starts_with('#') ? source : preamble + source, rules);
    if (!result.shader) throw std::runtime_error(result.log + source);
    return result.shader;
}

}  // namespace

std::shared_ptr<const LinkedProgram> link(const std::string& vertex, const std::string& fragment,
                                          const LinkOptions& options) {
    const LinkResult result =
        linkProgram({compile(Stage::Vertex, vertex).get(), compile(Stage::Fragment, fragment).get()}, options);
    if (!result.program) throw std::runtime_error(result.log);
    return result.program;
}

std::shared_ptr<const LinkedProgram> linkFragment(const std::string& source) {
    return link("out vec4 v[2]; void main() { gl_Position = v[0] = v[1] = vec4(0); }",
                "in vec4 v[2]; out vec4 o;\n" + source);
}

ShaderRun::ShaderRun(std::shared_ptr<const LinkedProgram> program, Isa isa)
    : executable(resultOf(std::move(program)), isa, workers) {
    const MachineCode& code = executable.code();
    uniforms.resize(interface().uniformWords + code.derivedWords);
    setInput(coverageRow, [](int) { return 1; });
}

const ActiveUniform& ShaderRun::uniform(const std::string& name) const {
    const auto found = std::ranges::find(interface().uniforms, name, &ActiveUniform::name);
    if (found == interface().uniforms.end()) throw std::runtime_error("no uniform is named " + name);
    return *found;
}

bool ShaderRun::run(int count, Stage stage) {
    const MachineCode& code = executable.code();
    Row stale;
    std::ranges::fill(stale.lanes, untouched);
    outputs.assign(inputs.size(), stale);
    std::vector<Row> scratch(code.scratchBytes / sizeof(Row), stale);
    const Invocation invocation{.bindings = {uniforms.data(), blocks.data(), samplers.data()},
                                .inputs = inputs.data(),
                                .outputs = outputs.data(),
                                .scratch = reinterpret_cast<std::byte*>(scratch.data()),
                                .count = count,
                                .timeLimit = timeLimit,
                                .isCompacted = isCompacted,
                                .watchdog = watchdog};
    const FloatMode mode;
    code.deriveUniforms(invocation.bindings);
    return (stage == Stage::Vertex ? code.vertex : code.fragment)(invocation);
}

}  // namespace lanegl::test
