#include "shader/desktop/glslang/name_limits.hpp"

#include "shader/common/size_limits.hpp"

namespace lanegl::glsl::desktop {
namespace {

int64_t nestedMembers(const TType& type) {
    int64_t count = 0;
    if (type.isStruct()) {
        for (const TTypeLoc& member : *type.getStruct()) count += 1 + nestedMembers(*member.type);
    }
    return count;
}

}  // namespace

void NameLimits::see(std::span<const Token> tokens, size_t at, const char* spelling) {
    const Token& token = tokens[at];
    const Token previous = at > 0 ? tokens[at - 1] : Token();
    Definition* innermost = definitions.empty() ? nullptr : &definitions.back();
    if (innermost) innermost->openParentheses += token.is("(") - token.is(")");
    if (token.is("{") && previous.is(Token::Kind::Identifier) && !previous.is("else") && !previous.is("do")) {
        definitions.emplace_back();
    } else if (innermost && token.is("}")) {
        const int64_t members = innermost->members;
        definitions.pop_back();
        if (!definitions.empty()) definitions.back().membersOfType = members;
    } else if (innermost && innermost->openParentheses == 0 && (token.is(",") || token.is(";"))) {
        checkLimit(memberLimit, innermost->members += 1 + innermost->membersOfType, token);
        if (token.is(";")) innermost->membersOfType = 0;
    } else if (token.is(Token::Kind::Identifier) && !previous.is(".")) {
        const TSymbol* symbol = symbols.find(spelling);
        if (symbol && symbol->getAsVariable()) spendOn(*symbol->getAsVariable(), token, tokens[at + 1].is("["));
    }
}

void NameLimits::spendOn(const TVariable& variable, const Token& name, bool isIndexed) {
    const TType& type = variable.getType();
    int64_t components = 0;
    if (variable.isUserType()) {
        components = nestedMembers(type);
        if (!definitions.empty())
            definitions.back().membersOfType = std::max(definitions.back().membersOfType, components);
    } else if (type.getQualifier().isFrontEndConstant() && (type.isArray() || type.isStruct())) {
        components = variable.getConstArray().size() / (isIndexed && type.isArray() ? lengthOf(type) : 1);
    }
    checkLimit(aggregateLimit, spent.aggregateComponents += components, name);
}

}  // namespace lanegl::glsl::desktop
