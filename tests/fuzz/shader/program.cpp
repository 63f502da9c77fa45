// The input is a vertex shader, an @ and a fragment shader. In desktop GLSL a geometry shader may follow, and then more
// for the three stages in turn. They are refused with a log, or become machine code.
#include <algorithm>
#include <cstdlib>

#include "rules.hpp"
#include "shader/compiler.hpp"
#include "shader/llvm/object_code.hpp"

using namespace lanegl;

namespace {

bool isAccepted(const auto& result, const std::string& log) {
    if (!result && log.find("ERROR: ") == std::string::npos) std::abort();
    return result != nullptr;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string_view input(reinterpret_cast<const char*>(data), size);
    const ShaderRules rules = test::rulesFor(input);
    std::vector<CompileResult> results;
    std::vector<const CompiledShader*> shaders;
    for (size_t start = 0; shaders.size() < 2 || (rules.desktop && start < size);) {
        const size_t end = std::min(input.find('@', start), size);
        constexpr Stage stages[] = {Stage::Vertex, Stage::Fragment, Stage::Geometry};
        const CompileResult& result =
            results.emplace_back(compileShader(stages[shaders.size() % 3], input.substr(start, end - start), rules));
        if (!isAccepted(result.shader, result.log)) return 0;
        shaders.push_back(result.shader.get());
        start = std::min(end + 1, size);
    }
    const LinkResult linked = linkProgram(shaders, {}, rules.desktop);
    if (isAccepted(linked.program, linked.log))
        jit::load(jit::compileProgram(linked.program->interface, *linked.translated, selectedIsa()));
    return 0;
}
