#include "cli/render/background.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

namespace lanegl::cli {
namespace {

struct NamedColor {
    std::string_view name;
    Color color;
};
constexpr NamedColor namedColors[] = {
    {"transparent", {0, 0, 0, 0}}, {"white", {255, 255, 255, 255}}, {"black", {0, 0, 0, 255}}};

Color over(Color drawn, Color background) {
    // Both are in 255ths of 255ths.
    const int behind = (255 - drawn[3]) * background[3];
    const int alpha = 255 * drawn[3] + behind;
    Color result{0, 0, 0, uint8_t((alpha + 127) / 255)};
    for (int c = 0; c < 3; ++c)
        result[c] = uint8_t(std::min((255 * 255 * drawn[c] + behind * background[c] + alpha / 2) / alpha, 255));
    return result;
}

}  // namespace

std::optional<Color> parseColor(std::string_view text) {
    for (const auto& [name, color] : namedColors)
        if (text == name) return color;
    if (text.starts_with('#')) text.remove_prefix(1);
    const size_t digits = text.size() > 4 ? 2 : 1;
    const size_t channels = text.size() / digits;
    if (text.size() % digits != 0 || channels < 3 || channels > 4) return std::nullopt;
    Color color{0, 0, 0, 255};
    for (size_t c = 0; c < channels; ++c) {
        const char* first = &text[c * digits];
        if (std::from_chars(first, first + digits, color[c], 16).ptr != first + digits) return std::nullopt;
        if (digits == 1) color[c] *= 0x11;
    }
    return color;
}

image::Bitmap overBackground(const image::Bitmap& drawn, Color background) {
    const int height = drawn.size().height;
    image::Bitmap picture(drawn.size());
    for (int y = 0; y < height; ++y) {
        const std::span<const uint8_t> in = drawn.row(height - 1 - y);
        const std::span<uint8_t> out = picture.row(y);
        for (size_t i = 0; i < in.size(); i += sizeof(Color)) {
            // All but the pixels on an edge are copied as one word.
            const uint8_t alpha = in[i + 3];
            std::memcpy(&out[i], alpha == 0 ? background.data() : &in[i], sizeof(Color));
            if (alpha != 0 && alpha != 255)
                std::ranges::copy(over({in[i], in[i + 1], in[i + 2], alpha}, background), &out[i]);
        }
    }
    return picture;
}

}  // namespace lanegl::cli
