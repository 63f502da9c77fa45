#include "shader/preprocess/macros.hpp"

#include <algorithm>
#include <utility>

#include "shader/common/size_limits.hpp"
#include "shader/preprocess/lexer.hpp"

namespace lanegl::glsl {
namespace {

using enum Token::Kind;

// Returns what follows the closing parenthesis.
std::span<const Token> readParameters(std::span<const Token> line, Macro& macro) {
    if (line[0].is(")")) return line.subspan(1);
    for (;; line = line.subspan(2)) {
        if (!line[0].is(Identifier)) refuseAt(line[0], "expected the name of a macro parameter");
        if (!macro.parameters.emplace(line[0].text, macro.parameters.size()).second) {
            refuseAt(line[0], "the macro already has a parameter of this name");
        }
        if (line[1].is(")")) return line.subspan(2);
        if (!line[1].is(",")) refuseAt(line[1], "expected ',' or ')'");
    }
}

bool areSame(const Macro& a, const Macro& b) {
    const auto areSpeltAlike = [](const Token& x, const Token& y) {
        return x.text == y.text && x.followsSpace == y.followsSpace;
    };
    return a.takesArguments == b.takesArguments && a.parameters == b.parameters &&
           std::ranges::equal(a.body, b.body, areSpeltAlike);
}

}  // namespace

Macros::Macros() {
    // The expander gives these their values.
    predefine("__LINE__", 0);
    predefine("__FILE__", 0);
}

void Macros::predefine(std::string_view name, int value) {
    byName[name] = std::make_shared<Macro>(Macro{.isPredefined = true, .body = {number(value, {})}});
}

void Macros::checkChangeable(const Token& name) const {
    if (!name.is(Identifier)) refuseAt(name, "expected the name of a macro");
    const std::shared_ptr<Macro> old = find(name.text);
    if (old && old->isPredefined) refuseAt(name, "a predefined macro cannot be changed");
    if (name.text.starts_with("GL_") || name.is("defined")) refuseAt(name, "this macro name is reserved");
}

void Macros::define(std::span<const Token> line) {
    const Token& name = line[0];
    checkChangeable(name);
    Macro macro{.takesArguments = line[1].is("(") && !line[1].followsSpace};
    line = macro.takesArguments ? readParameters(line.subspan(2), macro) : line.subspan(1);
    macro.body.assign(line.begin(), line.end() - 1);
    if (!macro.body.empty()) macro.body[0].followsSpace = false;
    if (isDesktop && macro.takesArguments && std::ranges::count(macro.body, "#", &Token::text))
        refuseAt(name, "GLSL has no '#' operator");
    macro.pastes = isDesktop && std::ranges::count(macro.body, "##", &Token::text);
    if (macro.pastes && (macro.body.front().is("##") || macro.body.back().is("##")))
        refuseAt(name, "'##' needs a token on each side");

    std::shared_ptr<Macro>& entry = byName[name.text];
    if (entry && !areSame(*entry, macro)) refuseAt(name, "the macro already has a different definition");
    if (!entry) entry = std::make_shared<Macro>(std::move(macro));
}

void Macros::undefine(const Token& name) {
    if (!isDesktop || !name.text.starts_with("__")) checkChangeable(name);
    byName.erase(name.text);
}

std::shared_ptr<Macro> Macros::find(std::string_view name) const {
    const auto found = byName.find(name);
    return found == byName.end() ? nullptr : found->second;
}

Token Macros::number(int value, Position position) {
    return {.text = texts.emplace_back(std::to_string(uint32_t(value))), .position = position, .kind = Number};
}

Token Macros::paste(const Token& left, const Token& right) {
    spend(left.text.size() + right.text.size(), left);
    const std::string& text = texts.emplace_back(concat(left.text, right.text));
    Lexer lexer(text);
    const Token first = lexer.next();
    const Token pasted{.text = text, .position = left.position, .kind = first.kind};
    if (first.text != text) refuseAt(pasted, "'##' must make a single token");
    return pasted;
}

void Macros::spend(size_t tokens, const Token& at) { checkLimit(macroLimit, spent += int64_t(tokens), at); }

Expander::Expander(Macros& macros, std::span<const Token> tokens, int depth) : macros(macros), depth(depth) {
    const Token end{.position = tokens.empty() ? Position() : tokens.back().position};
    source = [tokens, end, next = size_t(0)]() mutable { return next < tokens.size() ? tokens[next++] : end; };
}

Token Expander::nextUnexpanded() {
    if (lookahead) return *std::exchange(lookahead, std::nullopt);
    for (; !expansions.empty(); expansions.pop_back()) {
        Expansion& innermost = expansions.back();
        if (innermost.next < innermost.tokens.size()) return innermost.tokens[innermost.next++];
        innermost.macro->isExpanding = false;
    }
    return source();
}

Token Expander::next() {
    while (true) {
        Token token = nextUnexpanded();
        std::shared_ptr<Macro> macro = token.is(Identifier) ? macros.find(token.text) : nullptr;
        if (!macro) return token;
        if (macro->isExpanding) token.isUnexpandable = true;
        if (token.isUnexpandable) return token;
        if (token.is("__LINE__")) return macros.number(token.position.line, token.position);
        if (token.is("__FILE__")) return macros.number(token.position.file, token.position);
        if (macro->takesArguments) {
            if (const Token following = nextUnexpanded(); !following.is("(")) {
                lookahead = following;
                return token;
            }
        }
        std::vector<Token> tokens = substitute(*macro, token);
        macro->isExpanding = true;
        expansions.push_back({std::move(macro), std::move(tokens)});
    }
}

std::vector<Token> Expander::rest() {
    std::vector<Token> tokens;
    for (Token token = next(); !token.is(End); token = next()) tokens.push_back(token);
    return tokens;
}

Expander::Arguments Expander::readArguments(const Macro& macro, const Token& name, Position& end) {
    Arguments arguments(1);
    for (int open = 1;;) {
        Token token = nextUnexpanded();
        macros.spend(1, name);
        if (token.is(End)) refuseAt(name, "the macro's arguments have no closing ')'");
        open += token.is("(") - token.is(")");
        end = token.position;
        if (open == 0) break;
        if (open == 1 && token.is(",")) {
            arguments.emplace_back();
            continue;
        }
        // The macro that this token came from may be over before the argument is expanded.
        const std::shared_ptr<Macro> named = token.is(Identifier) ? macros.find(token.text) : nullptr;
        if (named && named->isExpanding) token.isUnexpandable = true;
        arguments.back().push_back(token);
    }
    if (macro.parameters.empty() && arguments.size() == 1 && arguments[0].empty()) return {};
    if (arguments.size() != macro.parameters.size()) {
        refuseAt(name, "the macro takes ", macro.parameters.size(), " arguments, not ", arguments.size());
    }
    return arguments;
}

std::vector<Token> Expander::substitute(const Macro& macro, const Token& name) {
    checkLimit(nestingLimit, depth, name);
    Position end = name.position;  // __LINE__ in the body is the line of the closing bracket
    Arguments arguments = macro.takesArguments ? readArguments(macro, name, end) : Arguments();
    const Arguments unexpanded = macro.pastes ? arguments : Arguments();
    for (std::vector<Token>& argument : arguments) argument = Expander(macros, argument, depth + 1).rest();

    std::vector<Token> tokens;
    macros.spend(1 + macro.body.size(), name);
    const auto isPaste = [&](size_t at) { return macro.pastes && at < macro.body.size() && macro.body[at].is("##"); };
    size_t operandStart = 0;  // of what a ## would have on its left, which may be an empty argument
    for (size_t at = 0; at < macro.body.size(); ++at) {
        if (isPaste(at)) continue;
        const bool followsPaste = at > 0 && isPaste(at - 1);
        if (!followsPaste) operandStart = tokens.size();
        Token own = macro.body[at];
        own.position = end;
        std::span<const Token> part(&own, 1);
        if (const auto parameter = macro.parameters.find(own.text); parameter != macro.parameters.end()) {
            part = (followsPaste || isPaste(at + 1) ? unexpanded : arguments)[parameter->second];
            macros.spend(part.size(), name);
        }
        if (tokens.size() > operandStart && !part.empty()) {
            tokens.back() = macros.paste(tokens.back(), part[0]);
            part = part.subspan(1);
        }
        tokens.insert(tokens.end(), part.begin(), part.end());
    }
    return tokens;
}

}  // namespace lanegl::glsl
