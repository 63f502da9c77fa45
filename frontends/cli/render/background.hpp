#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "image/image.hpp"

namespace lanegl::cli {

// sRGB, and an alpha that the colour is not multiplied by.
using Color = std::array<uint8_t, 4>;

// From a name (transparent, white, black) or from hexadecimal RGB, RGBA, RRGGBB or RRGGBBAA, with or without a "#".
std::optional<Color> parseColor(std::string_view text);

// Turns a drawing buffer, whose rows go upwards and whose colours are multiplied by alpha, into a picture.
image::Bitmap overBackground(const image::Bitmap& drawn, Color background);

}  // namespace lanegl::cli
