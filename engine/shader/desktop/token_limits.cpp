#include "shader/desktop/token_limits.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "shader/common/size_limits.hpp"
#include "shader/preprocess/arithmetic.hpp"

namespace lanegl::glsl::desktop {
namespace {

using enum Token::Kind;

// An upper bound on the height of an expression's tree.
class Height {
public:
    static constexpr int comma = 0, assignment = 1, tightest = 13;

    // A weaker operator ends the chains of those that bind tighter.
    void addOperator(int strength) {
        longest[strength] = std::max(longest[strength], ++chains[strength]);
        std::fill(chains.begin() + strength + 1, chains.end(), 0);
    }
    void addOperand(int height) { tallestOperand = std::max(tallestOperand, height); }
    int value() const { return std::reduce(longest.begin(), longest.end(), tallestOperand); }

private:
    std::array<int, tightest + 1> chains{}, longest{};
    int tallestOperand = 0;
};

int strengthOf(const Token& op) {
    if (const int binary = precedence(op)) return Height::assignment + binary;
    if (op.is(",")) return Height::comma;
    return op.is("?") || op.is(":") || op.text.ends_with('=') ? Height::assignment : Height::tightest;
}

struct Bracket {
    enum Holds { Expression, Arguments, Parameters, Statements, Members } holds;
    Height height{};
    int items = 1, tallestItem = 0, elseIfs = 0, subscripts = 0;
};

class Scanner {
public:
    Scanner(std::span<const Token> tokens, Spent& spent) : tokens(tokens), spent(spent) {}

    void run() {
        for (at = 0; at < tokens.size(); ++at) {
            const Token& token = tokens[at];
            if (startsBranch(token.text)) checkLimit(branchLimit, ++branches, token);
            if (token.is("layout")) checkLimit(variableLimit, ++spent.layouts, token);
            if (token.is("if")) {
                int& elseIfs = open.back().elseIfs;
                checkLimit(chainLimit, elseIfs = before(1).is("else") ? elseIfs + 1 : 0, token);
            }
            if (token.is(Punctuator)) punctuator(token);
        }
    }

private:
    Token before(size_t distance) const { return at >= distance ? tokens[at - distance] : Token(); }

    // A name or a type, as opposed to a word that an expression or a statement follows.
    static bool endsName(const Token& token) {
        constexpr std::string_view others[] = {"if", "else", "for", "while", "do", "switch", "case", "return"};
        return token.is("]") || (token.is(Identifier) && !std::ranges::count(others, token.text));
    }

    void punctuator(const Token& token) {
        Bracket& innermost = open.back();
        if (token.is("(") || token.is("[") || token.is("{")) {
            if (token.is("[")) {
                addOperator(Height::tightest);
                checkLimit(subscriptLimit, innermost.subscripts = before(1).is("]") ? innermost.subscripts + 1 : 1,
                           token);
            }
            open.push_back({token.is("(") ? openParenthesis() : token.is("{") ? openBrace() : Bracket::Expression});
            checkLimit(nestingLimit, std::ssize(open) - 1, token);
        } else if (token.is(")") || token.is("]") || token.is("}")) {
            close();
        } else if (token.is(";") || (token.is(",") && innermost.holds != Bracket::Expression &&
                                     innermost.holds != Bracket::Statements)) {
            endItem(innermost);
        } else if (token.is(":") && (before(1).is("default") || before(2).is("case") || before(3).is("case"))) {
            innermost.height = {};
        } else {
            addOperator(strengthOf(token));
        }
    }

    void addOperator(int strength) {
        open.back().height.addOperator(strength);
        checkLimit(chainLimit, open.back().height.value(), tokens[at]);
    }

    void endItem(Bracket& bracket) {
        bracket.tallestItem = std::max(bracket.tallestItem, std::exchange(bracket.height, {}).value());
        ++bracket.items;
        if (bracket.holds == Bracket::Arguments) checkLimit(argumentLimit, bracket.items, tokens[at]);
        if (bracket.holds == Bracket::Parameters) checkLimit(parameterLimit, bracket.items, tokens[at]);
    }

    Bracket::Holds openParenthesis() {
        if (!endsName(before(1))) return Bracket::Expression;
        const bool followsType = endsName(before(2)) || (before(2).is("}") && lastClosed == Bracket::Members);
        if (!followsType || before(1).is("]") || before(1).is("layout")) return Bracket::Arguments;
        // Each function may have a prototype as well.
        checkLimit(functionLimit, ++spent.prototypes / 2, tokens[at]);
        return Bracket::Parameters;
    }

    Bracket::Holds openBrace() {
        if (endsName(before(1))) {
            checkLimit(structureLimit, ++spent.structures, tokens[at]);
            return Bracket::Members;
        }
        if (open.size() == 1) {
            checkLimit(functionLimit, ++spent.functions, tokens[at]);
            branches = 0;
        }
        return Bracket::Statements;
    }

    // glslang reports brackets that do not match.
    void close() {
        if (open.size() == 1) return;
        const Bracket closed = open.back();
        open.pop_back();
        lastClosed = closed.holds;
        if (closed.holds == Bracket::Statements) {
            open.back().height = {};
        } else {
            open.back().height.addOperand(std::max(closed.tallestItem, closed.height.value()));
        }
    }

    std::span<const Token> tokens;
    Spent& spent;
    size_t at = 0;
    std::vector<Bracket> open{{Bracket::Statements}};
    std::optional<Bracket::Holds> lastClosed;
    int branches = 0;  // in the present function
};

}  // namespace

void checkTokenLimits(std::span<const Token> tokens, Spent& spent) {
    tokenLimit.check(spent.tokens += std::ssize(tokens));
    Scanner(tokens, spent).run();
}

}  // namespace lanegl::glsl::desktop
