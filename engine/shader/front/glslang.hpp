// The only door to glslang.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shader/front/language.hpp"

namespace lanegl::glsl {

struct GlslangResult {
    enum class Outcome { Translated, BadSource, BadLink };

    Outcome outcome;
    std::string log;
    std::vector<uint32_t> spirv;
};

// What must come before a shader's translated tokens.
std::string glslangPreamble(const Language& language);

GlslangResult runGlslang(const std::string& text, const Language& language);

}  // namespace lanegl::glsl
