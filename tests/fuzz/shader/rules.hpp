#pragma once

#include <string_view>

#include "features/extension_table.hpp"
#include "shader/desktop/front_end.hpp"
#include "shader/shader_rules.hpp"

namespace lanegl::test {

// The length or a first comment chooses the dialect, so that the input is plain GLSL.
inline ShaderRules rulesFor(std::string_view input) {
    ShaderRules rules{.isRestricted = input.size() % 2 == 0, .newestVersion = input.size() % 8 < 6 ? 300 : 100};
    for (const Extension& extension : table::extensions) rules.extensions.add(extension.feature);
    if (input.starts_with("//desktop")) return {.isRestricted = false, .desktop = &desktopFrontEnd};
    return rules;
}

}  // namespace lanegl::test
