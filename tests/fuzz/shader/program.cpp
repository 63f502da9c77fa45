// The input is a vertex shader, an @ and a fragment shader. They are refused with a log, or become machine code.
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
    const size_t split = std::min(input.find('@'), size);
    const ShaderRules rules = test::rulesFor(input);
    const CompileResult vertex = compileShader(Stage::Vertex, input.substr(0, split), rules);
    if (!isAccepted(vertex.shader, vertex.log)) return 0;
    const CompileResult fragment = compileShader(Stage::Fragment, input.substr(std::min(split + 1, size)), rules);
    if (!isAccepted(fragment.shader, fragment.log)) return 0;
    const LinkResult linked = linkProgram({vertex.shader.get(), fragment.shader.get()}, {});
    if (isAccepted(linked.program, linked.log))
        jit::load(jit::compileProgram(linked.program->interface, *linked.translated, selectedIsa()));
    return 0;
}
