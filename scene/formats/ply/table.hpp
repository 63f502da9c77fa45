// Turns the records of a PLY element, as text or binary, into columns of numbers.
#pragma once

#include "formats/ply/header.hpp"
#include "model/array.hpp"

namespace lanegl::scene::ply {

// Some vertices, faces or the like, by the place of each property in their element.
struct Table {
    Table(const Element& element, size_t records);

    size_t first = 0;  // of the element's records
    size_t records;
    std::vector<Array<double>> values;  // one for each record: for a list, its length
    std::vector<Array<double>> items;   // of a list, record after record
    size_t surplusLine = 0;             // the first that has more numbers than are declared, if any
};

// Both move past the records. A text is left on the line of the last.
Table readTextTable(TextReader& text, const Element& element, size_t records);
Table readBinaryTable(std::string_view& data, Encoding encoding, const Element& element, size_t records);

// The same, but these pass over as many whole records as there are, up to `most`, and return how many.
size_t skipTextRecords(TextReader& text, size_t most);
size_t skipBinaryRecords(std::string_view& data, Encoding encoding, const Element& element, size_t most);

}  // namespace lanegl::scene::ply
