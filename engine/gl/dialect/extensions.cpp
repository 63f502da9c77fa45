#include "gl/dialect/extensions.hpp"

#include <algorithm>

#include "features/desktop_extensions.hpp"
#include "features/extension_table.hpp"

namespace lanegl::core {
namespace {

bool equalIgnoringCase(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](char x, char y) { return lower(x) == lower(y); });
}

}  // namespace

Extensions::Extensions(const Dialect& dialect) : dialect(&dialect) {
    for (const CoreFeatures& core : table::cores)
        if (dialect.isIn(core.dialects)) features.add(core.features);
    for (const Extension& extension : table::extensions)
        if (dialect.isIn(extension.es.dialects)) features.add(extension.feature);
}

bool Extensions::enable(std::string_view name) {
    for (const Extension& extension : table::extensions) {
        if (!dialect->isIn(extension.webGl.dialects) || !equalIgnoringCase(extension.webGl.name, name)) continue;
        features.add(extension.feature);
        features.add(extension.alsoEnables);
        return true;
    }
    return false;
}

std::vector<std::string_view> Extensions::names() const {
    std::vector<std::string_view> result;
    for (const Extension& extension : table::extensions)
        if (const std::string_view name = extension.nameIn(dialect->bit); !name.empty()) result.push_back(name);
    for (const ExtensionName& extension : table::desktopExtensions)
        if (dialect->isIn(extension.dialects)) result.push_back(extension.name);
    std::ranges::sort(result);
    return result;
}

FeatureSet Extensions::shaderExtensions() const {
    FeatureSet result;
    for (const Extension& extension : table::extensions)
        if (!extension.nameIn(dialect->bit).empty() && has(extension.feature) && !extension.glsl.name.empty())
            result.add(extension.feature);
    return result;
}

std::string_view Extensions::providerOf(Feature feature) const {
    for (const Extension& extension : table::extensions)
        if (const std::string_view name = extension.nameIn(dialect->bit); !name.empty() && extension.feature == feature)
            return name;
    if (dialect->isIn(inWebGl)) return webGl2.name;
    for (const Dialect* other : {&es3, &glCore, &glLegacy})
        if (Extensions(*other).has(feature)) return other->name;
    return "WebGL";
}

}  // namespace lanegl::core
