// The versions of desktop OpenGL that a context may report. `lanegl exec` checks its option by this too.
#pragma once

#include <compare>
#include <optional>
#include <string_view>

namespace lanegl::egl {

struct Version {
    int major, minor;

    auto operator<=>(const Version&) const = default;

    constexpr bool isOfDesktopOpenGl() const {
        constexpr int lastMinors[] = {5, 1, 3, 6};
        return major >= 1 && major <= 4 && minor >= 0 && minor <= lastMinors[major - 1];
    }
};

inline constexpr Version implementedVersion = {3, 3};
inline constexpr const char* desktopVersions = "3.3, or one of 4.0 to 4.6";

constexpr std::optional<Version> parseDesktopVersion(std::string_view text) {
    if (text.size() != 3 || text[1] != '.') return {};
    const Version version = {text[0] - '0', text[2] - '0'};
    return version.isOfDesktopOpenGl() && version >= implementedVersion ? std::optional(version) : std::nullopt;
}

}  // namespace lanegl::egl
