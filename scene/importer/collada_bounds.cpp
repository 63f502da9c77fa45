#include "importer/collada_bounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <sstream>

namespace lanegl::scene::importer {
namespace {

using Counts = std::map<std::string, int64_t>;  // by URL

std::string urlOf(pugi::xml_node node) { return fmt::format("#{}", node.attribute("id").value()); }

int64_t numberOf(pugi::xml_node node, const char* attribute) { return node.attribute(attribute).as_uint(); }

int64_t valuesInElement(pugi::xml_node accessor) {
    int64_t values = 0;
    for (const pugi::xml_node param : accessor.children("param"))
        values += param.attribute("type").value() == std::string_view("float4x4") ? 16 : 1;
    return values;
}

// Each vertex has a count in one list, and that many pairs of a joint and a weight in the other.
void checkInfluences(const Xml& xml, pugi::xml_node influences, const Counts& counts) {
    const auto countOf = [&](const char* semantic) {
        const pugi::xml_node input = influences.find_child_by_attribute("input", "semantic", semantic);
        const auto found = counts.find(input.attribute("source").value());
        return found != counts.end() ? found->second : 0;
    };
    const int64_t joints = countOf("JOINT"), weights = countOf("WEIGHT");
    const pugi::xml_node sizeList = influences.child("vcount"), pairList = influences.child("v");
    std::istringstream sizes(sizeList.child_value()), pairs(pairList.child_value());
    std::string keptSizes, keptPairs;
    for (size_t size = 0; sizes >> size;) {
        size_t kept = 0;
        for (int64_t joint = 0, weight = 0; size > 0; --size) {
            if (!(pairs >> joint >> weight)) xml.fail(pairList, "a skin has too few indices");
            if (joint < -1 || joint >= joints || weight < 0 || weight >= weights)
                xml.fail(pairList, fmt::format("a skin names joint {} of {}, with weight {} of {}", joint, joints,
                                               weight, weights));
            if (joint == -1) continue;
            fmt::format_to(std::back_inserter(keptPairs), "{} {} ", joint, weight);
            ++kept;
        }
        fmt::format_to(std::back_inserter(keptSizes), "{} ", kept);
    }
    sizeList.text() = keptSizes.c_str();
    pairList.text() = keptPairs.c_str();
}

}  // namespace

// Some exporters write too high a count, so that alone is no error.
void fitAccessors(const Xml& xml) {
    Counts lengths;
    for (const pugi::xpath_node& array : xml.root().select_nodes("//source/*[@id]"))
        lengths[urlOf(array.node())] = numberOf(array.node(), "count");
    for (const pugi::xpath_node& found : xml.root().select_nodes("//accessor")) {
        const pugi::xml_node accessor = found.node();
        const auto length = lengths.find(accessor.attribute("source").value());
        if (length == lengths.end()) continue;
        const int64_t stride = std::max<int64_t>(numberOf(accessor, "stride"), 1);
        const int64_t firstEnd =
            numberOf(accessor, "offset") + std::clamp<int64_t>(valuesInElement(accessor), 1, stride);
        const int64_t fitting = firstEnd > length->second ? 0 : 1 + (length->second - firstEnd) / stride;
        accessor.attribute("count") = std::min(numberOf(accessor, "count"), fitting);
    }
}

void checkSkins(const Xml& xml) {
    Counts counts;
    for (const pugi::xpath_node& source : xml.root().select_nodes("//source[@id]"))
        counts[urlOf(source.node())] = numberOf(source.node().child("technique_common").child("accessor"), "count");
    for (const pugi::xpath_node& found :
         xml.root().select_nodes("library_controllers/controller/skin/vertex_weights[v]"))
        checkInfluences(xml, found.node(), counts);
}

}  // namespace lanegl::scene::importer
