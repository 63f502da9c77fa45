#include "shader_front/shaders.hpp"

#include "support/catch.hpp"

namespace lanegl::test {
namespace {

CompileResult compile(const Dialect& dialect, Stage stage, const std::string& source) {
    const bool hasMain = source.find("main") != std::string::npos;
    return compileShader(stage, dialect.header + source + (hasMain ? "" : "\nvoid main() {}"), dialect.rules);
}

}  // namespace

const Dialect es100{{.isRestricted = false, .newestVersion = 100}, "precision mediump float;\n"};
const Dialect es300{{.isRestricted = false}, "#version 300 es\nprecision mediump float;\n"};
const Dialect webGl100{{.newestVersion = 100}, es100.header};
const Dialect webGl300{{}, es300.header};

void checkStatus(bool succeeded, const std::string& log, const std::string& error) {
    CAPTURE(log, error);
    CHECK(succeeded == error.empty());
    CHECK(log.find(error) != std::string::npos);
}

void checkSources(const Dialect& dialect, Stage stage, std::initializer_list<SourceCase> cases) {
    for (const auto& [source, error] : cases) {
        INFO(dialect.header << source.substr(0, 300));
        const CompileResult result = compile(dialect, stage, source);
        checkStatus(bool(result.shader), result.log, error);
    }
}

LinkResult link(const Dialect& dialect, const std::string& vertex, const std::string& fragment,
                const LinkOptions& options) {
    const CompileResult first = compile(dialect, Stage::Vertex, vertex);
    const CompileResult second = compile(dialect, Stage::Fragment, fragment);
    INFO(first.log << second.log);
    REQUIRE((first.shader && second.shader));
    return linkProgram({first.shader.get(), second.shader.get()}, options);
}

LinkedProgram linked(const Dialect& dialect, const std::string& vertex, const std::string& fragment,
                     const LinkOptions& options) {
    const LinkResult result = link(dialect, vertex, fragment, options);
    INFO(result.log);
    REQUIRE(result.program);
    return *result.program;
}

void checkPrograms(const Dialect& dialect, std::initializer_list<ProgramCase> cases) {
    for (const auto& [vertex, fragment, error, options] : cases) {
        INFO(dialect.header << vertex.substr(0, 300) << "\n" << fragment.substr(0, 300));
        const LinkResult result = link(dialect, vertex, fragment, options);
        checkStatus(bool(result.program), result.log, error);
    }
}

std::string inMain(const std::string& body) { return "void main() { " + body + " }"; }

}  // namespace lanegl::test
