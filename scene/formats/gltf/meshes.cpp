#include "formats/gltf/meshes.hpp"

#include "formats/gltf/choice.hpp"
#include "formats/gltf/draco.hpp"
#include "formats/gltf/named.hpp"

namespace lanegl::scene::gltf {
namespace {

constexpr GLenum modes[] = {GL_POINTS,    GL_LINES,          GL_LINE_LOOP,   GL_LINE_STRIP,
                            GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN};

// glTF 2.0 section 3.7.2.1, as widened by KHR_mesh_quantization.
struct Semantic {
    std::string_view prefix;
    int minSize;
    int maxSize;
    bool isFraction;  // integers must be normalized
};
constexpr Semantic semantics[] = {
    {.prefix = "POSITION", .minSize = 3, .maxSize = 3, .isFraction = false},
    {.prefix = "NORMAL", .minSize = 3, .maxSize = 3, .isFraction = true},
    {.prefix = "TANGENT", .minSize = 3, .maxSize = 4, .isFraction = true},  // 3 in a morph target
    {.prefix = "TEXCOORD_", .minSize = 2, .maxSize = 2, .isFraction = false},
    {.prefix = "COLOR_", .minSize = 3, .maxSize = 4, .isFraction = true},
    {.prefix = "JOINTS_", .minSize = 4, .maxSize = 4, .isFraction = false},
    {.prefix = "WEIGHTS_", .minSize = 4, .maxSize = 4, .isFraction = true},
};

void checkSemantic(std::string_view name, const Accessor& accessor, const Json& reference) {
    for (const Semantic& semantic : semantics) {
        if (!name.starts_with(semantic.prefix)) continue;
        if (accessor.size < semantic.minSize || accessor.size > semantic.maxSize)
            reference.fail(fmt::format("cannot have {} components", accessor.size));
        if (semantic.isFraction && accessor.type != GL_FLOAT && !accessor.normalized)
            reference.fail("must be floats or normalized integers");
    }
}

// Adds those that `attributes` lacks.
AttributeMap readAttributes(const Json& json, Data& data, AttributeMap attributes = {}) {
    for (const auto& [name, reference] : json.members()) {
        if (!attributes.contains(name)) {
            if (data.isEmpty(reference)) continue;
            attributes.emplace(name, data.vectors(reference));
        }
        checkSemantic(name, attributes.find(name)->second, reference);
    }
    return attributes;
}

MeshPrimitive readGeometry(const Json& json, Data& data, DracoDecoder& decoder) {
    MeshPrimitive primitive;
    if (const Json draco = json["extensions"]["KHR_draco_mesh_compression"]) {
        primitive = decoder.decode(json, draco);
    } else {
        if (const Json mode = json["mode"]) primitive.mode = choose(mode, modes);
        if (const Json indices = json["indices"]) primitive.indices = data.vectors(indices);
    }
    primitive.attributes = readAttributes(json["attributes"], data, std::move(primitive.attributes));
    return primitive;
}

// The counts beside Draco's data may be wrong.
bool isEmpty(const Json& primitive, const Data& data) {
    if (primitive["extensions"]["KHR_draco_mesh_compression"]) return false;
    return data.isEmpty(primitive["attributes"]["POSITION"]) ||
           (primitive["indices"] && data.isEmpty(primitive["indices"]));
}

Json materialOf(const Json& primitive, std::optional<size_t> variant) {
    if (!variant) return primitive["material"];
    for (const Json& mapping : primitive["extensions"]["KHR_materials_variants"]["mappings"].items())
        for (const Json& index : mapping["variants"].items())
            if (index.whole() == *variant) return mapping["material"];
    return primitive["material"];
}

MeshPrimitive readPrimitive(const Json& json, Data& data, DracoDecoder& decoder, std::optional<size_t> variant,
                            size_t materials) {
    MeshPrimitive primitive = readGeometry(json, data, decoder);
    if (const Json material = materialOf(json, variant)) primitive.material = material.index(materials, "materials");
    for (const Json& target : json["targets"].items()) primitive.morphTargets.push_back(readAttributes(target, data));
    return primitive;
}

}  // namespace

void readMeshes(const Json& document, Data& data, const LoadOptions& options, Model& model) {
    const std::vector<Json> variants = document["extensions"]["KHR_materials_variants"]["variants"].items();
    for (const Json& json : variants) model.variants.emplace_back(json["name"].text(""));
    std::optional<size_t> variant;
    if (options.variant && !variants.empty()) variant = chooseNamed(variants, *options.variant, "variant");
    DracoDecoder decoder(data);
    const std::vector<Json> meshes = document["meshes"].items();
    const size_t materials = document["materials"].size();
    std::vector<bool> isUsed(meshes.size());
    for (const ModelNode& node : model.nodes)
        if (node.mesh) isUsed[*node.mesh] = true;
    for (size_t index = 0; index < meshes.size(); ++index) {
        Mesh& mesh = model.meshes.emplace_back(Mesh{.name = meshes[index].path()});
        if (!isUsed[index]) continue;
        for (const Json& primitive : meshes[index]["primitives"].items()) {
            if (!primitive["attributes"]["POSITION"])
                warn(model.warnings, primitive.path() + " has no POSITION, and is left out");
            else if (!isEmpty(primitive, data))
                mesh.primitives.push_back(readPrimitive(primitive, data, decoder, variant, materials));
        }
    }
}

}  // namespace lanegl::scene::gltf
