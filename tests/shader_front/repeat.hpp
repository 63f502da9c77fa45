#pragma once

#include <string>

namespace lanegl::test {

// Repeats a pattern, with each $ as the number of the repetition and each ` as the number after it.
inline std::string repeat(int count, const std::string& pattern) {
    std::string text;
    for (int i = 0; i < count; ++i) {
        for (const char c : pattern) text += c == '$' || c == '`' ? std::to_string(i + (c == '`')) : std::string(1, c);
    }
    return text;
}

}  // namespace lanegl::test
