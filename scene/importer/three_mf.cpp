// assimp 5.2 reads the objects and the build of one model part, and frees a thumbnail twice. So it is given a package
// of its own, whose one part has the objects of all those that the Production extension names.
#include <set>

#include "formats/text.hpp"
#include "importer/palette.hpp"
#include "importer/scene.hpp"

namespace lanegl::scene::importer {
namespace {

constexpr char modelRelationship[] = "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel";

struct Object {
    std::string name;
    std::vector<TrianglePaint> paints;
};

std::string rootPartOf(Archive& archive) {
    const Xml relationships(archive.read("_rels/.rels"));
    const pugi::xml_node start = relationships.root().find_child_by_attribute("Type", modelRelationship);
    if (!start) throw Error("the ZIP file has no 3MF model");
    return start.attribute("Target").value();
}

// Bambu Studio and OrcaSlicer keep modifiers, negative volumes and the like as objects. Their ids are unique.
std::set<unsigned> modifiersIn(Archive& archive) {
    std::set<unsigned> ids;
    if (const std::optional<SharedBytes> file = archive.find("Metadata/model_settings.config")) {
        pugi::xml_document settings;
        settings.load_buffer(file->data(), file->size());  // a flaw here is no reason to refuse the model
        for (const pugi::xpath_node& part : settings.select_nodes("config/object/part[@subtype != 'normal_part']"))
            ids.insert(part.node().attribute("id").as_uint());
    }
    return ids;
}

// assimp takes what is not a number for zero.
void checkNumbers(const Xml& xml, pugi::xml_node list, const char* item, std::array<const char*, 3> names,
                  const char* letters) {
    for (const pugi::xml_node node : list.children(item)) {
        for (const char* name : names) {
            const char* const value = node.attribute(name).value();
            if (*value == '\0' || value[std::strspn(value, letters)] != '\0')
                xml.fail(node, fmt::format("the {} of a {} is {}, which is not a number", name, item, inQuotes(value)));
        }
    }
}

// Copies the objects that are built, numbered anew, each after its components.
class Merger {
public:
    Merger(Archive& archive, Import& paintwork)
        : archive(archive), paintwork(paintwork), modifiers(modifiersIn(archive)) {}

    std::string merge(std::vector<Object>& objects) && {
        Part& root = partNamed(rootPartOf(archive));
        const pugi::xml_node build = root.xml.root().child("build");
        for (const pugi::xml_node item : build.children("item")) follow(root, item);
        if (copied.empty() && archive.nameEndingIn(".gcode")) throw Error("it holds a printer's G-code, and no model");
        text += "</resources>";
        print(build, text);
        text += "</model>";
        objects = std::move(copied);
        return std::move(text);
    }

private:
    struct Part {
        Part(const SharedBytes& file, Archive& archive, Import& paintwork)
            : xml(file), palette(xml, archive, paintwork) {
            for (const pugi::xml_node object : xml.root().child("resources").children("object"))
                objects[object.attribute("id").as_uint()] = object;
        }

        Xml xml;
        Palette palette;
        std::map<unsigned, pugi::xml_node> objects;
    };

    Part& partNamed(const std::string& name) {
        if (const auto found = parts.find(name); found != parts.end()) return found->second;
        const SharedBytes file = archive.read(name);
        concerning(name, [&] { parts.try_emplace(name, file, archive, paintwork); });
        return parts.at(name);
    }

    // `reference` is an item or a component.
    void follow(Part& from, pugi::xml_node reference) {
        const pugi::xml_attribute path = attributeNamed(reference, "path");
        Part& part = path ? partNamed(path.value()) : from;
        pugi::xml_attribute id = reference.attribute("objectid");
        const auto found = part.objects.find(id.as_uint());
        if (found == part.objects.end())
            from.xml.fail(reference, fmt::format("there is no object {}", inQuotes(id.value())));
        checkTransform(from.xml, reference);
        const auto [number, isNew] = numbers.try_emplace(found->second);
        if (isNew) number->second = copy(part, found->second);
        if (!number->second) from.xml.fail(reference, "an object is a component of itself");
        id = *number->second;
    }

    // assimp reads twelve numbers, however many there are.
    static void checkTransform(const Xml& xml, pugi::xml_node reference) {
        const pugi::xml_attribute transform = reference.attribute("transform");
        TextReader words(transform.value());
        int count = 0;
        for (; !words.atEndOfLine() && words.peek().find(',') == std::string::npos; ++count) words.number();
        if (transform && count != 12) xml.fail(reference, "a transform must be 12 numbers");
    }

    unsigned copy(Part& part, pugi::xml_node object) {
        for (const pugi::xml_node component : object.child("components").children("component")) follow(part, component);
        if (object.attribute("type").value() == std::string_view("other") ||
            modifiers.contains(object.attribute("id").as_uint()))
            object.remove_child("mesh");
        const pugi::xml_node mesh = object.child("mesh");
        for (const pugi::xml_node child : mesh)
            if (localName(child.name()) == "beamlattice") warn(paintwork.model.warnings, "beam lattices are left out");
        if (!mesh.child("triangles").first_child()) object.remove_child(mesh);
        checkNumbers(part.xml, object.child("mesh").child("vertices"), "vertex", {"x", "y", "z"}, "0123456789.-+eE ");
        checkNumbers(part.xml, object.child("mesh").child("triangles"), "triangle", {"v1", "v2", "v3"}, "0123456789+ ");
        const auto number = unsigned(copied.size());
        copied.push_back({object.attribute("name").value(), part.palette.paintsOf(object)});
        object.attribute("id") = number;
        print(object, text);
        return number;
    }

    Archive& archive;
    Import& paintwork;
    std::set<unsigned> modifiers;
    std::map<std::string, Part> parts;
    std::map<pugi::xml_node, std::optional<unsigned>> numbers;  // none while the object is being copied
    std::vector<Object> copied;
    std::string text = "<model><resources>";
};

std::string packageOf(const std::string& model) {
    const std::string relationships =
        fmt::format(R"(<Relationships><Relationship Id="a" Target="/3D/3dmodel.model" Type="{}"/></Relationships>)",
                    modelRelationship);
    const ArchiveEntry entries[] = {{"_rels/.rels", relationships}, {"3D/3dmodel.model", model}};
    return makeArchive(entries);
}

}  // namespace

Import import3mf(std::string_view file) {
    Archive archive(file);
    Import paintwork{.finishes = {{}}};
    std::vector<Object> objects;
    const std::string package = packageOf(Merger(archive, paintwork).merge(objects));

    Import import = convertScene(readScene(package, "3mf"));
    import.finishes = std::move(paintwork.finishes);
    import.embedded = std::move(paintwork.embedded);
    Model& model = import.model;
    model.warnings = std::move(paintwork.model.warnings);
    model.isZUp = true;
    // assimp calls a mesh by its object's id, and a node Object_ID.
    const auto objectNamed = [&](std::string_view name) -> const Object& {
        return objects.at(parseNumber<size_t>(name.substr(name.find('_') + 1)).value());
    };
    for (Mesh& mesh : model.meshes) {
        const Object& object = objectNamed(mesh.name);
        if (!object.paints.empty()) paintTriangles(model, mesh, object.paints);
        mesh.name = object.name.empty() ? "a mesh" : printable(object.name);
    }
    model.nodes[0].name.clear();
    for (ModelNode& node : std::span(model.nodes).subspan(1)) node.name = objectNamed(node.name).name;
    return import;
}

}  // namespace lanegl::scene::importer
