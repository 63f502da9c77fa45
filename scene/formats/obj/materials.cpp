#include "formats/obj/materials.hpp"

#include "model/building.hpp"

namespace lanegl::scene::obj {

Materials::Materials(Source& source, std::span<const std::string_view> statements, bool hasColors, Model& model)
    : source(source), hasColors(hasColors), model(model), converter(source, model) {
    // One statement may name several files, or one with spaces in its name.
    for (std::string_view names : statements) {
        while (!names.empty()) {
            constexpr std::string_view suffix = ".mtl";
            TextReader words(names);
            std::string_view word = words.word();
            while (!word.empty() && !(word.size() > suffix.size() &&
                                      equalIgnoringCase(word.substr(word.size() - suffix.size()), suffix)))
                word = words.word();
            addLibrary(TextReader(names.substr(0, names.size() - words.remainder().size())).rest());
            names = words.atEndOfLine() ? "" : words.remainder();
        }
    }
}

void Materials::addLibrary(std::string_view name) {
    if (!namesTried.insert(name).second) return;
    const auto read = [&] {
        const std::string library = source.locate(name);
        const SharedBytes contents = source.load(library);
        const auto [place, isNew] = libraries.try_emplace(contents.data(), library);
        return isNew ? readLibrary(contents.text(), place->second) : Definitions();
    };
    std::optional<Definitions> added = unlessMissing(unreadLibraries, [&] { return concerning(name, read); });
    if (!added) return;
    for (auto& [material, definition] : *added) definitions.insert_or_assign(material, std::move(definition));
    materialLimit.check(definitions.size());
}

size_t Materials::use(std::string_view name, bool hasCoordinates) {
    const auto [place, isNew] = used.try_emplace({name, hasCoordinates}, model.materials.size());
    if (!isNew) return place->second;
    const Definition* const definition = find(name);
    if (definition && !definition->fault.empty())
        warn(model.missing, fmt::format("{}: {}", printable(definition->library), definition->fault));
    model.materials.push_back(definition ? converter.convert(*definition, hasCoordinates, hasColors)
                                         : plainMaterial(hasColors));
    model.materials.back().name = name;
    return place->second;
}

const Definition* Materials::find(std::string_view name) {
    // A file that never chooses a material is meant to have the only one there is.
    const auto found = name.empty() && definitions.size() == 1 ? definitions.begin() : definitions.find(name);
    if (found != definitions.end()) return &found->second;
    if (name.empty() || name == "(null)") return nullptr;  // Blender's word for none
    if (unreadLibraries.empty()) warn(model.warnings, fmt::format("the material {} is not defined", inQuotes(name)));
    for (const std::string& message : unreadLibraries) warn(model.missing, message);
    return nullptr;
}

}  // namespace lanegl::scene::obj
