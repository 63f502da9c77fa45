#include "shader/preprocess/lexer.hpp"

#include <algorithm>

namespace lanegl::glsl {
namespace {

// <cctype> would depend on the host's locale.
bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool isWordPart(char c) { return isLetter(c) || isDigit(c); }
bool isAnyOf(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

size_t newlineLength(std::string_view text) {
    if (text.starts_with("\r\n")) return 2;
    return text.starts_with('\n') || text.starts_with('\r') ? 1 : 0;
}

// 0 if the text starts with none. `text` ends in a null.
size_t punctuatorLength(const char* text) {
    if (!isAnyOf(text[0], "()[]{}.,;:?~#+-*/%<>&|^!=")) return 0;
    if (text[1] == text[0] && isAnyOf(text[0], "<>")) return text[2] == '=' ? 3 : 2;
    if (text[1] == text[0] && isAnyOf(text[0], "+-&|^#")) return 2;
    return text[1] == '=' && isAnyOf(text[0], "+-*/%<>&|^!=") ? 2 : 1;
}

// Wraps, since #line can ask for any number.
void countLine(Position& position) { position.line = int(unsigned(position.line) + 1); }

}  // namespace

Lexer::Lexer(std::string_view source) {
    text.reserve(source.size());
    for (size_t i = 0; i < source.size();) {
        const bool isEscaped = source[i] == '\\';
        const size_t newline = newlineLength(source.substr(i + isEscaped));
        if (!newline) {
            text += source[i++];
            continue;
        }
        isEscaped ? continuations.push_back(text.size()) : text.push_back('\n');
        i += isEscaped + newline;
    }
    std::ranges::reverse(continuations);
}

void Lexer::advanceTo(size_t end) {
    for (; at < end; ++at) {
        if (text[at] == '\n') countLine(position);
    }
    for (; !continuations.empty() && continuations.back() < at; continuations.pop_back()) countLine(position);
}

bool Lexer::skipSpace() {
    const size_t start = at;
    while (true) {
        const std::string_view rest = std::string_view(text).substr(at);
        if (isAnyOf(text[at], " \t\v\f")) {
            advanceTo(at + 1);
        } else if (rest.starts_with("//")) {
            advanceTo(at + std::min(rest.find('\n'), rest.size()));
        } else if (rest.starts_with("/*")) {
            const size_t end = rest.find("*/", 2);
            if (end == std::string_view::npos) refuse(position, ": '/*' : the comment never ends");
            advanceTo(at + end + 2);
        } else {
            return at != start;
        }
    }
}

size_t Lexer::numberLength() const {
    const char* start = &text[at];
    const bool isHex = start[0] == '0' && isAnyOf(start[1], "xX");
    const char* end = start + 1;
    while (isWordPart(*end) || *end == '.' || (!isHex && isAnyOf(*end, "+-") && isAnyOf(end[-1], "eE"))) ++end;
    return end - start;
}

Token Lexer::next() {
    using enum Token::Kind;
    Token token{.followsSpace = skipSpace()};
    if (at == text.size()) return {.position = position};

    const char* start = &text[at];
    size_t length = 1;
    if (*start == '\n') {
        token.position = position;
        token.kind = Newline;
        advanceTo(at + 1);
        return token;
    }
    if (isLetter(*start)) {
        token.kind = Identifier;
        while (isWordPart(start[length])) ++length;
    } else if (isDigit(*start) || (*start == '.' && isDigit(start[1]))) {
        token.kind = Number;
        length = numberLength();
    } else {
        const size_t punctuator = punctuatorLength(start);
        token.kind = punctuator ? Punctuator : Invalid;
        length = std::max<size_t>(punctuator, 1);
    }
    token.text = {start, length};
    advanceTo(at + length);
    token.position = position;
    return token;
}

}  // namespace lanegl::glsl
