#include "formats/ply/elements.hpp"

#include <algorithm>
#include <bit>

#include "formats/ply/columns.hpp"
#include "formats/ply/records.hpp"
#include "formats/splats/builder.hpp"

namespace lanegl::scene::ply {
namespace {

// Each row is one way to name the same properties.
constexpr Names<3> normalNames[] = {{"nx", "ny", "nz"}, {"normal_x", "normal_y", "normal_z"}};
constexpr Names<2> coordinateNames[] = {{"s", "t"}, {"u", "v"}, {"texture_u", "texture_v"}, {"texture_s", "texture_t"}};
constexpr Names<3> colorNames[] = {
    {"red", "green", "blue"}, {"r", "g", "b"}, {"diffuse_red", "diffuse_green", "diffuse_blue"}};
constexpr Names<1> indexNames[] = {{"vertex_indices"}, {"vertex_index"}};
constexpr Names<1> cornerCoordinateNames[] = {{"texcoord"}};
constexpr Names<1> textureNames[] = {{"texnumber"}};
constexpr Names<2> edgeNames[] = {{"vertex1", "vertex2"}};

[[noreturn]] void failIndex(double value, size_t count, std::string_view things) {
    throw Error("index {} is out of range: there are {} {}", value, count, things);
}

uint32_t checkedIndex(double value, uint32_t count, std::string_view things) {
    if (!(value >= 0 && value < count && value == uint32_t(value))) failIndex(value, count, things);
    return uint32_t(value);
}

Array<uint32_t> checkedIndices(std::span<const double> values, uint32_t count, std::string_view things) {
    // Adding this rounds an index into the low bits, which unlike a cast is defined for any value, and so needs no
    // branch.
    constexpr double shift = 0x1p52;
    Array<uint32_t> indices(values.size());
    uint64_t flaws = 0;
    for (size_t i = 0; i < values.size(); ++i) {
        const uint64_t index = std::bit_cast<uint64_t>(values[i] + shift) - std::bit_cast<uint64_t>(shift);
        const double fraction = values[i] + shift - shift - values[i];
        flaws |= std::bit_cast<uint64_t>(fraction) | (index | (count - uint64_t(1) - index)) >> 32;
        indices[i] = uint32_t(index);
    }
    for (size_t i = 0; flaws != 0 && i < values.size(); ++i) indices[i] = checkedIndex(values[i], count, things);
    return indices;
}

constexpr auto asColor = [](double r, double g, double b) { return glm::vec3(r, g, b); };
constexpr auto asNormal = [](double x, double y, double z) { return directionOf({x, y, z}); };
constexpr auto asSplatColor = [](double r, double g, double b) {
    using splats::colorOfCoefficient;
    return vertexColor({colorOfCoefficient(float(r)), colorOfCoefficient(float(g)), colorOfCoefficient(float(b))});
};

// For each corner of some faces. A face with an empty list gets zeros.
Array<glm::vec2> cornerCoordinates(std::span<const uint32_t> sizes, std::span<const double> lengths,
                                   std::span<const double> items) {
    Array<glm::vec2> coordinates;
    for (size_t face = 0; face < sizes.size(); ++face) {
        const auto length = size_t(lengths[face]);
        if (length == 0) coordinates.resize(coordinates.size() + sizes[face], glm::vec2(0));
        if (length != 0 && length != 2 * size_t(sizes[face]))
            throw Error("texcoord has {} numbers for {} corners", length, sizes[face]);
        for (size_t i = 0; i < length; i += 2) coordinates.push_back(textureCoordinates(items[i], items[i + 1]));
        items = items.subspan(length);
    }
    return coordinates;
}

template <class T>
void appendPart(Array<T>& list, const Array<T>& part, size_t blocksLeft) {
    reserveAhead(list, part.size(), blocksLeft);
    append(list, part);
}

class ElementReader {
public:
    ElementReader(BlockReader& blocks, const Header& header) : header(header), records(blocks, header) {}

    ElementData read() && {
        const Element* const vertices = header.find("vertex");
        if (!vertices) throw Error("there is no element named vertex");
        vertexCount = uint32_t(vertices->count);
        const Element* const faces = header.find("face");
        const Element* const strips = header.find("tristrips");
        const Element* const edges = header.find("edge");
        for (const Element& element : header.elements) {
            if (element.count == 0) continue;
            if (&element == vertices)
                readVertices(element);
            else if (&element == faces)
                readFaces(element);
            else if (&element == strips)
                readStrips(element);
            else if (&element == edges && Columns(element, edgeNames))
                readEdges(element);
            else
                records.skip(element);
        }
        records.finish(result.warnings);
        return std::move(result);
    }

private:
    uint32_t vertex(double index) const { return checkedIndex(index, vertexCount, "vertices"); }

    static Columns<1> indicesOf(const Element& element) {
        const Columns indices(element, indexNames, Shape::List);
        if (!indices) throw Error("element {} has no list named vertex_indices", element.name);
        return indices;
    }

