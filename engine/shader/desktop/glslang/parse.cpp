// Feeds glslang's parser the preprocessor's tokens, one at a time. So it reads no text, its messages have the user's
// lines, and it can be stopped before a token that would cost too much.
#include <glslang/MachineIndependent/ParseHelper.h>
#include <glslang/MachineIndependent/ScanContext.h>
#include <glslang/MachineIndependent/preprocessor/PpContext.h>
#include <glslang/Public/ResourceLimits.h>

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <exception>

#include "shader/common/size_limits.hpp"
#include "shader/desktop/glslang/built_ins.hpp"
#include "shader/desktop/glslang/name_limits.hpp"
#include "shader/desktop/glslang/unit.hpp"
#include "shader/preprocess/arithmetic.hpp"

int yyparse(glslang::TParseContext* parser);

namespace lanegl::glsl::desktop {
namespace {

using enum Token::Kind;

// What glslang refuses and the language allows, by the start of its message.
struct Waiver {
    std::string_view message;
    Since since{};
    int lastVersion = 330;
};

constexpr Waiver waivers[] = {
    {"'arrays of arrays' : not supported", {Since::never, extension::arraysOfArrays}},
    {"'built-in block redeclaration' : not supported", {150}},
    {"'extraneous semicolon' : not supported"},
    {"'in for stage inputs' : not supported", {130, extension::explicitLocation}},
    {"'in for stage inputs' : not supported", {130, extension::fragCoordConventions}},
    {"'out for stage outputs' : not supported", {130, extension::explicitLocation}},
    {"'index layout qualifier on fragment output' : not supported"},
    {"'' : cannot nest a structure definition", {}, 110},
    // This is for the linker.
    {"'location' : overlapping use"},
    // It misses statements that do nothing.
    {"'switch' : last case/default label not followed by statements"},
};

TBuiltInResource makeResources() {
    TBuiltInResource limits = *GetDefaultResources();
    limits.maxDrawBuffers = maxDrawBuffers;
    limits.maxGeometryOutputVertices = maxGeometryOutputVertices;
    limits.minProgramTexelOffset = minTexelOffset;
    limits.maxProgramTexelOffset = maxTexelOffset;
    return limits;
}

class Parser final : public TParseContext {
public:
    Parser(std::span<const Token> tokens, Unit& unit, TSymbolTable& symbols, TInfoSink& unusedLog, Spent& spent)
        : TParseContext(symbols, unit.tree, false, unit.tree.getVersion(), unit.tree.getProfile(), {},
                        unit.tree.getStage(), unusedLog, false, EShMsgSuppressWarnings),
          tokens(tokens),
          dialect(unit.dialect),
          nameLimits(symbols, spent) {}

    void run() {
        setLimits(makeResources());
        initializeExtensionBehavior();
        for (const std::string_view extension : dialect.extensions)
            extensionBehavior[glslang::TString(extension)] = EBhEnable;
        // For the keyword. The tokens' checks have gone through what is inside.
        if (dialect.hasLayouts()) extensionBehavior[E_GL_ARB_explicit_attrib_location] = EBhEnable;
        const char* const noText = "";
        size_t noLength = 0;
        TInputScanner positions(1, &noText, &noLength);
        setScanner(&positions);
        TShader::ForbidIncluder includer;
        TPpContext preprocessor(*this, "", includer);
        TScanContext scanner(*this);
        setPpContext(&preprocessor);
        setScanContext(&scanner);
        preprocessor.pushInput(new Input(*this));
        yyparse(this);
        if (failure) std::rethrow_exception(failure);
        finish();
        const TIntermSequence& declared =
            intermediate.getTreeRoot()->getAsAggregate()->getSequence().back()->getAsAggregate()->getSequence();
        for (size_t i = 0; i < declaredAt.size(); ++i) declared[i]->setLoc(declaredAt[i]);
    }

private:
    struct Input : TPpContext::tInput {
        explicit Input(Parser& parser) : tInput(parser.getPpContext()), parser(parser) {}

        int scan(TPpToken* token) override {
            int atom = EndOfInput;
            parser.guard([&] { atom = parser.nextToken(*token); });
            return atom;
        }
        int getch() override { return EndOfInput; }
        void ungetch() override {}

        Parser& parser;
    };

    // No exception may pass through glslang. After the first, the shader seems to end.
    void guard(const auto& work) {
        try {
            if (!failure) work();
        } catch (...) {
            failure = std::current_exception();
            addError();
        }
    }

    int nextToken(TPpToken& out) {
        // The grammar wants something in a shader, and the language does not.
        const Token& token = tokens[std::min(next++, tokens.size() - 1)];
        if (token.is(End)) return next == 1 ? ';' : EndOfInput;
        setCurrentString(out.loc.string = token.position.file);
        setCurrentLine(out.loc.line = token.position.line);
        const std::string text = spell(token, tokens[next]);
        if (next > 1) prepareFor(token, text, tokens[next - 2], tokens[next]);
        if (text.size() > MaxTokenLength) refuseAt(token, "a token can have at most ", MaxTokenLength, " characters");
        out.name[text.copy(out.name, text.size())] = 0;
        nameLimits.see(tokens, next - 1, out.name);
        if (token.is(Identifier)) return PpAtomIdentifier;
        if (token.is(Number)) return number(token, out);
        if (token.is(Invalid) || text[0] == '#')
            refuseAt(token, "the character with code ", int(uint8_t(text[0])), " is not allowed");
        return text.size() == 1 ? text[0] : atoms.getAtom(out.name);
    }

