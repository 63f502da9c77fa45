#include "shader/desktop/token_checks.hpp"

#include <algorithm>
#include <utility>

namespace lanegl::glsl::desktop {
namespace {

using enum Token::Kind;

bool isAnyOf(const Token& token, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, token.text);
}

struct LayoutId {
    std::string_view name;
    Since since;
    bool isPrimitive = false;
};

constexpr Since locations{330, extension::explicitLocation}, blocks{140, extension::uniformBlocks},
    fragCoord{150, extension::fragCoordConventions};

// glslang knows many more.
constexpr LayoutId layoutIds[] = {
    {"location", locations},
    {"index", locations},
    {"shared", blocks},
    {"packed", blocks},
    {"std140", blocks},
    {"row_major", blocks},
    {"column_major", blocks},
    {"origin_upper_left", fragCoord},
    {"pixel_center_integer", fragCoord},
    {"max_vertices", {150}},
    {"points", {150}, true},
    {"lines", {150}, true},
    {"lines_adjacency", {150}, true},
    {"line_strip", {150}, true},
    {"triangles", {150}, true},
    {"triangles_adjacency", {150}, true},
    {"triangle_strip", {150}, true},
};

const LayoutId* findLayoutId(std::string_view name) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c; };
    const LayoutId* id = std::ranges::find_if(
        layoutIds, [&](const LayoutId& row) { return std::ranges::equal(name, row.name, {}, lower); });
    return id == std::end(layoutIds) ? nullptr : id;
}

// glslang reports what is not even in the grammar.
class Checker {
public:
    Checker(std::span<const Token> tokens, const Dialect& dialect) : tokens(tokens), dialect(dialect) {}

    void run() {
        for (; !peek().is(End); ++at) {
            const Token& token = peek();
            parentheses += token.is("(") - token.is(")");
            braces += token.is("{") - token.is("}");
            if (token.is(":") && peek(1).is("}")) refuseAt(peek(1), "a statement must follow the last label");
            if (token.is(Identifier)) word(token);
        }
    }

private:
    const Token& peek(size_t ahead = 0) const { return tokens[std::min(at + ahead, tokens.size() - 1)]; }
    Token previous() const { return at > 0 ? tokens[at - 1] : Token(); }

    // Counts from the present token. It stops at the End.
    size_t distanceTo(std::string_view text) const {
        size_t distance = 0;
        while (!peek(distance).is(text) && !peek(distance).is(End)) ++distance;
        return distance;
    }

    void word(const Token& token) {
        if (token.is("layout") && dialect.hasLayouts()) return layout(token);
        if (isAnyOf(token, {"attribute", "varying"}) && braces > 0) refuseAt(token, "this must be global");
        if (token.is("gl_PerVertex")) perVertex(token);
        if (token.is("out") && hasOutputBlock && braces == 0 && peek(2).text.starts_with("gl_"))
            refuseAt(peek(2), "this has been redeclared in gl_PerVertex");
        if (!dialect.has({130})) return;
        if (isAnyOf(token, {"image1DShadow", "image2DShadow", "image1DArrayShadow", "image2DArrayShadow", "packed",
                            "row_major"}))
            refuseAt(token, "this word is reserved");
        if (isAnyOf(token, {"smooth", "flat", "noperspective"}) && peek(1 + peek(1).is("centroid")).is("varying"))
            refuseAt(token, "this goes with 'in' and 'out', not with 'varying'");
        if (isAnyOf(token, {"lowp", "mediump", "highp"})) {
            const BasicType* type = findBasicType(peek(1).text);
            if (!type || type->base == GL_BOOL || type->base == GL_NONE)
                refuseAt(token, "a precision must be followed by a float, integer or sampler type");
        }
    }

    void layout(const Token& keyword) {
        if (parentheses > 0) refuseAt(keyword, "a parameter cannot have a layout");
        if (isAnyOf(previous(), {"in", "out", "uniform"}))
            refuseAt(keyword, "this must come before '", previous().text, "'");
        if (!peek(1).is("(")) return;
        int primitives = 0;
        for (++at; !peek().is(")"); ++at) {
            if (peek().is("(") || peek().is(",")) {
                const LayoutId* id = findLayoutId(peek(1).text);
                if (!id) refuseAt(peek(1), "there is no such layout qualifier");
                dialect.require(id->since, peek(1));
                primitives += id->isPrimitive;
                if (primitives > 1) refuseAt(peek(1), "a layout can name only one primitive");
                ++at;
            } else if (peek().is("=") && peek(1).is(Number)) {
                ++at;
            } else {
                refuseAt(peek(), "expected ',', ')' or '=' and an integer");
            }
        }
        if (isAnyOf(peek(1), {"attribute", "varying"})) refuseAt(peek(1), "this cannot have a layout");
    }

    // glslang finds the block by its instance name or its first member, and trusts what it finds.
    void perVertex(const Token& name) {
        const bool isInput = previous().is("in");
        if ((!isInput && !previous().is("out")) || !peek(1).is("{"))
            refuseAt(name, "this can only be redeclared, as a block of inputs or outputs");
        if (std::exchange(isInput ? hasInputBlock : hasOutputBlock, true))
            refuseAt(name, "this can be redeclared only once");
        if (const Token& instance = peek(distanceTo("}") + 1); !instance.is(isInput ? "gl_in" : ";"))
            refuseAt(instance, isInput ? "the instance name must be gl_in" : "this block cannot have an instance name");

        size_t first = 2;
        while (isAnyOf(peek(first), {"invariant", "smooth", "flat", "noperspective", "centroid", "in", "out", "lowp",
                                     "mediump", "highp", "float", "vec4"}))
            ++first;
        if (peek(first).is("[")) first = distanceTo("]") + 1;
        if (!isAnyOf(peek(first), {"gl_Position", "gl_PointSize", clipDistanceName, cullDistanceName}))
            refuseAt(peek(first), "gl_PerVertex has no such member");
    }

    std::span<const Token> tokens;
    const Dialect& dialect;
    size_t at = 0;
    int parentheses = 0, braces = 0;
    bool hasInputBlock = false, hasOutputBlock = false;
};

}  // namespace

void checkTokens(std::span<const Token> tokens, const Dialect& dialect) { Checker(tokens, dialect).run(); }

}  // namespace lanegl::glsl::desktop
