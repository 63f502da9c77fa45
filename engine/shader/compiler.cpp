// Source -> preprocessor -> parser -> glslang -> SPIR-V, which is then matched up with the declarations.
#include <algorithm>
#include <unordered_map>

#include "platform/stacks.hpp"
#include "platform/virtual_memory.hpp"
#include "shader/compiler.hpp"
#include "shader/from_spirv/translate.hpp"
#include "shader/glslang/glslang.hpp"
#include "shader/link/compiled_shader.hpp"
#include "shader/link/link.hpp"
#include "shader/parse/parser.hpp"
#include "shader/preprocess/preprocessor.hpp"

namespace lanegl {
namespace {

using namespace glsl;

// The parser leaves some array sizes for glslang to work out.
void copyLengths(Type& type, const spirv::Module& module, spirv::Id id) {
    if (type.isArray()) {
        type.length = module.childCount(id);
        id = module.childType(id, 0);
    }
    if (!type.structure) return;
    Structure& structure = *type.structure;
    structure.words = 0;
    for (int i = 0; Member & member : structure.members) {
        copyLengths(member.type, module, module.childType(id, i++));
        structure.words += member.type.words();
    }
}

// A block goes by the name of its type, since its variable may have none.
std::string_view spellingOf(const spirv::Module& module, spirv::Id variable) {
    spirv::Id type = module.pointeeType(variable);
    if (module.definition(type).op == spv::Op::OpTypeArray) type = module.childType(type, 0);
    const std::string_view name = module.name(module.decoration(type, spv::Decoration::Block) ? type : variable);
    return name.starts_with(standInPrefix) ? name.substr(standInPrefix.size()) : name;
}

void matchVariables(CompiledShader& shader) {
    const spirv::Module& module = *shader.module;
    std::unordered_map<std::string_view, spirv::Id> ids;
    for (const spirv::Id id : module.globals()) {
        const std::string_view spelling = spellingOf(module, id);
        ids[spelling] = id;
        if (!shader.usage.elements.contains(id)) continue;
        if (spelling.starts_with("gl_")) shader.activeBuiltIns[spelling] = id;
        for (const BuiltInUniform& uniform : builtInUniforms) {
            if (spelling == uniform.spelling) shader.activeBuiltIns[uniform.name] = id;
        }
    }
    for (Variable& variable : shader.declarations.variables) {
        variable.id = ids.at(variable.spelling);
        variable.isActive = shader.usage.elements.contains(variable.id);
        copyLengths(variable.type, module, module.pointeeType(variable.id));
        const Type whole = variable.storage == Storage::Block ? variable.type.element() : variable.type;
        typeLimit.check(whole.words(), "'", variable.name, "' : ");
    }
}

// The shared and packed layouts are ours to choose. They are llvmpipe's, whose strides some programs assume.
GlslangResult translate(Translation& translation, CompiledShader& shader) {
    const auto run = [&](bool tightensBlocks) {
        shader.translatedSource = translation.write(glslangPreamble(shader.language, tightensBlocks));
        return runGlslang(shader.translatedSource, shader.language);
    };
    const bool hasChoice = std::ranges::any_of(
        shader.variables(Storage::Block), [](const Variable* block) { return block->layout != BlockLayout::Std140; });
    GlslangResult result = run(false);
    if (hasChoice && result.outcome == GlslangResult::Outcome::Translated) result = run(true);
    return result;
}

std::shared_ptr<CompiledShader> compile(Stage stage, std::string_view source, const ShaderRules& rules,
                                        std::string& warnings) {
    sourceLimit.check(std::ssize(source));
    if (auto shader = rules.desktop ? rules.desktop->compile(stage, source, rules, warnings) : nullptr) return shader;
    if (stage == Stage::Geometry) refuse("GLSL ES has no geometry shaders");

    auto shader = std::make_shared<CompiledShader>();
    Preprocessor preprocessor(stage, source, rules, warnings);
    std::vector<Token> tokens = preprocessor.run();
    const Language& language = shader->language = preprocessor.language();

    Translation translation;
    Parser(std::move(tokens), language, shader->declarations, translation).translationUnit();

    // glslang does not survive a failed allocation.
    constexpr size_t bytesForBuiltIns = 64 << 20, bytesPerToken = 1024;
    requireAddressSpace(bytesForBuiltIns + bytesPerToken * translation.tokens.size());
    GlslangResult result = translate(translation, *shader);
    if (result.outcome != GlslangResult::Outcome::Translated) {
        std::string log = translation.translateLog(result.log);
        // Browsers report these faults at once; OpenGL ES leaves them to the link.
        if (result.outcome == GlslangResult::Outcome::BadSource || language.isRestricted) throw CompileError(log);
        shader->linkError = std::move(log);
        return shader;
    }
    shader->spirv = std::move(result.spirv);
    shader->usage = findUsage(shader->module.emplace(shader->spirv));
    matchVariables(*shader);
    return shader;
}

std::shared_ptr<const CompiledShader> combine(const std::vector<const CompiledShader*>& parts,
                                              const DesktopFrontEnd* desktop) {
    if (!desktop || !std::ranges::all_of(parts, [](const CompiledShader* part) { return part->language.isDesktop; }))
        refuse("GLSL ES allows only one ", parts.front()->stageName(), " shader");
    std::shared_ptr<const CompiledShader> whole;
    runOnLargeStack([&] { whole = desktop->combine(parts); });
    return whole;
}

LinkedProgram linkShaders(const std::vector<const CompiledShader*>& shaders, const LinkOptions& options,
                          const DesktopFrontEnd* desktop, std::string& warnings) {
    StageShaders stages;
    std::vector<std::shared_ptr<const CompiledShader>> combined;
    for (const Stage stage : allStages) {
        std::vector<const CompiledShader*> parts = shaders;
        std::erase_if(parts, [&](const CompiledShader* shader) { return shader->language.stage != stage; });
        if (parts.empty()) continue;
        stages.push_back(parts.size() == 1 ? parts.front() : combined.emplace_back(combine(parts, desktop)).get());
    }
    return linkStages(stages, options, warnings);
}

}  // namespace

CompileResult compileShader(Stage stage, std::string_view source, const ShaderRules& rules) {
    CompileResult result;
    try {
        runOnLargeStack([&] { result.shader = compile(stage, source, rules, result.log); });
    } catch (const CompileError& error) {
        result.log += error.what();
    }
    return result;
}

LinkResult linkProgram(const std::vector<const CompiledShader*>& shaders, const LinkOptions& options,
                       const DesktopFrontEnd* desktop) {
    try {
        std::string log;
        const auto program = std::make_shared<const LinkedProgram>(linkShaders(shaders, options, desktop, log));
        return {.program = program, .log = log, .translated = jit::translate(*program)};
    } catch (const CompileError& error) {
        return {.log = error.what()};
    }
}

std::string translatedSourceOf(const CompiledShader& shader) { return shader.translatedSource; }

size_t bytesHeldBy(const CompiledShader& shader) {
    size_t declared = shader.declarations.variables.size();
    for (const glsl::Structure& structure : shader.declarations.structures) declared += 1 + structure.members.size();
    size_t initializers = 0;
    for (const Variable& variable : shader.declarations.variables)
        initializers += variable.initialWords.capacity() * sizeof(uint32_t);
    // Names are kept twice beside the source, and the module's tables are several times the words that they index.
    return (4 << 10) + 4 * shader.translatedSource.size() + declared * sizeof(glsl::Variable) +
           8 * std::span(shader.spirv).size_bytes() + initializers;
}

}  // namespace lanegl
