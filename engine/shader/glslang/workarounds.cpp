#include "shader/glslang/workarounds.hpp"

namespace lanegl::glsl::workaround {

void readArgumentNow(Translation& translation, size_t start, size_t end) {
    translation.rewrite(start, end, "(true ? @ : @)");
}

void keepEffectsOfArray(Translation& translation, size_t start) {
    translation.rewrite(start, translation.tokens.size(), "(@, @");
}

void trimComparison(Translation& translation, size_t start) {
    translation.rewrite(start, translation.tokens.size(), "!!(@)");
}

void compareLabels(Translation& translation, std::span<const std::pair<size_t, size_t>> values) {
    for (size_t i = 1; i < values.size(); ++i) {
        translation.appendCopy(values[i - 1].first, values[i - 1].second, "(@) ==");
        translation.appendCopy(values[i].first, values[i].second, "(@);");
    }
}

void boundArraySize(Translation& translation, size_t start, int most) {
    translation.rewrite(start, translation.tokens.size(),
                        translation.keep(concat("int(@) <= ", most, " ? (@) : (@) - (@)")));
}

void indexThroughSwizzle(Translation& translation, size_t bracket, int components) {
    translation.tokens[bracket].text = translation.keep(concat(".", std::string("xyzw", components), "["));
}

void writeFragDataThroughCopy(Translation& translation, int length) {
    std::vector<Token>& tokens = translation.tokens;
    bool isInInvariant = false;
    for (Token& token : tokens) {
        isInInvariant = token.is("invariant") || (isInInvariant && !token.is(";"));
        if (token.is("gl_FragData") && !isInInvariant) token.text = "fragData";
        if (token.is("main")) token.text = "givenMain";
    }
    std::string ending = "void main() { givenMain(); ";
    for (int i = 0; i < length; ++i) ending += concat("gl_FragData[", i, "] = fragData[", i, "]; ");
    tokens.push_back({.text = translation.keep(ending + "}"), .position = tokens.back().position});
    translation.rewrite(0, 1, translation.keep(concat("mediump vec4 fragData[", length, "]; void givenMain(); @")));
}

}  // namespace lanegl::glsl::workaround
