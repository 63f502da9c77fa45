// JSON as text, put together from the inside out.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <string_view>
#include <vector>

namespace lanegl::cli {

bool isUtf8(std::string_view text);

// In quotes, and safe as well in a JavaScript comment and on a terminal. Bytes that are not UTF-8 pass as they are.
std::string jsonString(std::string_view text);

// The items are JSON already, or numbers.
template <class Items>
std::string jsonArray(const Items& items, std::string_view separator = ", ") {
    return fmt::format("[{}]", fmt::join(items, separator));
}

std::string jsonStrings(const std::vector<std::string>& texts);

class JsonObject {
public:
    // The value is JSON already, or a finite number.
    template <class Value>
    JsonObject& add(std::string_view key, const Value& value) {
        members.push_back(fmt::format("\"{}\": {}", key, value));
        return *this;
    }
    JsonObject& addString(std::string_view key, std::string_view text) { return add(key, jsonString(text)); }

    std::string text(std::string_view separator = ", ") const;

private:
    std::vector<std::string> members;
};

// Escapes the percent sign, and each byte that is not ASCII.
std::string encodePercents(std::string_view text);

// A name may hold bytes that JSON cannot spell. Such a name has its percents encoded.
inline std::string asUtf8(std::string_view name) { return isUtf8(name) ? std::string(name) : encodePercents(name); }

}  // namespace lanegl::cli
