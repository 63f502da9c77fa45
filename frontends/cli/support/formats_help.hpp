#pragma once

#include <fmt/format.h>

#include "cli/support/scene_names.hpp"
#include "formats/readers.hpp"

namespace lanegl::cli {

// The part of a --help that lists the formats of models.
inline std::string formatsHelp() {
    std::string text = "Formats of models:";
    for (const Format& format : readableFormats()) text += fmt::format("\n  {:28}{}", format.name, format.suffixes);
    return text;
}

}  // namespace lanegl::cli
