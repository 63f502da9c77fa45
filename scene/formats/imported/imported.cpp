#include "formats/imported/imported.hpp"

#include "formats/gltf/named.hpp"
#include "formats/imported/check.hpp"
#include "formats/imported/materials.hpp"
#include "formats/imported/process.hpp"
#include "model/animation.hpp"

namespace lanegl::scene::imported {
namespace {

Animation chooseAnimation(std::span<const Take> takes, const std::optional<std::string>& wanted) {
    std::vector<std::string_view> names;
    for (const Take& take : takes) names.emplace_back(take.clip.name);
    const bool playsAll = wanted == "all" && !gltf::findNamed(names, "all");
    if (!takes.empty() && !playsAll)
        return takes[wanted ? gltf::chooseNamed(names, *wanted, "animation") : 0].animation;
    Animation all;
    for (const auto& [clip, animation] : takes) {
        std::ranges::copy(animation.channels, std::back_inserter(all.channels));
        all.restPoses.insert(animation.restPoses.begin(), animation.restPoses.end());
    }
    return all;
}

Model read(Source& source, const std::string& format) {
    Import import;
    Decoder(runImporter(format, source.contents()))(import);
    if (!import.failure.empty()) throw Error("{}", printable(import.failure));
    checkImport(import);
    addMaterials(import, source);

    Model& model = import.model;
    if (model.meshes.empty() && !model.warnings.empty())
        throw Error("the model has nothing to draw: {}", model.warnings[0]);
    model.roots = {0};
    model.hasHierarchy = true;
    for (const Take& take : import.takes) model.clips.push_back(take.clip);
    // Even at rest, or setting a time would have the file imported again.
    const LoadOptions& options = source.options;
    model.animation = chooseAnimation(import.takes, options.animation);
    if (options.time || options.animation) animate(model, options.time.value_or(0));
    return std::move(model);
}

}  // namespace

Model readFbx(Source& source) { return read(source, "fbx"); }
Model readCollada(Source& source) { return read(source, "collada"); }
Model read3mf(Source& source) { return read(source, "3mf"); }
Model readOff(Source& source) { return read(source, "off"); }
Model read3ds(Source& source) { return read(source, "3ds"); }

}  // namespace lanegl::scene::imported
