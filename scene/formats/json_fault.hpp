#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lanegl::scene {

struct JsonFault {
    size_t line = 0;  // from 1
    std::string cause;
};

// The first place at which a text stops being JSON. The parser does not tell, so this reads the text again.
std::optional<JsonFault> findJsonFault(std::string_view text);

}  // namespace lanegl::scene