    std::string spell(const Token& token, const Token& following) {
        if (token.text.starts_with("gl_")) return std::string(resolveBuiltInName(token, dialect));
        isInLayout = (token.is("layout") && dialect.hasLayouts()) || (isInLayout && !token.is(")"));
        // See userName. To glslang, a member called length is always the method.
        constexpr std::string_view reservedFrom130[] = {"common", "partition", "active", "filter"};
        const bool isMistaken = (token.is("length") && !following.is("(")) || (token.is("shared") && !isInLayout) ||
                                (!dialect.has({130}) && std::ranges::count(reservedFrom130, token.text));
        return concat(token.text, isMistaken ? " " : "");
    }

    void prepareFor(const Token& token, const std::string& spelling, const Token& previous, const Token& following) {
        // glslang crashes on a block with the name of a function.
        if (token.is(Identifier) && following.is("{") && symbolTable.atGlobalLevel()) {
            TVector<const TFunction*> functions;
            bool isBuiltIn = false;
            symbolTable.findFunctionNameList(concat(spelling, "(").c_str(), functions, isBuiltIn);
            if (!functions.empty() && !isBuiltIn) refuseAt(token, "a function has this name");
        }
        if (previous.is(";")) version = dialect.language.version;
        version = std::max(version, versionThatHas(token, previous));
    }

    // glslang goes by the version alone for what these extensions add, so it is told a later one until the next ';'.
    int versionThatHas(const Token& token, const Token& previous) const {
        const auto isEnabled = [&](std::string_view extension) { return dialect.extensions.contains(extension); };
        if (token.is("gl_FragCoord") && previous.is("vec4") && isEnabled(extension::fragCoordConventions)) return 140;
        const BasicType* type = version < 150 ? findBasicType(token.text) : nullptr;
        if (!type) return 0;
        if (type->name.find("2DMS") != std::string_view::npos) return isEnabled(extension::multisample) ? 150 : 0;
        return type->name.find("Array") != std::string_view::npos && isEnabled(extension::textureArray) ? 130 : 0;
    }

    // Sees each operand of a binary operator. glslang folds a == b to one bool and a tail as long as a, and would
    // compare the tail too.
    void rValueErrorCheck(const TSourceLoc& place, const char* op, TIntermTyped* operand) override {
        TIntermConstantUnion* constant = operand ? operand->getAsConstantUnion() : nullptr;
        if (constant && constant->isScalar() && constant->getConstArray().size() > 1) {
            const TIntermConstantUnion whole(constant->getConstArray(), constant->getType());
            new (constant) TIntermConstantUnion(TConstUnionArray(whole.getConstArray(), 0, 1), whole.getType());
        }
        TParseContext::rValueErrorCheck(place, op, operand);
    }

    // glslang's list of the declared globals has no positions.
    void trackLinkage(TSymbol& global) override {
        TParseContext::trackLinkage(global);
        declaredAt.push_back(getCurrentLoc());
    }

    static int number(const Token& token, TPpToken& out) {
        if (const std::optional<int32_t> value = integerValue(token)) {
            out.ival = *value;
            return token.text.ends_with('u') || token.text.ends_with('U') ? PpAtomConstUint : PpAtomConstInt;
        }
        const std::optional<float> value = floatValue(token, true);
        if (!value) refuseAt(token, "this is not a valid number");
        out.dval = *value;
        return PpAtomConstFloat;
    }

    void error(const TSourceLoc& place, const char* reason, const char* subject, const char* format, ...) override {
        std::array<char, 1024> detail{};
        va_list arguments;
        va_start(arguments, format);
        std::vsnprintf(detail.data(), detail.size(), format, arguments);
        va_end(arguments);
        guard([&] { report({.text = subject, .position = {place.string, place.line}}, reason, detail.data()); });
    }

    void report(Token at, std::string_view reason, std::string_view detail) const {
        std::string message = concat(reason, reason.empty() || detail.empty() ? "" : " ", detail);
        const std::string quoted = concat("'", at.text, "' : ", message);
        for (const Waiver& waiver : waivers) {
            if (quoted.starts_with(waiver.message) && dialect.has(waiver.since) &&
                dialect.language.version <= waiver.lastVersion)
                return;
        }
        if (at.is("") && reason.empty()) at = tokens[std::min(next, tokens.size()) - 1];  // from the grammar
        if (detail == "memory exhausted") checkLimit(nestingLimit, nestingLimit.most + 1, at);
        if (at.text.ends_with(' ')) at.text.remove_suffix(1);
        if (at.is("ftransform")) message = fixedFunctionRefusal;
        refuseAt(at, message);
    }

    std::span<const Token> tokens;
    size_t next = 0;
    bool isInLayout = false;
    const Dialect& dialect;
    NameLimits nameLimits;
    TStringAtomMap atoms;
    std::vector<TSourceLoc> declaredAt;
    std::exception_ptr failure;
};

}  // namespace

void parse(std::span<const Token> tokens, Unit& unit, Spent& spent) {
    Words words;
    for (const Token& token : tokens) {
        if (token.is(Identifier)) words.insert(token.text);
    }
    TSymbolTable symbols;
    addBuiltIns(symbols, unit.dialect, words);
    TInfoSink unusedLog;
    Parser(tokens, unit, symbols, unusedLog, spent).run();
}

}  // namespace lanegl::glsl::desktop
