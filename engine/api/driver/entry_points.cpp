// From the tables of the three APIs to one function for each name.
#include <algorithm>
#include <span>
#include <string>
#include <unordered_map>

#include "desktop/parts.hpp"
#include "driver/refusals.hpp"
#include "legacy/legacy.hpp"

namespace lanegl::es {
namespace {

using EntryPoints = std::unordered_map<std::string_view, EntryPoint>;

// Of the EXT extensions that desktop OpenGL lists. Some others' calls changed their arguments on the way.
constexpr std::string_view promotedFromExt[] = {"glFramebufferTextureLayerEXT", "glGetTexParameterIivEXT",
                                                "glGetTexParameterIuivEXT",     "glProvokingVertexEXT",
                                                "glTexParameterIivEXT",         "glTexParameterIuivEXT"};

void addTables(EntryPoints& all, Api api, std::span<const EntryPointTable> tables) {
    for (const EntryPointTable table : tables)
        for (const EntryPoint& row : table()) {
            std::fill(row.choices->begin() + int(api), row.choices->end(), row.address);
            all[row.name] = row;
        }
}

EntryPoints gatherEntryPoints() {
    EntryPoints all;
    addTables(all, Api::Es, entryPointTables);
    addTables(all, Api::Core, desktop::entryPointTables);
    addTables(all, Api::Legacy, legacy::entryPointTables());
    return all;
}

// A call keeps its meaning as it moves between an extension and a core, so those of OpenGL ES serve under either name.
const EntryPoint* findRow(std::string_view name) {
    static const EntryPoints all = gatherEntryPoints();
    if (name.ends_with("ARB") || std::ranges::count(promotedFromExt, name) > 0) name.remove_suffix(3);
    for (const char* suffix : {"", "EXT", "OES", "KHR", "NV", "ANGLE"})
        if (const auto found = all.find(std::string(name) + suffix); found != all.end()) return &found->second;
    return nullptr;
}

}  // namespace

void* findEntryPoint(std::string_view name, Api api) {
    const EntryPoint* row = findRow(name);
    return row ? (*row->choices)[size_t(api)] : nullptr;
}

void* entryPointOfAllApis(std::string_view name) {
    const EntryPoint* row = findRow(name);
    if (!row) return makeRefusal(name);
    return std::ranges::count(*row->choices, row->address) == apiCount ? row->address : row->dispatcher;
}

}  // namespace lanegl::es
