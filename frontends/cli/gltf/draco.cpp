#include "cli/gltf/draco.hpp"

#include <draco/compression/decode.h>

#include <algorithm>

namespace lanegl::cli::gltf {
namespace {

constexpr std::pair<draco::DataType, GLenum> componentTypes[] = {
    {draco::DT_INT8, GL_BYTE},    {draco::DT_UINT8, GL_UNSIGNED_BYTE},
    {draco::DT_INT16, GL_SHORT},  {draco::DT_UINT16, GL_UNSIGNED_SHORT},
    {draco::DT_INT32, GL_INT},    {draco::DT_UINT32, GL_UNSIGNED_INT},
    {draco::DT_FLOAT32, GL_FLOAT}};

std::unique_ptr<draco::PointCloud> decode(const Json& extension, const Bytes& compressed) {
    draco::DecoderBuffer buffer;
    const std::string_view bytes = compressed.text();
    buffer.Init(bytes.data(), bytes.size());
    auto result = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
    if (!result.ok()) extension.fail("has damaged data: " + result.status().error_msg_string());
    return std::move(result).value();
}

Accessor readAttribute(const draco::PointCloud& points, const Json& id, bool isNormalized, Data& data) {
    const draco::PointAttribute* attribute = points.GetAttributeByUniqueId(uint32_t(id.whole()));
    if (!attribute) id.fail("names no attribute of the compressed data");
    const auto* type =
        std::ranges::find(componentTypes, attribute->data_type(), [](const auto& row) { return row.first; });
    if (type == std::end(componentTypes) || attribute->num_components() > 4) id.fail("has a type that glTF lacks");

    const Accessor accessor{.size = attribute->num_components(),
                            .type = type->second,
                            .normalized = isNormalized && type->second != GL_FLOAT,
                            .stride = size_t(attribute->byte_stride()),
                            .count = points.num_points()};
    return data.addDecoded(accessor, [&](std::byte* out) {
        for (draco::PointIndex point(0); point < points.num_points(); ++point, out += accessor.stride) {
            if (attribute->mapped_index(point).value() >= attribute->size()) id.fail("has damaged data");
            attribute->GetMappedValue(point, out);
        }
    });
}

Accessor readIndices(const draco::Mesh& mesh, Data& data) {
    const Accessor accessor{.type = GL_UNSIGNED_INT, .stride = sizeof(uint32_t), .count = 3 * size_t(mesh.num_faces())};
    return data.addDecoded(accessor, [&](std::byte* out) {
        for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
            out = std::ranges::copy(std::as_bytes(std::span(mesh.face(face))), out).out;
    });
}

}  // namespace

Primitive decodeDraco(const Json& primitive, const Json& extension, Data& data) {
    const std::unique_ptr<draco::PointCloud> points = decode(extension, data.view(extension["bufferView"]));
    Primitive result{.mode = GL_POINTS};
    for (const auto& [name, id] : extension["attributes"].members())
        if (const Json reference = primitive["attributes"][name])
            result.attributes.emplace(name, readAttribute(*points, id, data.isNormalized(reference), data));
    if (const auto* mesh = dynamic_cast<const draco::Mesh*>(points.get())) {
        result.mode = GL_TRIANGLES;
        result.indices = readIndices(*mesh, data);
    }
    return result;
}

}  // namespace lanegl::cli::gltf
