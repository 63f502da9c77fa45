// The values of options, from their text. Each gives nothing for text that is not such a value.
#pragma once

#include <lanegl/scene/options.hpp>

#include "cli/support/scene_names.hpp"
#include "formats/strings.hpp"

namespace lanegl::cli {

// Indexed by UpAxis.
inline constexpr std::string_view axisNames[] = {"x", "y", "z", "-x", "-y", "-z"};

// Unlike CLI11's own, it reads 010 as ten.
template <class Number>
std::optional<Number> parseSigned(std::string_view text) {
    return parseNumber<Number>(text.substr(text.starts_with('+') && !text.starts_with("+-")));
}

// "WIDTHxHEIGHT", or one number for a square.
std::optional<Size> parseSize(std::string_view text);
std::optional<UpAxis> parseAxis(std::string_view text);
// "X,Y,Z".
std::optional<Vector3> parsePoint(std::string_view text);
std::optional<Passes> parsePasses(std::string_view text);
// The unit is required, since a bare number means bytes to some programs and megabytes to others.
std::optional<size_t> parseBytes(const std::string& text);

}  // namespace lanegl::cli
