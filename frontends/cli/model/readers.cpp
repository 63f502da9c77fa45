#include "cli/model/readers.hpp"

#include <algorithm>

#include "cli/gltf/gltf.hpp"
#include "cli/model/check.hpp"
#include "cli/obj/obj.hpp"
#include "cli/pack/packed_model.hpp"
#include "cli/ply/ply.hpp"
#include "cli/stl/stl.hpp"
#include "cli/support/error.hpp"
#include "cli/support/files.hpp"

namespace lanegl::cli {
namespace {

// A reader sees to it that the indices between the model's lists are in range. readModel checks the rest.
struct Reader {
    std::string_view suffix;  // of the file's name, in lower case
    Model (*read)(Source& source);
};

constexpr Reader readers[] = {
    {".gltf", gltf::read}, {".glb", gltf::read},         {".obj", obj::read},  {".ply", ply::read},
    {".stl", stl::read},   {".layout.json", pack::read}, {".bin", pack::read},
};

const Reader& readerFor(const std::filesystem::path& path) {
    std::string known;
    for (const Reader& reader : readers) {
        if (hasSuffix(path, reader.suffix)) return reader;
        known += fmt::format("{}{}", known.empty() ? "" : ", ", reader.suffix);
    }
    throw Error("not a kind of model that can be read: the name must end in one of {}", known);
}

}  // namespace

bool isModelName(const std::filesystem::path& path) {
    // Most files that end in .bin are the buffers of other models.
    return !hasSuffix(path, ".bin") &&
           std::ranges::any_of(readers, [&](const Reader& reader) { return hasSuffix(path, reader.suffix); });
}

Model readModel(const std::filesystem::path& path, const LoadOptions& options) {
    Source source(path, options);
    Model model = readerFor(path).read(source);
    std::ranges::copy(source.namedFiles(), std::back_inserter(model.files));
    if (options.animation && !model.hasAnimations) warn(model.warnings, "the model has no animations");
    if (options.variant && !model.hasVariants) warn(model.warnings, "the model has no variants");
    checkModel(model);
    return model;
}

}  // namespace lanegl::cli
