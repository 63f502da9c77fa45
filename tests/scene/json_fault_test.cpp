#include "formats/json_fault.hpp"

#include <fmt/format.h>

#include <random>

#include "formats/json.hpp"
#include "support/catch.hpp"

namespace lanegl::scene::test {
namespace {

TEST_CASE("a text that is not JSON is refused with its line and the cause", "[json]") {
    const auto [text, line, cause] = GENERATE(table<std::string, int, std::string>({
        {"", 1, "expected a value, but the text ends"},
        {"{\n\"a\": 1\n\"b\": 2}", 3, "expected ',' or '}', but found '\"b\"'"},
        {"{\r\n\"a\": [1,\r\n]}", 3, "expected a value, but found ']'"},
        {"{\r\"a\": 1,\r}", 3, "expected a name in double quotes, but found '}'"},
        {"\xEF\xBB\xBF{\n'a': 1}", 2, "expected a name in double quotes, but found ''a''"},
        {"{\"a\"\n= 1}", 2, "expected ':', but found '='"},
        {"[[],\n{},\n[1}\n]", 3, "expected ',' or ']', but found '}'"},
        {"[1,\n2\n\n\n", 2, "expected ',' or ']', but the text ends"},
        {"[]\n[]", 2, "expected the end of the text, but found '['"},
        {"[\n  // none\n]", 2, "comments are not allowed"},
        {"[\"]\\\"\",\n01]", 2, "expected a value, but found '01'"},
        {"[\n\"open,\n\"next\"]", 2, "a string has no closing quote"},
        {"[\n\"caf\xE9\"]", 2, "a string is not UTF-8"},
        {"[\n\"C:\\models\"]", 2, "'\"C:\\models\"' has a control character, or a backslash that starts no escape"},
        {"[\n\x1B[2J]", 2, "expected a value, but found '\\x1b'"},
        {std::string(5000, '['), 1, "the brackets are nested too deeply"},
    }));
    CHECK_THROWS_WITH(Json::parse(text), fmt::format("line {}: not valid JSON: {}", line, cause));
}

TEST_CASE("a fault is found in just those texts that the parser refuses", "[json]") {
    constexpr std::string_view letters = "{}[],:\"\\ \n0-.eu\x01\xC3";
    std::mt19937 random(19);
    for (int round = 0; round < 5000; ++round) {
        std::string text = R"({"a": [1, -2.5e3, true, null, [], {}], "b\n": {"c": "\u00e9"}})";
        for (size_t edits = random() % 3; edits > 0; --edits) {
            const size_t place = random() % text.size(), removed = random() % 2, added = random() % 2;
            text.replace(place, removed, added, letters[random() % letters.size()]);
        }
        CAPTURE(text);
        if (findJsonFault(text))
            REQUIRE_THROWS(Json::parse(text));
        else
            REQUIRE_NOTHROW(Json::parse(text));
    }
}

}  // namespace
}  // namespace lanegl::scene::test
