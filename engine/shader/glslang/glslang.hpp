// GLSL ES's door to glslang.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "shader/common/language.hpp"

namespace glslang {
class TIntermediate;
}

namespace lanegl::glsl {

struct GlslangResult {
    enum class Outcome { Translated, BadSource, BadLink };

    Outcome outcome;
    std::string log;
    std::vector<uint32_t> spirv;
};

// Stands for `shared` and `packed`, to which glslang gives no offsets. The preamble defines it.
inline constexpr std::string_view sharedLayoutSpelling = "sharedLayout";

// Before the name of a built-in, it names an ordinary variable that takes its place.
inline constexpr std::string_view standInPrefix = "standIn_";

// What must come before a shader's translated tokens. With `tightensBlocks`, shared and packed blocks are std430.
// glslang allows that only in GLSL ES 3.10, so the shader must first have passed without it.
std::string glslangPreamble(const Language& language, bool tightensBlocks);

GlslangResult runGlslang(const std::string& text, const Language& language);

// The first and last steps of that, which desktop GLSL shares.
void startGlslang();
std::vector<uint32_t> writeSpirv(const glslang::TIntermediate& tree);

}  // namespace lanegl::glsl
