#include "shader/preprocess/arithmetic.hpp"

#include <algorithm>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdlib>

#include "platform/float_mode.hpp"
#include "shader/common/size_limits.hpp"

namespace lanegl::glsl {
namespace {

struct BinaryOperator {
    std::string_view text;
    int precedence;
    int64_t (*apply)(int64_t, int64_t);
};

constexpr BinaryOperator binaryOperators[] = {
    {"*", 11, [](int64_t a, int64_t b) -> int64_t { return a * b; }},
    {"/", 11, [](int64_t a, int64_t b) -> int64_t { return a / b; }},
    {"%", 11, [](int64_t a, int64_t b) -> int64_t { return a % b; }},
    {"+", 10, [](int64_t a, int64_t b) -> int64_t { return a + b; }},
    {"-", 10, [](int64_t a, int64_t b) -> int64_t { return a - b; }},
    {"<<", 9, [](int64_t a, int64_t b) -> int64_t { return a << b; }},
    {">>", 9, [](int64_t a, int64_t b) -> int64_t { return a >> b; }},
    {"<", 8, [](int64_t a, int64_t b) -> int64_t { return a < b; }},
    {">", 8, [](int64_t a, int64_t b) -> int64_t { return a > b; }},
    {"<=", 8, [](int64_t a, int64_t b) -> int64_t { return a <= b; }},
    {">=", 8, [](int64_t a, int64_t b) -> int64_t { return a >= b; }},
    {"==", 7, [](int64_t a, int64_t b) -> int64_t { return a == b; }},
    {"!=", 7, [](int64_t a, int64_t b) -> int64_t { return a != b; }},
    {"&", 6, [](int64_t a, int64_t b) -> int64_t { return a & b; }},
    {"^", 5, [](int64_t a, int64_t b) -> int64_t { return a ^ b; }},
    {"|", 4, [](int64_t a, int64_t b) -> int64_t { return a | b; }},
    {"&&", 3, [](int64_t a, int64_t b) -> int64_t { return a && b; }},
    {"^^", 2, [](int64_t a, int64_t b) -> int64_t { return !a != !b; }},
    {"||", 1, [](int64_t a, int64_t b) -> int64_t { return a || b; }},
};

const BinaryOperator* findOperator(std::string_view text) {
    const auto* found = std::ranges::find(binaryOperators, text, &BinaryOperator::text);
    return found == std::end(binaryOperators) ? nullptr : found;
}

// An operand that && or || skips is parsed, but its undefined names and divisions by zero are no errors.
class Evaluator {
public:
    explicit Evaluator(std::span<const Token>& tokens) : tokens(tokens) {}

    int32_t binary(int weakest, bool isSkipped, int depth) {
        int32_t left = unary(isSkipped, depth);
        while (precedence(tokens[0]) >= weakest) {
            const Token& op = take();
            if (op.is("^^")) refuseAt(op, "the preprocessor has no such operator");
            const bool isDecided = (op.is("&&") && !left) || (op.is("||") && left);
            const int32_t right = binary(precedence(op) + 1, isSkipped || isDecided, depth);
            const std::optional<int32_t> result = applyBinary(op.text, left, right);
            if (!result && !isSkipped) refuseAt(op, "the right operand cannot be ", right);
            left = result.value_or(0);
        }
        return left;
    }

private:
    const Token& take() {
        const Token& token = tokens[0];
        if (token.is(Token::Kind::End)) refuseAt(token, "the expression ends too soon");
        tokens = tokens.subspan(1);
        return token;
    }

    int32_t unary(bool isSkipped, int depth) {
        const Token& token = take();
        checkLimit(nestingLimit, depth, token);
        if (token.is("+") || token.is("-") || token.is("~") || token.is("!")) {
            return applyUnary(token.text, unary(isSkipped, depth + 1));
        }
        if (token.is("(")) {
            const int32_t value = binary(1, isSkipped, depth + 1);
            if (const Token& close = take(); !close.is(")")) refuseAt(close, "expected ')'");
            return value;
        }
        if (token.is(Token::Kind::Identifier)) {
            if (!isSkipped) refuseAt(token, "no macro has this name; test for it with 'defined'");
            return 0;
        }
        const std::optional<int32_t> value = integerValue(token);
        if (!value) refuseAt(token, "expected an integer");
        return *value;
    }

    std::span<const Token>& tokens;
};

}  // namespace

std::optional<int32_t> integerValue(const Token& token) {
    if (!token.is(Token::Kind::Number)) return std::nullopt;
    std::string_view digits = token.text;
    if (digits.ends_with('u') || digits.ends_with('U')) digits.remove_suffix(1);
    int base = digits.starts_with('0') ? 8 : 10;
    if (digits.starts_with("0x") || digits.starts_with("0X")) {
        base = 16;
        digits.remove_prefix(2);
    }
    uint32_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    if (digits.empty() || end != digits.data() + digits.size()) return std::nullopt;
    if (error != std::errc()) refuseAt(token, "the integer does not fit in 32 bits");
    return int32_t(value);
}

std::optional<float> floatValue(const Token& token, bool allowsSuffix) {
    std::string text(token.text);
    if (allowsSuffix && (text.ends_with('f') || text.ends_with('F'))) text.pop_back();
    if (text.find_first_not_of("0123456789.eE+-") != std::string::npos ||
        text.find_first_of(".eE") == std::string::npos)
        return std::nullopt;
    static const locale_t plainLocale = newlocale(LC_ALL_MASK, "C", nullptr);
    const FloatMode mode;
    char* end = nullptr;
    const float value = strtof_l(text.c_str(), &end, plainLocale);
    if (*end) return std::nullopt;
    return std::isnormal(value) || std::isinf(value) ? value : 0;
}

int precedence(const Token& token) {
    const BinaryOperator* op = token.is(Token::Kind::Punctuator) ? findOperator(token.text) : nullptr;
    return op ? op->precedence : 0;
}

int32_t applyUnary(std::string_view op, int32_t operand) {
    if (op == "-") return int32_t(-int64_t(operand));
    if (op == "~") return ~operand;
    return op == "!" ? !operand : operand;
}

std::optional<int32_t> applyBinary(std::string_view op, int32_t left, int32_t right) {
    if ((op == "/" || op == "%") && right == 0) return std::nullopt;
    if ((op == "<<" || op == ">>") && uint32_t(right) >= 32) return std::nullopt;
    return int32_t(findOperator(op)->apply(left, right));
}

int32_t evaluateExpression(std::span<const Token>& tokens) { return Evaluator(tokens).binary(1, false, 0); }

}  // namespace lanegl::glsl
