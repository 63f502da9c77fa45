#include "formats/ply/header.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "formats/strings.hpp"

namespace lanegl::scene::ply {
namespace {

template <class T, bool isBigEndian>
void loadInOrder(StridedValues values, double* out) {
    for (size_t record = 0; record < values.records; ++record) {
        const char* place = values.first + record * values.stride;
        for (size_t i = 0; i < values.length; ++i, place += sizeof(T)) {
            uint64_t bits = 0;
            std::memcpy(&bits, place, sizeof(T));
            if (isBigEndian) bits = __builtin_bswap64(bits) >> (64 - 8 * sizeof(T));
            T value;
            std::memcpy(&value, &bits, sizeof(T));
            *out++ = double(value);
        }
    }
}

template <class T>
void load(const StridedValues& values, bool isBigEndian, double* out) {
    isBigEndian ? loadInOrder<T, true>(values, out) : loadInOrder<T, false>(values, out);
}

template <class T>
constexpr PropertyType typeOf(std::string_view name, std::string_view otherName, float leastWhite) {
    return {name, otherName, sizeof(T), leastWhite, load<T>};
}

constexpr PropertyType types[] = {
    typeOf<int8_t>("char", "int8", 127),    typeOf<uint8_t>("uchar", "uint8", 255),
    typeOf<int16_t>("short", "int16", 255), typeOf<uint16_t>("ushort", "uint16", 255),
    typeOf<int32_t>("int", "int32", 255),   typeOf<uint32_t>("uint", "uint32", 255),
    typeOf<int64_t>("int64", "int64", 255), typeOf<uint64_t>("uint64", "uint64", 255),
    typeOf<float>("float", "float32", 1),   typeOf<double>("double", "float64", 1),
};

const PropertyType* typeNamed(std::string_view name) {
    for (const PropertyType& type : types)
        if (equalIgnoringCase(name, type.name) || equalIgnoringCase(name, type.otherName)) return &type;
    throw Error("{} is not a type of PLY", inQuotes(name));
}

Encoding encodingNamed(std::string_view name) {
    if (equalIgnoringCase(name, "ascii")) return Encoding::Text;
    if (equalIgnoringCase(name, "binary_little_endian")) return Encoding::LittleEndian;
    if (equalIgnoringCase(name, "binary_big_endian")) return Encoding::BigEndian;
    throw Error("the format {} is not ascii, binary_little_endian or binary_big_endian", inQuotes(name));
}

Element readElement(TextReader& text) {
    const std::string_view name = text.word();
    const std::string_view count = text.word();
    if (const auto value = parseNumber<uint32_t>(count)) return {.name = name, .count = *value};
    throw Error("{} is not a count from 0 to {}", inQuotes(count), UINT32_MAX);
}

Property readProperty(TextReader& text) {
    Property property;
    std::string_view type = text.word();
    if (equalIgnoringCase(type, "list")) {
        property.lengthType = typeNamed(text.word());
        type = text.word();
    }
    property.type = typeNamed(type);
    property.name = text.word();
    return property;
}

// Nothing if the text ends first, but is only the start of the file.
std::optional<Header> readLines(TextReader& text, bool isWholeFile) {
    if (!text.findWord() && !isWholeFile) return std::nullopt;
    if (!equalIgnoringCase(text.word(), "ply")) throw Error("a PLY file must start with \"ply\"");
    Header header;
    // Some exporters write comments with no keyword, so a line that means nothing is passed over.
    for (text.nextLine(); text.findWord(); text.nextLine()) {
        const std::string_view word = text.word();
        const auto is = [&](std::string_view keyword) { return equalIgnoringCase(word, keyword); };
        if (is("end_header")) return header;
        if (is("format")) header.encoding = encodingNamed(text.word());
        if (is("element")) header.elements.push_back(readElement(text));
        if (is("comment") && equalIgnoringCase(TextReader(text).word(), "TextureFile")) {
            text.word();
            header.textures.push_back(text.rest());
        }
        if (!is("property")) continue;
        if (header.elements.empty()) throw Error("a property comes before any element");
        header.elements.back().properties.push_back(readProperty(text));
    }
    if (isWholeFile) throw Error("there is no end_header");
    return std::nullopt;
}

void checkCounts(const Header& header, size_t bytes) {
    const bool isText = header.encoding == Encoding::Text;
    if (isText) ++bytes;  // each value is a digit and a blank at least, except for the last
    for (const Element& element : header.elements) {
        size_t least = 0;
        for (const Property& property : element.properties) least += isText ? 2 : property.firstType().bytes;
        if (least != 0 && element.count > bytes / least)
            throw Error("the file is cut short: it declares {} of element {}, but has room for {} at most",
                        element.count, inQuotes(element.name), bytes / least);
        bytes -= element.count * least;
    }
}

}  // namespace

const Element* Header::find(std::string_view name) const {
    for (const Element& element : elements)
        if (equalIgnoringCase(element.name, name)) return &element;
    return nullptr;
}

Header readHeader(BlockReader& blocks) {
    for (blocks.skipByteOrderMark();; blocks.widen()) {
        const std::string_view lines = blocks.peekLines();
        TextReader text(lines, 1);
        std::optional<Header> header =
            text.namingLines([&] { return readLines(text, lines.size() == blocks.bytesLeft()); });
        if (!header) continue;
        text.nextLine();
        header->text = blocks.take(lines.size() - text.remainder().size());
        header->firstDataLine = text.lineNumber();
        checkCounts(*header, blocks.bytesLeft());
        return *std::move(header);
    }
}

}  // namespace lanegl::scene::ply
