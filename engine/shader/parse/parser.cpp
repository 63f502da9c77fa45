#include "shader/parse/parser.hpp"

namespace lanegl::glsl {

using enum Token::Kind;

Parser::Parser(std::vector<Token> tokens, const Language& language, Declarations& declarations,
               Translation& translation)
    : tokens(std::move(tokens)),
      language(language),
      declarations(declarations),
      translation(translation),
      output(translation.tokens) {
    for (Token& token : this->tokens) checkToken(token);
    output.reserve(this->tokens.size());

    constexpr std::string_view builtInStructure = "gl_DepthRangeParameters";
    scopes.add(builtInStructure, {.kind = Symbol::Kind::Structure,
                                  .type = {.structure = &declarations.structures.emplace_back()},
                                  .spelling = builtInStructure});

    const bool isVertex = language.stage == Stage::Vertex;
    precisions.push_back({{GL_FLOAT, isVertex ? Precision::High : Precision::None},
                          {GL_INT, isVertex ? Precision::High : Precision::Medium},
                          {GL_SAMPLER_2D, Precision::Low},
                          {GL_SAMPLER_CUBE, Precision::Low}});
}

void Parser::translationUnit() {
    if (peek().is(End)) refuseAt(peek(), "the shader is empty");
    while (!peek().is(End)) declaration();
    declareImplicitDistances();
    if (fragDataNeedsCopy) workaround::writeFragDataThroughCopy(translation, language.fragDataLength());
}

void Parser::checkToken(Token& token) {
    if (token.is(Invalid)) refuseAt(token, "the character with code ", int(uint8_t(token.text[0])), " is not allowed");
    if (token.is(Number)) spendOnConstants(1, literals.insert(token.text).second, token);
    if (!token.is(Identifier)) return;
    const WordKind kind = classifyWord(token.text, language);
    if (kind == WordKind::Reserved) refuseAt(token, "this word is reserved");
    if (kind == WordKind::Keyword) token.kind = Keyword;
}

const Token& Parser::take() {
    const Token& token = peek();
    if (token.is(End)) refuseAt(token, "syntax error: the shader ends too soon");
    if (startsBranch(token.text)) checkLimit(branchLimit, ++branches, token);
    ++next;
    output.push_back(token);
    return token;
}

bool Parser::accept(std::string_view text) {
    if (!peek().is(text)) return false;
    take();
    return true;
}

const Token& Parser::expect(std::string_view text) {
    if (!peek().is(text)) refuseAt(peek(), "syntax error: expected '", text, "'");
    return take();
}

// Takes the opening parenthesis of parameters or arguments, and the rest if there are none.
bool Parser::opensEmptyList() {
    expect("(");
    if (peek().is("void") && peek(1).is(")")) take();
    return accept(")");
}

Parser::Name Parser::newName() {
    const Token& token = take();
    if (!token.is(Identifier)) refuseAt(token, "syntax error: expected a name");
    if (token.text.starts_with("gl_")) refuseAt(token, "names that start with gl_ are reserved");
    if (language.isRestricted && (token.text.starts_with("webgl_") || token.text.starts_with("_webgl_"))) {
        refuseAt(token, "names that start with webgl_ or _webgl_ are reserved");
    }
    return {token, output.size() - 1};
}

Symbol& Parser::declare(const Name& name, Symbol symbol) {
    if (scopes.findInnermost(name.token.text)) refuseAt(name.token, "redefinition");
    if (symbol.type.structure) spendOnAggregate(symbol.type.structure->nestedMembers, name.token);
    if (symbol.spelling.empty()) symbol.spelling = translation.newSpelling(name.token.text);
    output[name.written].text = symbol.spelling;
    return scopes.add(name.token.text, std::move(symbol));
}

// glslang declares, folds, copies and compares arrays and structures one component at a time.
void Parser::spendOnAggregate(int64_t components, const Token& at) {
    checkLimit(aggregateLimit, aggregateComponents += components, at);
}

// At each use of a constant, glslang searches through all that it has made.
void Parser::spendOnConstants(int64_t uses, int newValues, const Token& at) {
    checkLimit(constantLimit, (constantUses += uses) * (constantValues += newValues), at);
}

void Parser::openScope() {
    scopes.open();
    precisions.push_back(precisions.back());
}

void Parser::closeScope() {
    scopes.close();
    precisions.pop_back();
}

}  // namespace lanegl::glsl
