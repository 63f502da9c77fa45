// The properties that paint a 3MF part's triangles: base materials from the core specification, and colours, textures
// and layers from the Materials and Properties extension.
#pragma once

#include "importer/archive.hpp"
#include "importer/formats.hpp"
#include "importer/paint.hpp"
#include "importer/xml.hpp"

namespace lanegl::scene::importer {

class Palette {
public:
    // Adds the part's finishes and images to `import`, whose first finish must be plain.
    Palette(const Xml& part, Archive& archive, Import& import);

    // One for each of the object's triangles, or none if it is unpainted.
    std::vector<TrianglePaint> paintsOf(pugi::xml_node object) const;

private:
    struct Swatch {
        size_t finish = 0;
        TrianglePaint::Kind kind = TrianglePaint::Kind::Plain;
        glm::vec3 value{0};
    };
    using Group = std::vector<Swatch>;

    Group groupOf(pugi::xml_node resource, Import& import) const;
    Swatch layeredSwatch(std::string_view groupIds, std::string_view indices) const;
    Swatch swatchAt(unsigned group, size_t index) const;
    glm::vec4 colorOf(pugi::xml_node node, const char* attribute) const;

    const Xml& part;
    std::map<unsigned, Group> groups;
    std::map<unsigned, size_t> textures;  // their finishes
};

}  // namespace lanegl::scene::importer
