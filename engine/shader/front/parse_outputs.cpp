// glslang refuses every variable index into a fragment output. GLSL ES forbids one only into an array declared `out`.
#include "shader/front/parser.hpp"

namespace lanegl::glsl {

// `bracket` is where the index opens in the translation. A swizzle can be assigned to, and is no output to glslang.
void Parser::allowIndexIntoOutput(const Expression& array, size_t bracket) {
    if (language.stage != Stage::Fragment) return;
    fragDataNeedsCopy |= array.builtIn == "gl_FragData";

    const Variable* variable = array.root ? array.root->variable : nullptr;
    const bool isVector = variable && variable->storage == Storage::Output && array.type.basic && !array.type.isArray();
    if (!isVector && array.builtIn != "gl_FragColor") return;
    output[bracket].text =
        translation.keep(concat(".", std::string("xyzw", isVector ? array.type.basic->rows : 4), "["));
}

// The shader works on a global array, which a new main copies out.
void Parser::writeFragDataThroughCopy() {
    bool isInInvariant = false;
    for (Token& token : output) {
        isInInvariant = token.is("invariant") || (isInInvariant && !token.is(";"));
        if (token.is("gl_FragData") && !isInInvariant) token.text = "fragData";
        if (token.is("main")) token.text = "givenMain";
    }
    const int length = language.fragDataLength();
    std::string ending = "void main() { givenMain(); ";
    for (int i = 0; i < length; ++i) ending += concat("gl_FragData[", i, "] = fragData[", i, "]; ");
    insert(translation.keep(ending + "}"));
    translation.rewrite(0, 1, translation.keep(concat("mediump vec4 fragData[", length, "]; void givenMain(); @")));
}

}  // namespace lanegl::glsl
