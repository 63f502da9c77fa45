// Options whose values are parsed here, so that every refusal says what was expected.
#pragma once

#include "cli/subcommands.hpp"
#include "cli/support/option_values.hpp"
#include "model/error.hpp"

namespace lanegl::cli {

// Adds an option whose text `parse` turns into the value, or into nothing if it is not `expected`.
template <class Value, class Parse>
CLI::Option* addParsed(CLI::App& command, const std::string& name, Value& value, const std::string& meaning,
                       Parse parse, const std::string& expected) {
    const auto store = [=, &value](const std::string& text) {
        const auto parsed = parse(text);
        if (!parsed) throw CLI::ValidationError(name, fmt::format("\"{}\" is not {}", printable(text), expected));
        value = *parsed;  // NOLINT(bugprone-optional-value-conversion): only some values are optional
    };
    return command.add_option_function<std::string>(name, store, meaning);
}

// Unlike CLI11's own, it lets no NaN through.
template <class Value, class Number>
CLI::Option* addNumber(CLI::App& command, const std::string& name, Value& value, const std::string& meaning, Number low,
                       Number high) {
    const auto parse = [=](std::string_view text) {
        const std::optional<Number> number = parseSigned<Number>(text);
        return number >= low && number <= high ? number : std::nullopt;
    };
    const char* kind = std::is_integral_v<Number> ? "whole number" : "number";
    return addParsed(command, name, value, meaning, parse, fmt::format("a {} from {} to {}", kind, low, high))
        ->type_name("N");
}

// Adds --NAME and --no-NAME, of which the last counts. With neither the value stays empty, which CLI11's own would not.
inline void addSwitch(CLI::App& command, const std::string& name, std::optional<bool>& value,
                      const std::string& meaning) {
    const auto store = [&value](int64_t vote) { value = vote > 0; };
    command.add_flag_function(fmt::format("--{0},!--no-{0}", name), store, meaning)->take_last();
}

}  // namespace lanegl::cli
