#include "shader/cache/cached_shader.hpp"

#include "shader/cache/encoding.hpp"

namespace lanegl {
namespace {

using namespace cache;

template <class... Values>
void saveInBackground(Workers& workers, const Entry& entry, const Values&... values) {
    if (!entry.isEnabled()) return;
    workers.inBackground([writesAtEnd = std::make_shared<PendingWrite>(entry, Encoder(values...).bytes)] {});
}

}  // namespace

CachedShader::CachedShader(Stage stage, std::string source, ShaderRules rules, Workers& workers)
    : stage(stage),
      source(std::move(source)),
      rules(std::move(rules)),
      verdict(chosenFolder(), Encoder(Step::Compile, stage, this->source, this->rules).bytes) {
    if (const auto answer = verdict.read()) {
        Decoder decoder(*answer);
        hasCompiled = decoder.take<bool>();
        messages = decoder.take<std::string>();
    } else {
        hasCompiled = compile().shader != nullptr;
        messages = compile().log;
        saveInBackground(workers, verdict, hasCompiled, messages);
    }
}

const CompileResult& CachedShader::compile() const {
    std::call_once(once, [&] { compiled = compileShader(stage, source, rules); });
    return compiled;
}

LinkResult CachedShader::link(const CachedShader& vertex, const CachedShader& fragment, const LinkOptions& options,
                              Workers& workers) {
    const Entry entry(chosenFolder(), Encoder(Step::Link, vertex.verdict.key(), fragment.verdict.key(), options).bytes);
    if (const auto answer = entry.read()) {
        Decoder decoder(*answer);
        auto program = std::make_shared<const LinkedProgram>(decoder.take<LinkedProgram>());
        return {std::move(program), decoder.take<std::string>()};
    }
    for (const CachedShader* shader : {&vertex, &fragment})
        if (!shader->compile().shader) return {nullptr, shader->compile().log};
    LinkResult result = linkProgram(*vertex.compile().shader, *fragment.compile().shader, options);
    if (result.program) saveInBackground(workers, entry, *result.program, result.log);
    return result;
}

}  // namespace lanegl
