#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shader/common/token.hpp"

namespace lanegl::glsl {

struct Macro {
    bool takesArguments = false, isPredefined = false, pastes = false;
    std::map<std::string_view, size_t> parameters;  // their positions
    std::vector<Token> body;
    bool isExpanding = false;
};

class Macros {
public:
    Macros();

    bool isDesktop = false;  // which has the ## operator, and lets __VERSION__ and its like be undefined

    void predefine(std::string_view name, int value);
    // Takes what follows #define, up to and with the End.
    void define(std::span<const Token> line);
    void undefine(const Token& name);
    // An expansion can outlive its macro's #undef, which may come among the arguments.
    std::shared_ptr<Macro> find(std::string_view name) const;

    Token number(int value, Position position);
    // The ## operator.
    Token paste(const Token& left, const Token& right);
    // Counts work against the limit.
    void spend(size_t tokens, const Token& at);

private:
    void checkChangeable(const Token& name) const;

    // Here and elsewhere a tree holds the user's names, since a shader could be written so that all their hashes
    // collide.
    std::map<std::string_view, std::shared_ptr<Macro>> byName;
    std::deque<std::string> texts;  // of the tokens that are not in the source
    int64_t spent = 0;
};

// Replaces the macros in a stream of tokens that finishes with any number of Ends.
class Expander {
public:
    Expander(Macros& macros, std::function<Token()> source, int depth = 0)
        : macros(macros), source(std::move(source)), depth(depth) {}
    Expander(Macros& macros, std::span<const Token> tokens, int depth = 0);

    Token next();
    Token nextUnexpanded();
    // Without the End.
    std::vector<Token> rest();
    // Whether the last token came from a macro.
    bool isInMacro() const { return !expansions.empty(); }

private:
    struct Expansion {
        std::shared_ptr<Macro> macro;
        std::vector<Token> tokens;
        size_t next = 0;
    };
    using Arguments = std::vector<std::vector<Token>>;

    Arguments readArguments(const Macro& macro, const Token& name, Position& end);
    std::vector<Token> substitute(const Macro& macro, const Token& name);

    Macros& macros;
    std::function<Token()> source;
    int depth;  // in arguments of other macros
    std::vector<Expansion> expansions;
    std::optional<Token> lookahead;
};

}  // namespace lanegl::glsl
