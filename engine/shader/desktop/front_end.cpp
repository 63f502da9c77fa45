// Source -> preprocessor -> checks on the tokens -> glslang's parser -> checks on its tree -> SPIR-V.
#include "shader/desktop/front_end.hpp"

#include <algorithm>
#include <map>

#include "platform/virtual_memory.hpp"
#include "shader/common/size_limits.hpp"
#include "shader/desktop/directives.hpp"
#include "shader/desktop/glslang/stage_builder.hpp"
#include "shader/desktop/token_checks.hpp"

namespace lanegl {
namespace {

using namespace glsl;
using namespace glsl::desktop;

Language addSource(StageBuilder& builder, Stage stage, std::string_view source, Spent& spent, std::string& warnings) {
    Directives directives(stage, source, warnings);
    const std::vector<Token> tokens = directives.run();
    const Dialect dialect = directives.dialect();
    checkTokenLimits(tokens, spent);
    checkTokens(tokens, dialect);
    // glslang does not survive a failed allocation.
    constexpr size_t bytesForAggregates = 64 << 20, bytesPerToken = 1024;
    requireAddressSpace(bytesForAggregates + bytesPerToken * tokens.size());
    builder.add(tokens, dialect, spent);
    return dialect.language;
}

void readSpirv(CompiledShader& shader) {
    const spirv::Module& module = shader.module.emplace(shader.spirv);
    shader.usage = findUsage(module);
    std::map<std::string_view, spirv::Id> ids;
    for (const spirv::Id id : module.globals()) ids[module.name(id)] = id;
    for (Variable& variable : shader.declarations.variables) {
        variable.id = ids.extract(variable.spelling).mapped();
        variable.isActive = shader.usage.elements.contains(variable.id);
        // With all the elements of its block, whose number another shader may have given.
        if (variable.block)
            typeLimit.check(module.wordCount(module.pointeeType(variable.id)), "'", variable.name, "' : ");
    }
    for (const auto& [name, id] : ids) {
        if (name.starts_with("gl_") && shader.usage.elements.contains(id)) shader.activeBuiltIns[name] = id;
    }
}

std::shared_ptr<CompiledShader> compile(Stage stage, std::string_view source, const ShaderRules&,
                                        std::string& warnings) {
    if (isGlslEs(source)) return nullptr;
    auto shader = std::make_shared<CompiledShader>();
    shader->translatedSource = source;  // for `combine`
    StageBuilder builder;
    Spent spent;
    shader->language = addSource(builder, stage, source, spent, warnings);
    try {
        builder.link(*shader);
    } catch (const CompileError& error) {
        shader->linkError = error.what();
        return shader;
    }
    readSpirv(*shader);
    return shader;
}

std::shared_ptr<CompiledShader> combine(std::span<const CompiledShader* const> parts) {
    auto shader = std::make_shared<CompiledShader>();
    Language& language = shader->language = parts[0]->language;
    StageBuilder builder;
    Spent spent;
    for (const CompiledShader* part : parts) {
        std::string warnings;
        addSource(builder, language.stage, part->translatedSource, spent, warnings);
        language.version = std::max(language.version, part->language.version);
        language.isAllInvariant |= part->language.isAllInvariant;
    }
    builder.link(*shader);
    readSpirv(*shader);
    return shader;
}

}  // namespace

const DesktopFrontEnd desktopFrontEnd{compile, combine};

}  // namespace lanegl
