#pragma once

#include <vector>

#include "formats/blocks.hpp"

namespace lanegl::scene::ply {

enum class Encoding { Text, LittleEndian, BigEndian };

// Binary values of one type: `length` in a row in each of some records.
struct StridedValues {
    const char* first;
    size_t stride;
    size_t records;
    size_t length;
};

struct PropertyType {
    std::string_view name;
    std::string_view otherName;
    size_t bytes;
    float leastWhite;  // a colour of this type may run to this value, or further
    void (*load)(const StridedValues& values, bool isBigEndian, double* out);
};

struct Property {
    std::string_view name;
    const PropertyType* type = nullptr;
    const PropertyType* lengthType = nullptr;  // null unless it is a list

    const PropertyType& firstType() const { return lengthType ? *lengthType : *type; }
};

struct Element {
    std::string_view name;
    size_t count = 0;
    std::vector<Property> properties;
};

struct Header {
    Encoding encoding = Encoding::Text;
    std::vector<Element> elements;
    std::vector<std::string_view> textures;  // files
    SharedBytes text;                        // that the names point into
    size_t firstDataLine = 0;

    // The first of that name, or null.
    const Element* find(std::string_view name) const;
};

// Leaves `blocks` at the start of the data. Throws if the data is too short for the elements' counts.
Header readHeader(BlockReader& blocks);

}  // namespace lanegl::scene::ply
