// Section 3.4 of GLSL ES 1.00 and of 3.00. Desktop GLSL derives from it, with versions and extensions of its own.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "shader/common/language.hpp"
#include "shader/preprocess/lexer.hpp"
#include "shader/preprocess/macros.hpp"
#include "shader/shader_rules.hpp"

namespace lanegl::glsl {

class Preprocessor {
public:
    Preprocessor(Stage stage, std::string_view source, const ShaderRules& rules, std::string& warnings);
    virtual ~Preprocessor() = default;

    // The tokens finish with an End, and live as long as the preprocessor does.
    std::vector<Token> run();
    // As the directives left it.
    const Language& language() const { return settings; }

protected:
    using Line = std::span<const Token>;  // the rest of a directive, which finishes with an End

    static void expectEnd(const Token& token);
    virtual void readVersion(const Token& name, Line line);
    // Runs once the version is known.
    virtual void predefine();
    // The name may be "all". False if there is no such extension.
    virtual bool setExtension(std::string_view name, bool isEnabled);

    Language settings;
    Macros macros;

private:
    struct Conditional {
        Token start;
        bool isTaking = false;
        bool isDecided = false;  // no later branch can be taken
        bool isSkippedWhole = false;
        bool hasElse = false;
    };

    bool isSkipping() const { return !conditionals.empty() && !conditionals.back().isTaking; }
    void checkLength(const Token& token) const;
    Token nextOutsideDirectives();
    std::vector<Token> readLine();
    void begin();

    void directive(const Token& name, Line line);
    void openConditional(const Token& name, Line line);
    void continueConditional(const Token& name, Line line);
    bool condition(Line line);
    Token definedOperator(Expander& expander, const Token& op);
    void version(const Token& name, Line line);
    void extension(const Token& name, Line line);
    void pragma(Line line);
    void renumber(Line line);

    const ShaderRules& rules;
    std::string& warnings;
    Lexer lexer;
    std::vector<Conditional> conditionals;
    bool isAtLineStart = true, hasBegun = false, hasCode = false;
};

}  // namespace lanegl::glsl
