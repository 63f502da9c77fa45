#include "cli/ply/records.hpp"

#include <algorithm>
#include <cmath>

namespace lanegl::cli::ply {

bool Records::hasMore() {
    if (encoding == Encoding::Text) return text.findWord();
    return std::ranges::any_of(binary, [](unsigned char byte) { return byte > ' '; });
}

void Records::read(const Element& element, Record& record) {
    if (encoding == Encoding::Text) text.findWord();
    for (size_t i = 0; i < element.properties.size(); ++i) {
        const Property& property = element.properties[i];
        const double value = record.values[i] = next(property.lengthType ? *property.lengthType : *property.type);
        if (!property.lengthType) continue;
        if (!(value >= 0) || value != std::floor(value)) throw Error("a list cannot have {} items", value);
        std::vector<double>& list = record.lists[i];
        list.clear();
        while (double(list.size()) < value) list.push_back(next(*property.type));
    }
    if (encoding == Encoding::Text && !text.atEndOfLine()) throw Error("the line has more numbers than are declared");
}

double Records::next(const Type& type) {
    if (encoding == Encoding::Text) return text.number();
    if (binary.size() < type.bytes) throw Error("the file is cut short");
    const double value = type.load(binary, encoding == Encoding::BigEndian);
    binary.remove_prefix(type.bytes);
    return value;
}

}  // namespace lanegl::cli::ply
