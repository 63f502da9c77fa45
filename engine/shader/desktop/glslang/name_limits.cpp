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
    openParentheses += token.is("(") - token.is(")");
    if (token.is("{") || token.is("}")) {
        isAmongMembers =
            token.is("{") && previous.is(Token::Kind::Identifier) && !previous.is("else") && !previous.is("do");
        members = membersOfType = openParentheses = 0;
    } else if (isAmongMembers && openParentheses == 0 && (token.is(",") || token.is(";"))) {
        checkLimit(memberLimit, members += 1 + membersOfType, token);
        if (token.is(";")) membersOfType = 0;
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
        membersOfType = std::max(membersOfType, components);
    } else if (type.getQualifier().isFrontEndConstant() && (type.isArray() || type.isStruct())) {
        components = variable.getConstArray().size() / (isIndexed && type.isArray() ? lengthOf(type) : 1);
    }
    checkLimit(aggregateLimit, spent.aggregateComponents += components, name);
}

}  // namespace lanegl::glsl::desktop
