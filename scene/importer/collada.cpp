#include <filesystem>

#include "formats/text.hpp"
#include "importer/archive.hpp"
#include "importer/collada_bounds.hpp"
#include "importer/collada_clips.hpp"
#include "importer/finishes.hpp"
#include "importer/scene.hpp"
#include "importer/xml.hpp"

namespace lanegl::scene::importer {
namespace {

// Rewrites what assimp 5.2 refuses, misreads or never finishes reading.
void tidy(const Xml& xml, std::vector<std::string>& warnings) {
    const auto each = [&](const char* path, const auto& change) {
        for (const pugi::xpath_node& found : xml.root().select_nodes(path)) change(found.node());
    };
    const auto remove = [](pugi::xml_node node) { node.parent().remove_child(node); };
    each("library_geometries/geometry/mesh/*/extra", remove);
    each("library_geometries/geometry/mesh/polygons/ph/h", [&](pugi::xml_node hole) {
        warn(warnings, "the holes in polygons are filled");
        remove(hole);
    });
    each("library_geometries//p/text() | library_geometries//vcount/text()", [&](pugi::xml_node list) {
        const std::string_view text = list.value();
        if (const size_t fault = std::strspn(list.value(), "0123456789+- \t\r\n"); fault < text.size())
            xml.fail(list, fmt::format("a list of indices holds {}", inQuotes(text.substr(fault, 1))));
    });
    // It reads images only as version 1.4 names them.
    xml.root().remove_attribute("version");
    xml.root().append_attribute("version") = "1.4.1";
    each("library_images/image/init_from[ref]",
         [](pugi::xml_node source) { source.text() = source.child_value("ref"); });
    each("library_effects//sampler2D/instance_image[starts-with(@url, '#')]", [](pugi::xml_node image) {
        image.parent().append_child("source").text() = image.attribute("url").value() + 1;
    });
    // It cannot read a morph, so the shape that the morph starts from takes its place.
    std::map<std::string, std::string> baseShapes;
    each("library_controllers/controller[morph]", [&](pugi::xml_node controller) {
        warn(warnings, "morph targets are left out");
        baseShapes[fmt::format("#{}", controller.attribute("id").value())] =
            controller.child("morph").attribute("source").value();
        remove(controller);
    });
    each("library_controllers/controller/skin | //instance_controller", [&](pugi::xml_node user) {
        pugi::xml_attribute used = user.attribute("url") ? user.attribute("url") : user.attribute("source");
        if (const auto found = baseShapes.find(used.value()); found != baseShapes.end()) used = found->second.c_str();
    });
    each("library_controllers/controller/skin[not(bind_shape_matrix)]", [](pugi::xml_node skin) {
        skin.prepend_child("bind_shape_matrix").text() = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";
    });
    // A comment cuts a list in two.
    each("//text()[position() > 1]",
         [](pugi::xml_node rest) { rest.set_value(fmt::format(" {}", rest.value()).c_str()); });
    each("library_cameras/camera[optics/technique_common/orthographic]", remove);
}

// assimp calls a node by its id, which bones and channels need since it is unique.
void nameNodes(const Xml& xml, Model& model) {
    std::map<std::string_view, std::string_view> names;
    for (const pugi::xpath_node& found : xml.root().select_nodes("//node[@id and @name] | //visual_scene[@name]"))
        names[found.node().attribute("id").value()] = found.node().attribute("name").value();
    const auto rename = [&](std::string& name) {
        if (name.starts_with("$ColladaAutoName$")) name.clear();
        if (const auto found = names.find(name); found != names.end()) name = found->second;
    };
    for (ModelNode& node : model.nodes) {
        rename(node.name);
        if (node.intrinsics) rename(node.intrinsics->name);
    }
}

Import importDocument(const SharedBytes& file) {
    const Xml xml(file);
    const pugi::xml_node root = xml.root();
    if (root.name() != std::string_view("COLLADA"))
        throw Error("it is not Collada, but XML of {}", inQuotes(root.name()));
    std::vector<std::string> warnings;
    tidy(xml, warnings);
    fitAccessors(xml);
    checkSkins(xml);
    const std::vector<ColladaClip> clips = gatherClips(root);
    std::string text;
    text.reserve(file.size());
    print(root, text);

    const aiScene& scene = readScene(text, "dae");
    applyClips(clips, scene);
    Import import = convertScene(scene);
    import.model.warnings = warnings;
    nameNodes(xml, import.model);
    // Collada has one slot for both kinds of bump map.
    for (imported::Finish& finish : import.finishes) finish.bumpMap = std::exchange(finish.normalMap, {});
    const std::string_view up = root.child("asset").child_value("up_axis");
    setUpAxis(import.model, up == "X_UP" ? 0 : up == "Z_UP" ? 2 : 1);
    return import;
}

std::string documentNameIn(Archive& archive) {
    if (const std::optional<SharedBytes> manifest = archive.find("manifest.xml")) {
        const std::string name = Xml(*manifest).root().text().get();
        if (!name.empty()) return name.substr(0, name.find('#'));
    }
    if (const std::optional<std::string> name = archive.nameEndingIn(".dae")) return *name;
    throw Error("the ZIP file has no .dae file");
}

Import importArchive(std::string_view file) {
    Archive archive(file);
    const std::filesystem::path name = documentNameIn(archive);
    Import import = concerning(name.native(), [&] { return importDocument(archive.read(name.native())); });
    for (imported::Finish& finish : import.finishes) {
        forEachMap(finish, [&](const imported::Map& map) {
            if (import.embedded.contains(map.file)) return;
            std::optional<SharedBytes> image = archive.find((name.parent_path() / map.file).native());
            const std::string bareName = map.file.substr(map.file.find_last_of("/\\") + 1);
            if (const auto other = image ? std::nullopt : archive.nameEndingIn("/" + bareName))
                image = archive.read(*other);
            if (image) import.embedded[map.file] = *image;
        });
    }
    return import;
}

}  // namespace

Import importCollada(std::string_view file) {
    return file.starts_with("PK") ? importArchive(file) : importDocument({nullptr, std::as_bytes(std::span(file))});
}

}  // namespace lanegl::scene::importer
