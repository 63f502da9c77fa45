// Finds an element's properties by their names.
#pragma once

#include <array>
#include <glm/vec3.hpp>

#include "formats/ply/table.hpp"
#include "formats/strings.hpp"

namespace lanegl::scene::ply {

template <size_t Size>
using Names = std::array<std::string_view, Size>;

inline constexpr Names<3> positionNames[] = {{"x", "y", "z"}};
inline constexpr Names<3> splatColorNames[] = {{"f_dc_0", "f_dc_1", "f_dc_2"}};

inline constexpr auto asPoint = [](double x, double y, double z) { return glm::dvec3(x, y, z); };

enum class Shape { Single, List };

inline std::optional<size_t> findProperty(const Element& element, std::string_view name, Shape shape = Shape::Single) {
    for (size_t place = 0; place < element.properties.size(); ++place) {
        const Property& property = element.properties[place];
        if (equalIgnoringCase(property.name, name) && (shape == Shape::List) == bool(property.lengthType)) return place;
    }
    return std::nullopt;
}

// Some properties of an element that belong together, if it has them all.
template <size_t Size>
class Columns {
public:
    template <size_t Rows>
    Columns(const Element& element, const Names<Size> (&rows)[Rows], Shape shape = Shape::Single) {
        const size_t absent = element.properties.size();
        for (const Names<Size>& names : rows) {
            std::ranges::transform(names, places.begin(), [&](std::string_view name) {
                return findProperty(element, name, shape).value_or(absent);
            });
            if (std::ranges::count(places, absent) != 0) continue;
            type = element.properties[places[0]].type;
            return;
        }
    }

    explicit operator bool() const { return type != nullptr; }
    std::span<const double> values(const Table& table, size_t i = 0) const { return table.values[places[i]]; }
    std::span<const double> items(const Table& table) const { return table.items[places[0]]; }
    float leastWhite() const { return type->leastWhite; }

    // Returns convert(x, y, ...) for each record, or nothing if the element lacks these properties.
    template <class Convert>
    auto map(const Table& table, Convert convert) const {
        return [&]<size_t... I>(std::index_sequence<I...>) {
            Array<decltype(convert(double(I)...))> result(*this ? table.records : 0);
            if (!*this) return result;
            const std::array columns{values(table, I).data()...};
            for (size_t record = 0; record < result.size(); ++record) result[record] = convert(columns[I][record]...);
            return result;
        }(std::make_index_sequence<Size>());
    }

private:
    std::array<size_t, Size> places{};
    const PropertyType* type = nullptr;
};

}  // namespace lanegl::scene::ply
