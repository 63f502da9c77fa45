#include "glb_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstddef>
#include <cstdint>
#include <glm/gtc/type_precision.hpp>

namespace demo {
namespace {

struct PackedVertex {
    glm::i16vec4 position;  // glTF starts each attribute at a multiple of four bytes
    glm::i16vec4 normal;
    glm::u16vec2 uv;
};

glm::i16vec4 packSigned(glm::dvec3 value) { return {glm::round(value * 32767.0), 0}; }

PackedVertex pack(const Vertex& vertex) {
    return {packSigned(vertex.position / GlbWriter::positionRange), packSigned(vertex.normal),
            glm::round(glm::clamp(vertex.uv, 0.0, 1.0) * 65535.0)};
}

// Repeated indices join the rows with triangles that have no area.
std::vector<uint16_t> stripIndices(const Grid& grid) {
    std::vector<uint16_t> indices;
    for (size_t i = 0; i + grid.columns < grid.vertices.size(); ++i) {
        if (i > 0 && i % grid.columns == 0) indices.insert(indices.end(), {indices.back(), uint16_t(i)});
        indices.insert(indices.end(), {uint16_t(i), uint16_t(i + grid.columns)});
    }
    return indices;
}

std::string positionBounds(const std::vector<PackedVertex>& vertices) {
    glm::i16vec4 low = vertices[0].position;
    glm::i16vec4 high = low;
    for (const PackedVertex& vertex : vertices) {
        low = glm::min(low, vertex.position);
        high = glm::max(high, vertex.position);
    }
    return fmt::format(R"("min":[{},{},{}],"max":[{},{},{}])", low.x, low.y, low.z, high.x, high.y, high.z);
}

std::string padded(std::string data, char filler) {
    data.resize((data.size() + 3) / 4 * 4, filler);
    return data;
}

std::string word(size_t value) { return {char(value), char(value >> 8), char(value >> 16), char(value >> 24)}; }

}  // namespace

size_t GlbWriter::addView(std::span<const std::byte> bytes, const std::string& members) {
    views.push_back(
        fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}{}}})", binary.size(), bytes.size(), members));
    binary += padded({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, '\0');
    return views.size() - 1;
}

size_t GlbWriter::addAccessor(size_t view, size_t count, const std::string& members) {
    accessors.push_back(fmt::format(R"({{"bufferView":{},"count":{},{}}})", view, count, members));
    return accessors.size() - 1;
}

std::string GlbWriter::addPrimitive(const Grid& grid, int material) {
    std::vector<PackedVertex> vertices;
    vertices.reserve(grid.vertices.size());
    for (const Vertex& vertex : grid.vertices) vertices.push_back(pack(vertex));
    const size_t vertexView = addView(std::as_bytes(std::span(vertices)),
                                      fmt::format(R"(,"byteStride":{},"target":34962)", sizeof(PackedVertex)));
    const auto addAttribute = [&](size_t offset, const std::string& members) {
        return addAccessor(vertexView, vertices.size(),
                           fmt::format(R"("byteOffset":{},"normalized":true,{})", offset, members));
    };
    const std::string threeShorts = R"("type":"VEC3","componentType":5122)";
    const size_t position =
        addAttribute(offsetof(PackedVertex, position), threeShorts + "," + positionBounds(vertices));
    const size_t normal = addAttribute(offsetof(PackedVertex, normal), threeShorts);
    const size_t uv = addAttribute(offsetof(PackedVertex, uv), R"("type":"VEC2","componentType":5123)");

    const std::vector<uint16_t> indices = stripIndices(grid);
    const size_t indexView = addView(std::as_bytes(std::span(indices)), R"(,"target":34963)");
    const size_t strip = addAccessor(indexView, indices.size(), R"("type":"SCALAR","componentType":5123)");
    return fmt::format(
        R"({{"attributes":{{"POSITION":{},"NORMAL":{},"TEXCOORD_0":{}}},"indices":{},"mode":5,"material":{}}})",
        position, normal, uv, strip, material);
}

void GlbWriter::addTexture(std::span<const std::byte> jpeg) {
    textures.push_back(fmt::format(R"({{"source":{}}})", images.size()));
    images.push_back(fmt::format(R"({{"bufferView":{},"mimeType":"image/jpeg"}})", addView(jpeg, "")));
}

std::string GlbWriter::finish(const std::string& members) const {
    const std::string json =
        padded(fmt::format(R"({{"asset":{{"version":"2.0","generator":"LaneGL demo_model"}},)"
                           R"("extensionsUsed":{0},"extensionsRequired":{0},"buffers":[{{"byteLength":{1}}}],)"
                           R"("bufferViews":[{2}],"accessors":[{3}],"images":[{4}],"textures":[{5}],{6}}})",
                           R"(["KHR_mesh_quantization","KHR_texture_transform"])", binary.size(), fmt::join(views, ","),
                           fmt::join(accessors, ","), fmt::join(images, ","), fmt::join(textures, ","), members),
               ' ');
    const std::string chunks = word(json.size()) + "JSON" + json + word(binary.size()) + "BIN" + '\0' + binary;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

}  // namespace demo
