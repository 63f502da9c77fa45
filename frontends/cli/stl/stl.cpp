#include "cli/stl/stl.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "cli/model/building.hpp"
#include "cli/model/text.hpp"
#include "cli/support/strings.hpp"

namespace lanegl::cli::stl {
namespace {

constexpr size_t titleBytes = 80;
constexpr size_t headerBytes = titleBytes + sizeof(uint32_t);
constexpr size_t facetBytes = 4 * sizeof(glm::vec3) + sizeof(uint16_t);  // a normal, three corners and a colour

struct Facets {
    Positions corners;
    std::vector<VertexColor> colors;  // of each corner, if there are any
    std::vector<std::string> warnings;
};

template <class T>
T valueAt(std::string_view file, size_t offset) {
    T value;
    std::memcpy(&value, file.data() + offset, sizeof value);
    return value;
}

size_t declaredFacets(std::string_view file) { return valueAt<uint32_t>(file, titleBytes); }

// A binary file may start with "solid" too. It has the size that it declares, or else at least a zero in its count.
bool isBinary(std::string_view file) {
    if (file.size() < headerBytes || isUtf16(file)) return false;
    return file.size() == headerBytes + declaredFacets(file) * facetBytes ||
           file.substr(0, headerBytes + facetBytes).find('\0') != std::string_view::npos;
}

// Materialise's convention: the title gives the solid's colour, and a facet whose top bit is clear has its own.
std::vector<VertexColor> readColors(std::string_view file, size_t count) {
    constexpr std::string_view key = "COLOR=";
    const size_t place = file.substr(0, titleBytes - sizeof(glm::u8vec4)).find(key);
    if (place == std::string_view::npos) return {};
    const VertexColor solid = vertexColor(glm::vec3(valueAt<glm::u8vec4>(file, place + key.size())) / 255.0f);
    std::vector<VertexColor> colors;
    colors.reserve(3 * count);
    bool hasAny = false;
    for (size_t facet = 1; facet <= count; ++facet) {
        const auto bits = valueAt<uint16_t>(file, headerBytes + facet * facetBytes - sizeof(uint16_t));
        const glm::vec3 own(bits & 31, bits >> 5 & 31, bits >> 10 & 31);
        colors.insert(colors.end(), 3, bits >> 15 ? solid : vertexColor(own / 31.0f));
        hasAny |= bits != 0;
    }
    if (!hasAny) colors.assign(colors.size(), solid);  // a writer that never set the facets did not mean black
    return colors;
}

Facets readBinary(std::string_view file) {
    const size_t room = (file.size() - headerBytes) / facetBytes;
    size_t count = declaredFacets(file);
    if (count > room) throw Error("the file is cut short: it declares {} triangles, but has room for {}", count, room);
    if (count == 0) count = room;  // a writer that streams cannot go back to fill it in

    Facets facets{.colors = readColors(file, count)};
    if (count < room)
        facets.warnings.push_back(fmt::format("the file declares {} triangles, but has room for {}", count, room));
    facets.corners.offsets.reserve(3 * count);
    for (size_t facet = 0; facet < count; ++facet) {
        const size_t offset = headerBytes + facet * facetBytes + sizeof(glm::vec3);
        for (const glm::dvec3 corner : valueAt<std::array<glm::vec3, 3>>(file, offset)) {
            if (!std::isfinite(corner.x + corner.y + corner.z))
                throw Error("triangle {}: a number is not finite", facet + 1);
            facets.corners.add(corner);
        }
    }
    return facets;
}

Facets readText(TextReader& text) {
    Facets facets;
    size_t finished = 0;  // corners
    bool isInSolid = false;
    while (text.findWord()) {
        const std::string_view word = text.word();
        const auto is = [&](std::string_view keyword) { return equalIgnoringCase(word, keyword); };
        if (is("vertex")) {
            facets.corners.add(text.finiteVector());
        } else if (is("normal")) {
            for (int axis = 0; axis < 3; ++axis) text.word();
        } else if (is("endfacet")) {
            if (const size_t corners = facets.corners.size() - finished; corners != 3)
                throw Error("the facet has {} vertices, not 3", corners);
            finished = facets.corners.size();
        } else if (is("solid") || is("endsolid") || is("end") || is("color")) {
            isInSolid = is("solid") || is("color");
            text.rest();
        } else if (!is("facet") && !is("outer") && !is("loop") && !is("endloop")) {
            throw Error("{} is not a word of STL", inQuotes(word));
        }
    }
    if (facets.corners.size() != finished) throw Error("the file is cut short");
    if (isInSolid) facets.warnings.emplace_back("there is no endsolid: the file may be cut short");
    return facets;
}

Facets readFacets(std::string_view file) {
    if (isBinary(file)) return readBinary(file);
    TextReader text(file);
    return text.namingLines([&] { return readText(text); });
}

}  // namespace

Model read(Source& source) {
    Facets facets = readFacets(source.contents().text());
    Model model = modelAt(facets.corners.origin);
    model.isZUp = true;
    model.warnings = std::move(facets.warnings);
    model.materials = {plainMaterial(!facets.colors.empty())};
    if (facets.corners.size() == 0) return model;

    Attributes attributes{{"POSITION", store(model, std::move(facets.corners.offsets))}};
    if (!facets.colors.empty()) attributes["COLOR_0"] = store(model, std::move(facets.colors));
    model.meshes[0].primitives.push_back({.attributes = attributes, .material = 0});
    return model;
}

}  // namespace lanegl::cli::stl
