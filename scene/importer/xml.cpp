#include "importer/xml.hpp"

#include "formats/text.hpp"

namespace lanegl::scene::importer {

Xml::Xml(SharedBytes contents) : text(std::move(contents)) {
    constexpr unsigned options = pugi::parse_default | pugi::parse_doctype | pugi::parse_trim_pcdata;
    const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size(), options);
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (result.status == pugi::status_no_document_element) throw Error("it is not XML");
    if (!result) failAt(result.offset, "the XML is damaged or cut short: " + inLowerCase(result.description()));
    for (const pugi::xml_node node : document)
        if (node.type() == pugi::node_doctype && std::string_view(node.value()).find("<!ENTITY") != std::string::npos)
            fail(node, "XML that declares entities is not read");
}

void Xml::failAt(ptrdiff_t offset, std::string_view cause) const {
    // An offset is in the text as UTF-8.
    if (offset < 0 || isUtf16(text.text())) throw Error("{}", cause);
    failAtLine(1 + size_t(std::ranges::count(text.text().substr(0, size_t(offset)), '\n')), cause);
}

std::string_view localName(std::string_view name) { return name.substr(name.find(':') + 1); }

pugi::xml_attribute attributeNamed(pugi::xml_node node, std::string_view name) {
    return node.find_attribute([&](pugi::xml_attribute attribute) { return localName(attribute.name()) == name; });
}

void print(pugi::xml_node node, std::string& text) {
    struct Appender : pugi::xml_writer {
        explicit Appender(std::string& text) : text(text) {}
        void write(const void* data, size_t size) override { text.append(static_cast<const char*>(data), size); }
        std::string& text;
    } appender(text);
    node.print(appender, "", pugi::format_raw, pugi::encoding_utf8);
}

}  // namespace lanegl::scene::importer
