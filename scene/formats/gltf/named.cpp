#include "formats/gltf/named.hpp"

#include <algorithm>

#include "formats/strings.hpp"
#include "formats/text.hpp"

namespace lanegl::scene::gltf {
namespace {

std::vector<std::string_view> namesOf(std::span<const Json> objects) {
    std::vector<std::string_view> names(objects.size());
    std::ranges::transform(objects, names.begin(), [](const Json& object) { return object["name"].text(""); });
    return names;
}

}  // namespace

std::optional<size_t> findNamed(std::span<const std::string_view> names, std::string_view wanted) {
    if (const auto found = std::ranges::find(names, wanted); found != names.end()) return found - names.begin();
    const std::optional<size_t> number = parseNumber<size_t>(wanted);
    return number && *number < names.size() ? number : std::nullopt;
}

size_t chooseNamed(std::span<const std::string_view> names, std::string_view wanted, std::string_view kind) {
    if (const std::optional<size_t> index = findNamed(names, wanted)) return *index;
    constexpr size_t most = 30;
    std::string list;
    for (size_t index = 0; index < std::min(names.size(), most); ++index)
        list += fmt::format("{}{} {}", index == 0 ? "" : ", ", index, inQuotes(names[index]));
    throw Error("there is no {} {}, only {}{}", kind, inQuotes(wanted), list, names.size() > most ? ", ..." : "");
}

std::optional<size_t> findNamed(std::span<const Json> objects, std::string_view wanted) {
    return findNamed(namesOf(objects), wanted);
}

size_t chooseNamed(std::span<const Json> objects, std::string_view wanted, std::string_view kind) {
    return chooseNamed(namesOf(objects), wanted, kind);
}

}  // namespace lanegl::scene::gltf