    void readVertices(const Element& element) {
        const Columns position(element, positionNames);
        const Columns normal(element, normalNames);
        const Columns uv(element, coordinateNames);
        const Columns color(element, colorNames);
        const Columns splatColor(element, splatColorNames);
        if (!position) throw Error("the vertices need properties named x, y and z");
        if (splatColor)
            result.warnings.emplace_back(
                "only splats with an opacity, scales and a rotation, and without faces, are drawn as splats");

        struct Part {
            Array<glm::dvec3> positions;
            Array<glm::vec3> normals;
            Array<glm::vec2> coordinates;
            Array<glm::vec3> colors;
            Array<VertexColor> splatColors;
        };
        Vertices& out = result.vertices;
        Array<glm::vec3> colors;
        out.positions.offsets.reserve(element.count);
        out.normals.reserve(normal ? element.count : 0);
        out.coordinates.reserve(uv ? element.count : 0);
        colors.reserve(color ? element.count : 0);
        const auto convert = [&](const Table& table) {
            return Part{position.map(table, asPoint), normal.map(table, asNormal), uv.map(table, textureCoordinates),
                        color.map(table, asColor), splatColor.map(table, asSplatColor)};
        };
        records.read(element, convert, [&](const Part& part, size_t) {
            out.positions.add(part.positions);
            append(out.normals, part.normals);
            append(out.coordinates, part.coordinates);
            append(colors, part.colors);
            out.colors.insert(out.colors.end(), part.splatColors.begin(), part.splatColors.end());
        });
        if (color) out.colors = vertexColors(colors, color.leastWhite());
    }

    void readFaces(const Element& element) {
        const Columns indices = indicesOf(element);
        const Columns uv(element, cornerCoordinateNames, Shape::List);
        const Columns color(element, colorNames);
        const Columns texture(element, textureNames);
        const auto textures = uint32_t(header.textures.size());
        // A face that has no texture has the number -1.
        const auto asTexture = [&](double number) { return checkedIndex(std::max(number, 0.0), textures, "textures"); };

        struct Part {
            Faces faces;
            Array<glm::vec3> colors;
        };
        const auto convert = [&](const Table& table) {
            Faces faces{.sizes = indices.map(table, [](double length) { return uint32_t(length); }),
                        .vertices = checkedIndices(indices.items(table), vertexCount, "vertices")};
            if (uv && textures > 0)
                faces.coordinates = cornerCoordinates(faces.sizes, uv.values(table), uv.items(table));
            if (textures > 1) faces.textures = texture.map(table, asTexture);
            return Part{std::move(faces), color.map(table, asColor)};
        };
        Faces& out = result.faces;
        Array<glm::vec3> colors;
        out.sizes.reserve(element.count);
        colors.reserve(color ? element.count : 0);
        records.read(element, convert, [&](const Part& part, size_t blocksLeft) {
            append(out.sizes, part.faces.sizes);
            append(colors, part.colors);
            appendPart(out.textures, part.faces.textures, blocksLeft);
            appendPart(out.vertices, part.faces.vertices, blocksLeft);
            appendPart(out.coordinates, part.faces.coordinates, blocksLeft);
        });
        if (color) out.colors = vertexColors(colors, color.leastWhite());
    }

    // The index -1 starts a new strip.
    void addStrips(std::span<const double> list, Array<uint32_t>& triangles) const {
        size_t length = 0;
        for (size_t i = 0; i < list.size(); ++i) {
            length = list[i] == -1 ? 0 : length + 1;
            if (length < 3) continue;
            const size_t isOdd = length % 2;
            for (const size_t place : {i - 1 - isOdd, i - 2 + isOdd, i}) triangles.push_back(vertex(list[place]));
        }
    }

    void readStrips(const Element& element) {
        const Columns indices = indicesOf(element);
        const auto convert = [&](const Table& table) {
            Array<uint32_t> triangles;
            std::span<const double> items = indices.items(table);
            for (const double length : indices.values(table)) addStrips(takeFirst(items, size_t(length)), triangles);
            return triangles;
        };
        records.read(element, convert,
                     [&](const Array<uint32_t>& part, size_t) { append(result.stripTriangles, part); });
    }

    void readEdges(const Element& element) {
        const Columns ends(element, edgeNames);
        const auto asEdge = [&](double from, double to) { return std::array{vertex(from), vertex(to)}; };
        records.read(
            element, [&](const Table& table) { return ends.map(table, asEdge); },
            [&](const auto& edges, size_t) {
                for (const auto& edge : edges) append(result.edges, edge);
            });
    }

    const Header& header;
    Records records;
    uint32_t vertexCount = 0;
    ElementData result;
};

}  // namespace

ElementData readElements(BlockReader& blocks, const Header& header) { return ElementReader(blocks, header).read(); }

}  // namespace lanegl::scene::ply
