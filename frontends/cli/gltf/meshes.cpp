#include "cli/gltf/meshes.hpp"

#include "cli/gltf/choice.hpp"

namespace lanegl::cli::gltf {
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

Attributes readAttributes(const Json& json, Data& data) {
    Attributes attributes;
    for (const auto& [name, reference] : json.members()) {
        const Accessor accessor = data.vectors(reference);
        checkSemantic(name, accessor, reference);
        attributes.emplace(name, accessor);
    }
    return attributes;
}

Primitive readPrimitive(const Json& json, Data& data, size_t materials) {
    Primitive primitive{.attributes = readAttributes(json["attributes"], data)};
    if (const Json mode = json["mode"]) primitive.mode = choose(mode, modes);
    if (const Json indices = json["indices"]) primitive.indices = data.vectors(indices);
    if (const Json material = json["material"]) primitive.material = material.index(materials, "materials");
    for (const Json& target : json["targets"].items()) primitive.morphTargets.push_back(readAttributes(target, data));
    return primitive;
}

}  // namespace

void readMeshes(const Json& document, Data& data, Model& model) {
    for (const Json& json : document["meshes"].items()) {
        Mesh& mesh = model.meshes.emplace_back(Mesh{.name = json.path()});
        for (const Json& primitive : json["primitives"].items()) {
            if (primitive["attributes"]["POSITION"])
                mesh.primitives.push_back(readPrimitive(primitive, data, model.materials.size()));
            else
                model.warnings.push_back(primitive.path() + " has no POSITION, and is left out");
        }
    }
}

}  // namespace lanegl::cli::gltf
