#include "shader/desktop/glslang/built_ins.hpp"

#include <glslang/MachineIndependent/ParseHelper.h>
#include <glslang/MachineIndependent/ScanContext.h>
#include <glslang/MachineIndependent/preprocessor/PpContext.h>

namespace lanegl::glsl::desktop {
namespace {

void parseDeclarations(const std::string& text, Stage stage, TSymbolTable& symbols) {
    constexpr int version = 330;
    TIntermediate tree(languageOf(stage), version, ECoreProfile);
    tree.setSource(EShSourceGlsl);
    TInfoSink log;
    TParseContext parser(symbols, tree, true, version, ECoreProfile, {}, tree.getStage(), log);
    TShader::ForbidIncluder includer;
    TPpContext preprocessor(parser, "", includer);
    TScanContext scanner(parser);
    parser.setPpContext(&preprocessor);
    parser.setScanContext(&scanner);
    const char* const source = text.c_str();
    size_t length = text.size();
    TInputScanner input(1, &source, &length);
    if (!parser.parseShaderStrings(preprocessor, input)) refuse("among the built-ins: ", log.info.c_str());
}

}  // namespace

EShLanguage languageOf(Stage stage) {
    return stage == Stage::Vertex ? EShLangVertex : stage == Stage::Fragment ? EShLangFragment : EShLangGeometry;
}

void addBuiltIns(TSymbolTable& symbols, const Dialect& dialect, const Words& words) {
    const Stage stage = dialect.language.stage;
    const BuiltInFunctions functions = declareBuiltInFunctions(dialect, words);
    symbols.push();
    parseDeclarations(functions.prototypes + declareBuiltInVariables(stage, words), stage, symbols);
    for (const auto& [name, op] : functions.operators) symbols.relateToOperator(std::string(name).c_str(), op);
    symbols.readOnly();
    if (dialect.language.version == 110) symbols.setSeparateNameSpaces();
    while (symbols.atBuiltInLevel()) symbols.push();
}

}  // namespace lanegl::glsl::desktop
