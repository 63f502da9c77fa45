#include "shader/preprocess/preprocessor.hpp"

#include <algorithm>
#include <utility>

#include "features/extension_table.hpp"
#include "shader/common/size_limits.hpp"
#include "shader/preprocess/arithmetic.hpp"

namespace lanegl::glsl {
namespace {

using enum Token::Kind;

std::string spell(std::span<const Token> tokens) {
    std::string text;
    for (const Token& token : tokens) {
        if (token.followsSpace && !text.empty()) text += ' ';
        if (!token.is(Invalid) || (token.text[0] >= ' ' && token.text[0] <= '~')) text += token.text;
    }
    return text;
}

// A feature's name in GLSL may be WebGL's alone, or OpenGL ES's.
bool isNamedIn(const Language& language, const Extension& extension) {
    return !extension.glsl.name.empty() && !extension.nameIn(language.isRestricted ? inWebGl : inEs).empty();
}

}  // namespace

Preprocessor::Preprocessor(Stage stage, std::string_view source, const ShaderRules& rules, std::string& warnings)
    : settings{.stage = stage, .isRestricted = rules.isRestricted, .newestVersion = rules.newestVersion},
      rules(rules),
      warnings(warnings),
      lexer(source) {}

void Preprocessor::expectEnd(const Token& token) {
    if (!token.is(End)) refuseAt(token, "expected the end of the directive");
}

std::vector<Token> Preprocessor::run() {
    Expander expander(macros, [this] { return nextOutsideDirectives(); });
    std::vector<Token> tokens;
    do {
        tokens.push_back(expander.next());
        checkLimit(tokenLimit, std::ssize(tokens), tokens.back());
    } while (!tokens.back().is(End));
    if (!conditionals.empty()) refuseAt(conditionals.back().start, "this has no #endif");
    return tokens;
}

void Preprocessor::checkLength(const Token& token) const {
    const size_t longest = settings.isRestricted && settings.newestVersion == 100 ? 256 : 1024;
    if (token.text.size() > longest) refuseAt(token, "a token can have at most ", longest, " characters");
}

Token Preprocessor::nextOutsideDirectives() {
    while (true) {
        const Token token = lexer.next();
        const bool startsLine = std::exchange(isAtLineStart, token.is(Newline));
        if (token.is(Newline)) continue;
        if (token.is(End)) return token;
        if (startsLine && token.is("#")) {
            const std::vector<Token> line = readLine();
            if (!hasBegun && !line[0].is("version")) begin();
            if (line.size() > 1) directive(line[0], Line(line).subspan(1));
        } else if (!isSkipping()) {
            if (!hasBegun) begin();
            hasCode = true;
            checkLength(token);
            return token;
        }
    }
}

std::vector<Token> Preprocessor::readLine() {
    std::vector<Token> line;
    do {
        line.push_back(lexer.next());
        macros.spend(1, line.back());
        if (!isSkipping() || line[0].is("elif")) checkLength(line.back());
    } while (!line.back().is(Newline) && !line.back().is(End));
    line.back().kind = End;
    isAtLineStart = true;
    return line;
}

void Preprocessor::begin() {
    hasBegun = true;
    macros.predefine("__VERSION__", settings.version);
    predefine();
}

void Preprocessor::predefine() {
    macros.predefine("GL_ES", 1);
    macros.predefine("GL_FRAGMENT_PRECISION_HIGH", 1);
    for (const Extension& extension : table::extensions) {
        const GlslExtension& glsl = extension.glsl;
        if (!isNamedIn(settings, extension) || !rules.extensions.has(extension.feature)) continue;
        if (glsl.version && glsl.version != settings.version) continue;
        settings.supported.add(extension.feature);
        macros.predefine(glsl.name, 1);
    }
}

void Preprocessor::directive(const Token& name, Line line) {
    if (name.is("if") || name.is("ifdef") || name.is("ifndef")) return openConditional(name, line);
    if (name.is("elif") || name.is("else") || name.is("endif")) return continueConditional(name, line);
    if (isSkipping()) return;
    if (name.is("define")) return macros.define(line);
    if (name.is("version")) return version(name, line);
    if (name.is("extension")) return extension(name, line);
    if (name.is("pragma")) return pragma(line);
    if (name.is("line")) return renumber(line);
    if (name.is("error")) refuse(name.position, ": '#error' : ", spell(line));
    if (!name.is("undef")) refuseAt(name, "there is no such directive");
    macros.undefine(line[0]);
    expectEnd(line[1]);
}

void Preprocessor::openConditional(const Token& name, Line line) {
    Conditional conditional{.start = name, .isSkippedWhole = isSkipping()};
    if (conditional.isSkippedWhole) {
        conditional.isTaking = false;
    } else if (name.is("if")) {
        conditional.isTaking = condition(line);
    } else {
        if (!line[0].is(Identifier)) refuseAt(line[0], "expected the name of a macro");
        expectEnd(line[1]);
        conditional.isTaking = bool(macros.find(line[0].text)) == name.is("ifdef");
    }
    conditional.isDecided = conditional.isTaking || conditional.isSkippedWhole;
    conditionals.push_back(conditional);
}

void Preprocessor::continueConditional(const Token& name, Line line) {
    if (conditionals.empty()) refuseAt(name, "this has no #if");
    Conditional& conditional = conditionals.back();
    if (!name.is("elif") && !conditional.isSkippedWhole) expectEnd(line[0]);
    if (name.is("endif")) return conditionals.pop_back();
    if (conditional.hasElse) refuseAt(name, "this cannot follow #else");
    conditional.hasElse = name.is("else");
    conditional.isTaking = !conditional.isDecided && (conditional.hasElse || condition(line));
    conditional.isDecided |= conditional.isTaking;
}

bool Preprocessor::condition(Line line) {
    Expander expander(macros, line);
    std::vector<Token> tokens;
    do {
        const Token token = expander.next();
        Token& operand = tokens.emplace_back(token.is("defined") ? definedOperator(expander, token) : token);
        if (settings.isDesktop && operand.is(Identifier)) operand = macros.number(0, operand.position);
    } while (!tokens.back().is(End));
    Line rest = tokens;
    const bool isTrue = evaluateExpression(rest) != 0;
    expectEnd(rest[0]);
    return isTrue;
}

Token Preprocessor::definedOperator(Expander& expander, const Token& op) {
    if (settings.isRestricted && expander.isInMacro()) refuseAt(op, "WebGL does not let a macro produce this operator");
    Token name = expander.nextUnexpanded();
    const bool isParenthesized = name.is("(");
    if (isParenthesized) name = expander.nextUnexpanded();
    if (!name.is(Identifier)) refuseAt(name, "expected the name of a macro after 'defined'");
    if (isParenthesized && !expander.nextUnexpanded().is(")")) refuseAt(name, "expected ')' after the name");
    return {.text = macros.find(name.text) ? "1" : "0", .position = op.position, .kind = Number};
}

void Preprocessor::version(const Token& name, Line line) {
    if (hasBegun) refuseAt(name, "#version must come before everything else");
    readVersion(name, line);
    begin();
}

void Preprocessor::readVersion(const Token& name, Line line) {
    if (line[0].is("100")) {
        expectEnd(line[1]);
    } else if (line[0].is("300") && line[1].is("es") && settings.newestVersion >= 300) {
        expectEnd(line[2]);
        if (settings.isRestricted && name.position.line != 1)
            refuseAt(name, "#version 300 es must be on the first line");
        settings.version = 300;
    } else {
        refuseAt(line[0], "the version must be 100", settings.newestVersion >= 300 ? " or 300 es" : "");
    }
}

void Preprocessor::extension(const Token& name, Line line) {
    if (line.size() != 4 || !line[0].is(Identifier) || !line[1].is(":")) {
        refuseAt(name, "expected '#extension name : behavior'");
    }
    const Token &which = line[0], &behavior = line[2];
    const bool asksFor = behavior.is("require") || behavior.is("enable");
    if (!asksFor && !behavior.is("warn") && !behavior.is("disable")) {
        refuseAt(behavior, "the behavior must be require, enable, warn or disable");
    }
    // WebGL lets it stand anywhere in GLSL ES 1.00, and the last one holds for the whole shader.
    if (hasCode && !settings.isMinimal()) refuseAt(name, "#extension must come before the shader's code");

    if (which.is("all") && asksFor) refuseAt(behavior, "the behavior of 'all' must be warn or disable");
    if (setExtension(which.text, !behavior.is("disable"))) return;
    const std::string message = describe(which, "the extension is not supported, or the context has not enabled it");
    if (behavior.is("require")) refuse(message);
    constexpr size_t longestWarnings = 1 << 16;
    if (warnings.size() < longestWarnings) warnings += concat("WARNING: ", message, "\n");
}

bool Preprocessor::setExtension(std::string_view name, bool isEnabled) {
    if (name == "all") {
        settings.enabled = isEnabled ? settings.supported : FeatureSet();
        return true;
    }
    const Extension* extension = std::ranges::find_if(
        table::extensions, [&](const Extension& row) { return row.glsl.name == name && isNamedIn(settings, row); });
    if (extension == std::end(table::extensions) || !settings.supported.has(extension->feature)) return false;
    isEnabled ? settings.enabled.add(extension->feature) : settings.enabled.remove(extension->feature);
    return true;
}

void Preprocessor::pragma(Line line) {
    constexpr std::string_view invariantAll[] = {"STDGL", "invariant", "(", "all", ")", ""};
    if (!std::ranges::equal(line, invariantAll, {}, &Token::text)) return;
    if (settings.version >= (settings.isDesktop ? 130 : 300) && settings.stage == Stage::Fragment) {
        refuseAt(line[1], "a fragment shader cannot make everything invariant");
    }
    settings.isAllInvariant = true;
}

void Preprocessor::renumber(Line line) {
    std::vector<Token> tokens = Expander(macros, line).rest();
    tokens.push_back(line.back());
    Line rest = tokens;
    Position next{.file = line[0].position.file, .line = evaluateExpression(rest)};
    if (!rest[0].is(End)) next.file = evaluateExpression(rest);
    expectEnd(rest[0]);
    // Until GLSL 3.30, the number is that of the directive's own line.
    if (settings.isDesktop && settings.version < 330) next.line = int(unsigned(next.line) + 1);
    lexer.renumber(next);
}

}  // namespace lanegl::glsl
