#include "shader/cache/cached_shader.hpp"

#include "platform/budget.hpp"
#include "shader/cache/background_job.hpp"
#include "shader/cache/encoding.hpp"

namespace lanegl {

using namespace cache;

class CachedShader::Compilation : public BackgroundJob {
public:
    Compilation(Stage stage, std::string source, ShaderRules rules)
        : status(chosenFolder(), Encoder(Step::Compile, stage, source, rules).bytes),
          stage(stage),
          source(std::move(source)),
          rules(rules) {}

    const CompileResult& compile() {
        const std::scoped_lock lock(compiling);
        if (compiled) return *compiled;
        CompileResult result = compileShader(stage, source, rules);
        compiledReservation.raiseTo(result.log.capacity() + (result.shader ? bytesHeldBy(*result.shader) : 0));
        return compiled.emplace(std::move(result));
    }

    const DesktopFrontEnd* desktop() const { return rules.desktop; }

    const Entry status;
    bool isValid = false;
    std::string log;

private:
    void work() override {
        if (const auto value = status.read()) {
            Decoder decoder(*value);
            isValid = decoder.take<bool>();
            log = decoder.take<std::string>();
        } else {
            isValid = compile().shader != nullptr;
            log = compile().log;
            unsaved = std::make_shared<PendingWrite>(status, Encoder(isValid, log).bytes);
        }
        logReservation.raiseTo(log.capacity());
    }

    const Stage stage;
    const std::string source;
    const ShaderRules rules;
    Reservation sourceReservation{(2 << 10) + source.size()}, logReservation, compiledReservation;
    std::mutex compiling;
    std::optional<CompileResult> compiled;
};

CachedShader::CachedShader(Stage stage, std::string source, ShaderRules rules, Workers& workers)
    : compilation(std::make_shared<Compilation>(stage, std::move(source), rules)) {
    BackgroundJob::start({compilation}, workers);
}

bool CachedShader::isReady() const { return compilation->isReady(); }

bool CachedShader::isValid() const {
    compilation->finish();
    return compilation->isValid;
}

const std::string& CachedShader::log() const {
    compilation->finish();
    return compilation->log;
}

std::string CachedShader::translatedSource() const {
    const CompileResult& result = compilation->compile();
    return result.shader ? translatedSourceOf(*result.shader) : "";
}

LinkResult CachedShader::link(const std::vector<const CachedShader*>& shaders, const LinkOptions& options) {
    const Compilation& first = *shaders.front()->compilation;
    std::vector<Digest> keys;
    keys.reserve(shaders.size());
    for (const CachedShader* shader : shaders) keys.push_back(shader->compilation->status.keyDigest());
    const Entry entry = first.status.sibling(Encoder(Step::Link, keys, options).bytes);
    if (const auto value = entry.read()) {
        Decoder decoder(*value);
        auto program = std::make_shared<const LinkedProgram>(decoder.take<LinkedProgram>());
        return {std::move(program), decoder.take<std::string>()};
    }
    std::vector<const CompiledShader*> compiled;
    for (const CachedShader* shader : shaders) {
        const CompileResult& result = shader->compilation->compile();
        if (!result.shader) return {nullptr, result.log};
        compiled.push_back(result.shader.get());
    }
    LinkResult result = linkProgram(compiled, options, first.desktop());
    if (result.program && entry.isEnabled())
        result.unsaved = std::make_shared<PendingWrite>(entry, Encoder(*result.program, result.log).bytes);
    return result;
}

}  // namespace lanegl
