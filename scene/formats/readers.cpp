#include "formats/readers.hpp"

#include <algorithm>

#include "formats/files.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/obj/obj.hpp"
#include "formats/packed/packed.hpp"
#include "formats/ply/ply.hpp"
#include "formats/splats/splats.hpp"
#include "formats/stl/stl.hpp"
#include "formats/strings.hpp"
#include "model/check.hpp"
#include "model/error.hpp"

namespace lanegl::scene {
namespace {

// A reader sees to it that the indices between the model's lists are in range. readModel checks the rest.
struct Reader {
    std::string_view suffix;  // of the file's name, in lower case
    Model (*read)(Source& source);
};

constexpr Reader readers[] = {
    {".gltf", gltf::read},  {".glb", gltf::read},          {".obj", obj::read},
    {".ply", ply::read},    {".stl", stl::read},           {".layout.json", packed::read},
    {".bin", packed::read}, {".splat", splats::readSplat}, {".spz", splats::readSpz},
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

std::string suffixFor(std::string_view contents, std::string_view format) {
    if (!format.empty()) {
        std::string suffix = (format.starts_with('.') ? "" : ".") + inLowerCase(std::string(format));
        const Reader* reader = std::ranges::find(readers, suffix, &Reader::suffix);
        require(reader != std::end(readers) && reader->read != packed::read,
                "the format must be glb, gltf, obj, ply or stl, not \"{}\"", printable(format));
        return suffix;
    }
    if (contents.starts_with("glTF")) return ".glb";
    std::string_view start = contents.substr(contents.starts_with("\xEF\xBB\xBF") ? 3 : 0, 1024);
    start.remove_prefix(std::min(start.find_first_not_of(" \t\r\n"), start.size()));
    const auto startsWith = [&](std::string_view word) {
        return equalIgnoringCase(start.substr(0, word.size()), word);
    };
    if (startsWith("ply")) return ".ply";
    // Binary STL has no signature, but its count of triangles has a zero byte, or else their attributes do.
    if (startsWith("solid") || (!isUtf16(contents) && start.find('\0') != start.npos)) return ".stl";
    return startsWith("{") ? ".gltf" : ".obj";
}

Model readModel(const std::filesystem::path& path, const LoadOptions& options) {
    Source source(path, options);
    return readModel(source);
}

Model readModel(Source& source) {
    const LoadOptions& options = source.options;
    Model model = readerFor(source.path).read(source);
    std::ranges::copy(source.namedFiles(), std::back_inserter(model.files));
    if (options.animation && model.clips.empty()) warn(model.warnings, "the model has no animations");
    if (options.variant && model.variants.empty()) warn(model.warnings, "the model has no variants");
    checkModel(model);
    return model;
}

}  // namespace lanegl::scene
