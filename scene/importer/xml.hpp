// XML, through pugixml, which neither fetches nor expands entities.
#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "model/shared_bytes.hpp"

namespace lanegl::scene::importer {

class Xml {
public:
    // Takes UTF-8, UTF-16 and Latin-1. Throws unless it is well formed and declares no entities. Text loses the
    // blanks around it.
    explicit Xml(SharedBytes text);

    pugi::xml_node root() const { return document.document_element(); }
    // Throws "line N: CAUSE".
    [[noreturn]] void fail(pugi::xml_node node, std::string_view cause) const { failAt(node.offset_debug(), cause); }

private:
    [[noreturn]] void failAt(ptrdiff_t offset, std::string_view cause) const;

    SharedBytes text;
    pugi::xml_document document;
};

// These take no notice of the prefix of a namespace, which a file is free to choose.
std::string_view localName(std::string_view name);
pugi::xml_attribute attributeNamed(pugi::xml_node node, std::string_view name);

// Appends the element, as UTF-8.
void print(pugi::xml_node node, std::string& text);

}  // namespace lanegl::scene::importer
