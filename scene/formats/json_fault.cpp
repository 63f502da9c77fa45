#include "formats/json_fault.hpp"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>

#include "model/error.hpp"

namespace lanegl::scene {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view punctuation = "{}[],:";

// Follows the brackets, commas and colons of RFC 8259, and leaves the strings, numbers and words to the parser.
class Checker {
public:
    explicit Checker(std::string_view text) : text(text) { advance(); }

    // Returns the cause, with `token` at its place, or nothing for JSON.
    std::optional<std::string> run() {
        for (;;) {
            if (open.ends_with('}')) {
                if (!token.starts_with('"')) return expected("a name in double quotes");
                if (!skipScalar()) return scalarFault();
                if (!skip(':')) return expected("':'");
            }
            if (token == "{" || token == "[") {
                if (open.size() >= simdjson::DEFAULT_MAX_DEPTH) return "the brackets are nested too deeply";
                open += token == "{" ? '}' : ']';
                advance();
                if (!token.starts_with(open.back())) continue;
            } else if (!skipScalar()) {
                return scalarFault();
            }
            while (!open.empty() && skip(open.back())) open.pop_back();
            if (open.empty()) return token.empty() ? std::nullopt : std::optional(expected("the end of the text"));
            if (!skip(',')) return expected(fmt::format("',' or '{}'", open.back()));
        }
    }

    // A text that is cut short is at fault on its last line that has anything.
    size_t line() const {
        const size_t place = token.empty() ? text.find_last_not_of(blanks) + 1 : end - token.size();
        return 1 + size_t(std::ranges::count(text.substr(0, place), text.find('\n') == text.npos ? '\r' : '\n'));
    }

private:
    // A string stops at the end of its line, where it has lost its quote.
    void advance() {
        const size_t start = std::min(text.find_first_not_of(blanks, end), text.size());
        end = start + 1;
        if (text.substr(start).starts_with('"')) {
            while (end < text.size() && text[end] != '"' && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
            end += end < text.size() && text[end] == '"';
        } else if (start < text.size() && punctuation.find(text[start]) == text.npos) {
            end = text.find_first_of(" \t\r\n{}[],:\"", end);
        }
        end = std::min(end, text.size());
        token = text.substr(start, end - start);
    }

    bool skip(char mark) {
        if (!token.starts_with(mark)) return false;
        advance();
        return true;
    }

    bool skipScalar() {
        // In an array, since the parser has other rules for a document that is one word.
        const std::string array = fmt::format("[{}]", token);
        if (token.empty() || parser.parse(array).error() != simdjson::SUCCESS) return false;
        advance();
        return true;
    }

    std::string scalarFault() const {
        if (!token.starts_with('"')) return expected("a value");
        if (!simdjson::validate_utf8(token.data(), token.size())) return "a string is not UTF-8";
        if (token.size() < 2 || !token.ends_with('"')) return "a string has no closing quote";
        return fmt::format("{} has a control character, or a backslash that starts no escape", shown());
    }

    std::string expected(std::string_view thing) const {
        if (token.empty()) return fmt::format("expected {}, but the text ends", thing);
        if (token.starts_with("//") || token.starts_with("/*")) return "comments are not allowed";
        return fmt::format("expected {}, but found {}", thing, shown());
    }

    std::string shown() const {
        constexpr size_t longest = 40;
        std::string_view start = token.substr(0, longest);
        while (!simdjson::validate_utf8(start.data(), start.size())) start.remove_suffix(1);
        return fmt::format("'{}{}'", printable(start), start.size() < token.size() ? "..." : "");
    }

    std::string_view text;
    std::string_view token;  // empty at the end of the text
    size_t end = 0;          // of the token
    std::string open;        // the brackets that are yet to come, the innermost last
    simdjson::dom::parser parser;
};

}  // namespace

std::optional<JsonFault> findJsonFault(std::string_view text) {
    Checker checker(text);
    std::optional<std::string> cause = checker.run();
    if (!cause) return std::nullopt;
    return JsonFault{checker.line(), *std::move(cause)};
}

}  // namespace lanegl::scene
