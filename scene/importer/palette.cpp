#include "importer/palette.hpp"

#include "formats/text.hpp"

namespace lanegl::scene::importer {

using enum TrianglePaint::Kind;

Palette::Palette(const Xml& part, Archive& archive, Import& import) : part(part) {
    // A resource comes before any that names it.
    for (const pugi::xml_node resource : part.root().child("resources")) {
        const unsigned id = resource.attribute("id").as_uint();
        const std::string_view kind = localName(resource.name());
        if (kind == "texture2d") {
            const std::string file = resource.attribute("path").value();
            const bool isClamped = resource.attribute("tilestyleu").value() == std::string_view("clamp") &&
                                   resource.attribute("tilestylev").value() == std::string_view("clamp");
            textures[id] = import.finishes.size();
            import.finishes.push_back({.diffuseMap = {.file = file, .isClamped = isClamped}});
            if (import.embedded.contains(file)) continue;
            if (const std::optional<SharedBytes> image = archive.find(file)) import.embedded[file] = *image;
        } else if (kind != "object") {
            groups[id] = groupOf(resource, import);
        }
    }
}

Palette::Group Palette::groupOf(pugi::xml_node resource, Import& import) const {
    Group group;
    const auto texture = textures.find(resource.attribute("texid").as_uint());
    for (const pugi::xml_node item : resource) {
        const std::string_view kind = localName(item.name());
        if (kind == "base") {
            const glm::vec4 color = colorOf(item, "displaycolor");
            group.push_back({.finish = import.finishes.size()});
            // Some programs write an alpha of 0 for every colour.
            import.finishes.push_back(
                {.name = item.attribute("name").value(), .diffuse = color, .opacity = color.a > 0 ? color.a : 1});
        } else if (kind == "color") {
            group.push_back({.kind = Colors, .value = colorOf(item, "color")});
        } else if (kind == "tex2coord" && texture != textures.end()) {
            const glm::vec3 place(item.attribute("u").as_float(), item.attribute("v").as_float(), 0);
            group.push_back({texture->second, Coordinates, place});
        } else if (kind == "multi") {
            group.push_back(layeredSwatch(resource.attribute("pids").value(), item.attribute("pindices").value()));
        }
    }
    return group;
}

// Layers are not blended: the top texture shows, or else the top layer.
Palette::Swatch Palette::layeredSwatch(std::string_view groupIds, std::string_view indices) const {
    Swatch shown;
    for (TextReader ids(groupIds), places(indices); !ids.atEndOfLine();) {
        const Swatch layer =
            swatchAt(parseNumber<unsigned>(ids.word()).value_or(0), parseNumber<unsigned>(places.word()).value_or(0));
        if (layer.kind == Coordinates || shown.kind != Coordinates) shown = layer;
    }
    return shown;
}

// It is plain if the property is of a kind that is not read.
Palette::Swatch Palette::swatchAt(unsigned group, size_t index) const {
    const auto found = groups.find(group);
    return found != groups.end() && index < found->second.size() ? found->second[index] : Swatch();
}

glm::vec4 Palette::colorOf(pugi::xml_node node, const char* attribute) const {
    const std::string_view written = node.attribute(attribute).value();
    const std::string text = std::string(written) + (written.size() == 7 ? "FF" : "");
    uint32_t bits = 0;
    if (text.size() != 9 || text[0] != '#' || std::from_chars(&text[1], &text[9], bits, 16).ptr != &text[9])
        part.fail(node, fmt::format("{} is not a colour", inQuotes(written)));
    return glm::vec4(bits >> 24, bits >> 16 & 255, bits >> 8 & 255, bits & 255) / 255.0f;
}

std::vector<TrianglePaint> Palette::paintsOf(pugi::xml_node object) const {
    std::vector<TrianglePaint> paints;
    if (groups.empty()) return paints;
    const unsigned objectGroup = object.attribute("pid").as_uint();
    const unsigned objectIndex = object.attribute("pindex").as_uint();
    for (const pugi::xml_node triangle : object.child("mesh").child("triangles").children("triangle")) {
        const unsigned group = triangle.attribute("pid").as_uint(objectGroup);
        const unsigned index = triangle.attribute("p1").as_uint(objectIndex);
        const Swatch first = swatchAt(group, index);
        const auto valueAt = [&](const char* corner) {
            return swatchAt(group, triangle.attribute(corner).as_uint(index)).value;
        };
        paints.push_back({first.finish, first.kind, {first.value, valueAt("p2"), valueAt("p3")}});
    }
    return paints;
}

}  // namespace lanegl::scene::importer
