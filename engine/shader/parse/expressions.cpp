#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "shader/parse/parser.hpp"
#include "shader/preprocess/arithmetic.hpp"

namespace lanegl::glsl {
namespace {

using enum Token::Kind;

bool isAssignment(const Token& token) {
    return token.is(Punctuator) && token.text.ends_with('=') && !precedence(token);
}

// int and uint agree on these, so the parser need not tell them apart.
std::optional<int32_t> unlessNegative(std::optional<int32_t> value) { return value >= 0 ? value : std::nullopt; }

// glslang keeps a literal as a double, so it is given the nearest float.
std::string floatSpelling(float value) {
    if (!std::isnormal(value)) return std::isinf(value) ? "1e999" : "0.0";
    // glslang 15 takes every literal from 2^127 on for infinity.
    const bool isHalved = value >= 0x1p127f;
    std::array<char, 32> digits{};
    std::to_chars(digits.data(), digits.data() + digits.size(), isHalved ? value / 2 : value,
                  std::chars_format::scientific);
    return isHalved ? concat("(", digits.data(), " * 2.0)") : digits.data();
}

}  // namespace

Parser::Expression Parser::expression() {
    const size_t start = output.size();
    Expression left = assignment();
    while (peek().is(",")) {
        const Token& comma = take();
        const size_t rightStart = output.size();
        Expression right = assignment();
        const auto isForbidden = [](const Type& type) { return type.isVoid() || type.holdsArray(); };
        if (language.isRestricted && language.version >= 300 && (isForbidden(left.type) || isForbidden(right.type))) {
            refuseAt(comma, "WebGL does not allow this operator on void, arrays or structures that hold arrays");
        }
        right.dependOn(left);
        if (language.version >= 300) {
            right.constness = Constness::Dynamic;
        } else if (right.constness <= Constness::Constant) {
            // A constant expression in GLSL ES 1.00, though not to glslang.
            output.erase(output.begin() + ptrdiff_t(start), output.begin() + ptrdiff_t(rightStart));
        }
        checkLimit(chainLimit, right.height, comma);
        left = right;
    }
    return left;
}

Parser::Expression Parser::parenthesized() {
    expect("(");
    const Expression inner = expression();
    expect(")");
    return inner;
}

Parser::Expression Parser::assignment() {
    const Nested nested(*this);
    const Expression target = conditional();
    if (!isAssignment(peek())) return target;
    Expression result = modified(target, take());
    result.dependOn(assignment());
    return result;
}

Parser::Expression Parser::conditional() {
    const Expression test = binary(1);
    if (!peek().is("?")) return test;
    const Token& op = take();
    const Expression ifTrue = expression();
    expect(":");
    const Expression ifFalse = assignment();
    if (language.isRestricted &&
        (ifTrue.type.holdsArray() || (ifTrue.type.isVoid() && language.newestVersion >= 300))) {
        refuseAt(op, "WebGL does not allow this operator on void, arrays or structures that hold arrays");
    }
    if (ifTrue.type.holdsSampler()) refuseAt(op, "this operator cannot choose between samplers");
    if (language.version == 100 && ifTrue.type.isArray()) refuseAt(op, "this operator cannot choose between arrays");
    Expression result{.type = ifTrue.type};
    for (const Expression* operand : {&test, &ifTrue, &ifFalse}) result.dependOn(*operand);
    if (test.value) result.value = *test.value ? ifTrue.value : ifFalse.value;
    return result;
}

Parser::Expression Parser::binary(int weakest) {
    const size_t start = output.size();
    Expression left = unary();
    for (bool hasCompared = false; precedence(peek()) >= weakest;) {
        const Token& op = take();
        const Expression right = binary(precedence(op) + 1);
        Expression result;
        result.dependOn(left);
        result.dependOn(right);
        checkLimit(chainLimit, result.height, op);
        if (result.constness == Constness::Folded) spendOnConstants(0, 1, op);
        // Later comparisons of a chain are between bools.
        if ((op.is("==") || op.is("!=")) && !std::exchange(hasCompared, true) &&
            result.constness <= Constness::Constant)
            workaround::trimComparison(translation, start);
        if (left.value && right.value) result.value = unlessNegative(applyBinary(op.text, *left.value, *right.value));
        left = result;
    }
    return left;
}

Parser::Expression Parser::unary() {
    const Token& op = peek();
    const bool modifies = accept("++") || accept("--");
    if (!modifies && !accept("+") && !accept("-") && !accept("!") && !accept("~")) return postfix();
    if (op.is("+")) respell(workaround::unaryPlus);
    const Nested nested(*this);
    const Expression operand = unary();
    if (modifies) return modified(operand, op);
    Expression result;
    result.dependOn(operand);
    if (operand.value) result.value = unlessNegative(applyUnary(op.text, *operand.value));
    return result;
}

Parser::Expression Parser::modified(const Expression& target, const Token& op) const {
    if (target.root && target.root->isConst) refuseAt(op, "a constant cannot be changed");
    if (target.root && target.root->constness == Constness::LoopIndex) {
        refuseAt(op, "WebGL does not let the body of a GLSL ES 1.00 loop change its index");
    }
    return {
        .type = target.type, .constness = Constness::Dynamic, .effect = Effect::Anything, .height = target.height + 1};
}

Parser::Expression Parser::postfix() {
    const Token& first = peek();
    const size_t start = output.size();
    Expression result = primary();
    while (true) {
        if (peek().is("[")) {
            result = subscript(result);
        } else if (peek().is(".") && peek(1).is("length") && peek(2).is("(")) {
            result = lengthMethod(result, start);
        } else if (peek().is(".")) {
            result = selection(result);
        } else if (peek().is("++") || peek().is("--")) {
            result = modified(result, take());
        } else {
            break;
        }
        checkLimit(chainLimit, result.height, first);
    }
    const Variable* variable = result.root ? result.root->variable : nullptr;
    if (variable && variable->storage == Storage::Block && result.type.structure == variable->type.structure) {
        refuseAt(first, "a uniform block is not a value");
    }
    // Browsers take "lights[i].color" even if a light has a sampler.
    if (result.isChosenAmongSamplers && (result.type.holdsSampler() || !language.isRestricted)) {
        refuseAt(first, language.isMinimal()
                            ? "WebGL needs the index of a sampler to be made of constants and loop indices"
                            : "the index of an array that holds samplers must be a constant expression");
    }
    if (result.type.isAggregate()) spendOnAggregate(result.type.words(), first);
    if (result.constness == Constness::Folded && !first.is(Number)) spendOnConstants(result.type.words(), 0, first);
    return result;
}

Parser::Expression Parser::subscript(const Expression& array) {
    const bool isFragData = array.builtIn == "gl_FragData";
    const size_t writtenBracket = output.size();
    const Token& bracket = expect("[");
    const Expression index = expression();
    expect("]");
    checkIndex(array, index, bracket);
    if (namesDistances(array.builtIn)) sizeImplicitDistances(array.builtIn, index, bracket);
    if (isFragData && language.isRestricted && language.newestVersion >= 300 && index.constness > Constness::Constant) {
        refuseAt(bracket, "WebGL 2 needs the index of gl_FragData to be a constant 0");
    }
    if (index.constness != Constness::Folded) allowIndexIntoOutput(array, writtenBracket);
    if (array.constness == Constness::Folded && index.constness != Constness::Folded) {
        spendOnAggregate(array.type.words(), bracket);
        spendOnConstants(array.type.words(), 0, bracket);
    }
    Expression result{.type = array.type.isArray() ? array.type.element() : Type(), .root = array.root};
    const bool canChooseSampler = language.version >= 300
                                      ? index.constness <= Constness::Constant
                                      : !language.isRestricted || index.constness <= Constness::LoopIndex;
    result.isChosenAmongSamplers = array.isChosenAmongSamplers || (array.type.holdsSampler() && !canChooseSampler);
    result.dependOn(array);
    result.dependOn(index);
    return result;
}

void Parser::checkIndex(const Expression& array, const Expression& index, const Token& bracket) const {
    if (!language.isMinimal() || index.constness <= Constness::LoopIndex) return;
    // GLSL ES 1.00, Appendix A, section 5.
    const Variable* variable = array.root ? array.root->variable : nullptr;
    const bool isUniform = variable && variable->storage == Storage::Uniform;
    if (language.stage != Stage::Vertex || !isUniform) {
        refuseAt(bracket, "WebGL needs this GLSL ES 1.00 index to be made of constants and loop indices");
    }
}

Parser::Expression Parser::selection(const Expression& whole) {
    expect(".");
    const Token& name = take();
    if (!name.is(Identifier)) refuseAt(name, "syntax error: expected the name of a member");
    Expression result;
    result.dependOn(whole);
    result.root = whole.root;
    result.isChosenAmongSamplers = whole.isChosenAmongSamplers;
    respell(translation.memberSpelling(name.text));
    if (const Structure* structure = whole.type.structure) {
        const auto member = std::ranges::find(structure->members, name.text, &Member::name);
        if (member != structure->members.end()) result.type = member->type;
    }
    return result;
}

Parser::Expression Parser::lengthMethod(const Expression& array, size_t start) {
    if (array.effect != Effect::None) workaround::keepEffectsOfArray(translation, start);
    expect(".");
    const Token& name = take();
    expect("(");
    expect(")");
    if (array.effect != Effect::None) insert(")");
    const Type& type = array.type;
    if (!type.isArray() && (array.root || type.basic)) refuseAt(name, "only an array has this method");
    Expression result;
    result.dependOn(array);
    if (array.effect == Effect::None) result.constness = Constness::Folded;
    if (type.length > 0 && !type.isLengthBound) result.value = type.length;
    return result;
}

Parser::Expression Parser::primary() {
    const Token& first = peek();
    if (first.is("(")) return parenthesized();
    if (startsType(first)) return constructor();
    if (first.is(Identifier)) return peek(1).is("(") ? call() : variable();
    take();
    if (first.is("true") || first.is("false")) return {.value = first.is("true")};
    if (!first.is(Number)) refuseAt(first, "syntax error: expected an expression");
    if (const std::optional<int32_t> value = integerValue(first)) return {.value = unlessNegative(value)};
    const std::optional<float> value = floatValue(first, language.version >= 300);
    if (!value) refuseAt(first, "this is not a valid number");
    respell(translation.keep(floatSpelling(*value)));
    return {};
}

Parser::Expression Parser::variable() {
    const Token& name = take();
    const Symbol* symbol = scopes.find(name.text);
    if (!symbol) return builtInVariable(name);
    if (symbol->kind != Symbol::Kind::Variable) refuseAt(name, "this is not a variable");
    respell(symbol->spelling);
    if (symbol->variable) symbol->variable->isMentioned = true;
    return {.type = symbol->type, .constness = symbol->constness, .value = symbol->value, .root = symbol};
}

Parser::Expression Parser::builtInVariable(const Token& name) {
    const std::optional<BuiltIn> builtIn = findBuiltIn(name.text, language);
    if (!builtIn || builtIn->isFunction || (name.is("gl_DrawID") && language.stage != Stage::Vertex)) {
        refuseAt(name, "undeclared identifier");
    }
    mentionedBuiltIns.insert(name.text);
    if (mentionedBuiltIns.contains("gl_FragColor") && mentionedBuiltIns.contains("gl_FragData")) {
        refuseAt(name, "a shader cannot use both gl_FragColor and gl_FragData");
    }
    Expression result{.constness = builtIn->constness, .builtIn = name.text};

    for (const BuiltInUniform& uniform : builtInUniforms) {
        if (name.is(uniform.name)) respell(uniform.spelling);
    }
    if (namesDistances(name.text)) useImplicitDistances(name);
    if (name.text.ends_with("Distances")) {  // their three limits, which glslang lacks
        result.value = maxDistances;
        respell(translation.keep(concat(maxDistances)));
    }
    // glslang's own is the length of gl_FragData, which may be less.
    if (name.is("gl_MaxDrawBuffers")) respell(translation.keep(concat(language.drawBuffers())));
    return result;
}

}  // namespace lanegl::glsl
