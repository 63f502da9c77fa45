#pragma once

#include <string_view>

#include "shader/compiler.hpp"
#include "shader/front/language.hpp"

namespace lanegl::test {

// The length chooses the dialect, so that the input is plain GLSL.
inline ShaderRules rulesFor(std::string_view input) {
    ShaderRules rules{.isWebGl = input.size() % 2 == 0, .newestVersion = input.size() % 8 < 6 ? 300 : 100};
    for (const glsl::ExtensionFacts& facts : glsl::extensionFacts) rules.extensions.emplace_back(facts.name);
    return rules;
}

}  // namespace lanegl::test
