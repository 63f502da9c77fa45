#pragma once

#include <fmt/core.h>

#include <cstdio>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace lanegl::cli {

// A failure that the user can act on. The command prints it after "lanegl: " and exits with status 1.
struct Error : std::runtime_error {
    template <class... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

// Returns work(), and puts "subject: " before the message of whatever it throws.
template <class Work>
auto concerning(std::string_view subject, Work&& work) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        throw Error("{}: out of memory", subject);
    } catch (const std::exception& error) {
        throw Error("{}: {}", subject, error.what());
    }
}

// Text from a file, safe to show on a terminal: control characters are escaped.
inline std::string printable(std::string_view text) {
    std::string result;
    for (const unsigned char letter : text)
        result += letter < ' ' || letter == 0x7F ? fmt::format("\\x{:02x}", letter) : std::string(1, char(letter));
    return result;
}

inline void report(std::string_view message) noexcept {
    std::fprintf(stderr, "lanegl: %.*s\n", int(message.size()), message.data());
}

}  // namespace lanegl::cli
