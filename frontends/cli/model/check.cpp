#include "cli/model/check.hpp"

#include <algorithm>

#include "cli/model/accessors.hpp"
#include "cli/model/hierarchy.hpp"
#include "cli/model/limits.hpp"

namespace lanegl::cli {
namespace {

void checkAttributes(const Model& model, const Attributes& attributes, size_t vertices) {
    for (const auto& attribute : attributes) {
        const Accessor& accessor = attribute.second;
        concerning(printable(attribute.first), [&] {
            checkAccessor(model.buffers, accessor);
            if (accessor.count != vertices)
                throw Error("has {} elements, but POSITION has {}", accessor.count, vertices);
        });
    }
}

void checkIndices(const Model& model, const Accessor& accessor, size_t vertices) {
    const std::vector<uint32_t> indices = decodeIndices(model.buffers, accessor);
    const size_t bytes = elementBytes(accessor);
    if (accessor.stride != bytes) throw Error("indices must be tightly packed");
    const uint32_t largest = indices.empty() ? 0 : std::ranges::max(indices);
    if (largest >= vertices) throw Error("index {} is out of range: there are {} vertices", largest, vertices);
    if (largest == (uint64_t(1) << 8 * bytes) - 1)
        throw Error("index {} is reserved for restarting a primitive: use a wider type", largest);
}

void checkPrimitive(const Model& model, const Primitive& primitive) {
    if (!primitive.attributes.contains("POSITION")) throw Error("there is no POSITION attribute");
    const size_t vertices = primitive.vertexCount();
    checkAttributes(model, primitive.attributes, vertices);
    for (const Attributes& target : primitive.morphTargets)
        concerning("a morph target", [&] { checkAttributes(model, target, vertices); });
    if (primitive.indices) checkIndices(model, *primitive.indices, vertices);
}

}  // namespace

void checkModel(const Model& model) {
    Budget indices = vertexLimit;
    for (const Mesh& mesh : model.meshes)
        for (const Primitive& primitive : mesh.primitives)
            indices.spend(primitive.indices ? primitive.indices->count : 0);
    for (const Mesh& mesh : model.meshes)
        for (const Primitive& primitive : mesh.primitives)
            concerning(mesh.name, [&] { checkPrimitive(model, primitive); });
    checkHierarchy(model);
}

}  // namespace lanegl::cli
