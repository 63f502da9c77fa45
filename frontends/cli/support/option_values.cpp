#include "cli/support/option_values.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "image/image.hpp"

namespace lanegl::cli {
namespace {

// Without the spaces around them.
std::vector<std::string_view> itemsOf(std::string_view list) {
    std::vector<std::string_view> items;
    for (const auto range : std::views::split(list, ',')) {
        std::string_view& item = items.emplace_back(range.begin(), range.end());
        item.remove_prefix(std::min(item.find_first_not_of(' '), item.size()));
        item = item.substr(0, item.find_last_not_of(' ') + 1);
    }
    return items;
}

template <class Enum>
std::optional<Enum> named(std::string_view name, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(Enum(found - names.begin()));
}

}  // namespace

std::optional<Size> parseSize(std::string_view text) {
    const size_t cross = text.find_first_of("xX");
    const int width = parseNumber<int>(text.substr(0, cross)).value_or(0);
    const int height = cross == std::string_view::npos ? width : parseNumber<int>(text.substr(cross + 1)).value_or(0);
    if (std::min(width, height) < 1 || std::max(width, height) > image::maxSide) return std::nullopt;
    return Size{width, height};
}

std::optional<UpAxis> parseAxis(std::string_view text) {
    if (text.size() == 2 && text[0] == '+') text.remove_prefix(1);
    return named<UpAxis>(inLowerCase(std::string(text)), axisNames);
}

std::optional<Vector3> parsePoint(std::string_view text) {
    const std::vector<std::string_view> items = itemsOf(text);
    Vector3 point{};
    if (items.size() != point.size()) return std::nullopt;
    for (size_t i = 0; i < point.size(); ++i) {
        const std::optional<double> number = parseSigned<double>(items[i]);
        if (!number || !std::isfinite(*number)) return std::nullopt;
        point[i] = *number;
    }
    return point;
}

std::optional<Passes> parsePasses(std::string_view text) {
    Passes passes;
    for (const std::string_view name : itemsOf(text)) {
        const std::optional<Pass> pass = named<Pass>(name, passNames);
        if (!pass) return std::nullopt;
        passes.add(*pass);
    }
    return passes.isEmpty() ? std::nullopt : std::optional(passes);
}

std::optional<size_t> parseBytes(const std::string& text) {
    static const std::map<std::string, double> units{{"m", 0x1p20}, {"mb", 0x1p20}, {"mib", 0x1p20},
                                                     {"g", 0x1p30}, {"gb", 0x1p30}, {"gib", 0x1p30}};
    const size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
    const auto unit = units.find(inLowerCase(text.substr(digits)));
    if (unit == units.end()) return std::nullopt;
    const double bytes = parseNumber<double>(text.substr(0, digits)).value_or(0) * unit->second;
    return bytes >= 0x1p25 && bytes <= 0x1p50 ? std::optional(size_t(bytes)) : std::nullopt;
}

}  // namespace lanegl::cli
