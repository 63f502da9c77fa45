#include "formats/gltf/gltf.hpp"

#include <algorithm>

#include "formats/gltf/container.hpp"
#include "formats/gltf/document.hpp"
#include "formats/gltf/images.hpp"
#include "formats/gltf/materials.hpp"
#include "formats/gltf/meshes.hpp"
#include "formats/gltf/nodes.hpp"

namespace lanegl::scene::gltf {
namespace {

constexpr std::string_view supportedExtensions[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
};

void checkVersion(const Json& asset) {
    const std::string_view version = asset["version"].text();
    const std::string_view needed = version.starts_with("2.") ? asset["minVersion"].text("2.0") : version;
    if (needed != "2.0") throw Error("glTF {} is not supported, only glTF 2.0", printable(needed));
}

// As a list for a message; empty if there are none.
std::string unsupportedExtensions(const Json& names) {
    std::string list;
    for (const Json& name : names.items())
        if (std::ranges::count(supportedExtensions, name.text()) == 0)
            list += (list.empty() ? "" : ", ") + printable(name.text());
    return list;
}

}  // namespace

Model read(Source& source) {
    const Container container = openContainer(source.contents());
    const Json document = parseDocument(container.json.text());
    checkVersion(document["asset"]);
    if (const std::string names = unsupportedExtensions(document["extensionsRequired"]); !names.empty())
        throw Error("the model requires extensions that are not supported: {}", names);

    nodeLimit.check(document["nodes"].size());
    materialLimit.check(document["materials"].size());

    Model model;
    if (const std::string names = unsupportedExtensions(document["extensionsUsed"]); !names.empty())
        warn(model.warnings, "ignoring optional extensions that are not supported: " + names);
    UriLoader uris(source);
    Data data(document, container.binary, uris, model.buffers);
    readNodes(document, data, source.options, model);
    readMeshes(document, data, source.options, model);
    readMaterials(document, model);
    loadImages(document, data, uris, source.options, model);
    return model;
}

}  // namespace lanegl::scene::gltf
