#include "formats/readers.hpp"

#include <algorithm>

#include "formats/files.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/imported/imported.hpp"
#include "formats/obj/obj.hpp"
#include "formats/packed/packed.hpp"
#include "formats/ply/ply.hpp"
#include "formats/signatures.hpp"
#include "formats/splats/splats.hpp"
#include "formats/stl/stl.hpp"
#include "formats/strings.hpp"
#include "formats/text.hpp"
#include "model/check.hpp"
#include "model/error.hpp"

namespace lanegl::scene {
namespace {

namespace fs = std::filesystem;

constexpr Format readable[] = {
    {"glTF", ".gltf .glb .vrm", gltf::read},
    {"OBJ", ".obj", obj::read},
    {"PLY", ".ply", ply::read},
    {"STL", ".stl", stl::read},
    {"FBX", ".fbx", imported::readFbx},
    {"Collada", ".dae .zae", imported::readCollada},
    {"3MF", ".3mf", imported::read3mf},
    {"OFF", ".off", imported::readOff},
    {"3DS", ".3ds", imported::read3ds},
    {"Gaussian splats", ".splat", splats::readSplat},
    {"SPZ", ".spz", splats::readSpz},
    {"LaneGL pack", ".layout.json .bin", packed::read},
};

// Other formats that models come in. Suffixes that as often mean something else, such as .json and .mesh, are not here.
constexpr Format unread[] = {
    {"3ds Max", ".max"},
    {"Alembic", ".abc"},
    {"AMF", ".amf"},
    {"AutoCAD", ".dwg .dxf"},
    {"Blender", ".blend"},
    {"Cinema 4D", ".c4d"},
    {"bare Draco", ".drc"},
    {"E57", ".e57"},
    {"Fusion", ".f3d"},
    {"IFC", ".ifc"},
    {"IGES", ".iges .igs"},
    {"KMZ", ".kmz"},
    {"KSPLAT", ".ksplat"},
    {"LAS", ".las .laz"},
    {"LightWave", ".lwo"},
    {"MagicaVoxel", ".vox"},
    {"Maya", ".ma .mb"},
    {"MikuMikuDance", ".pmx"},
    {"Open CASCADE", ".brep"},
    {"PCD", ".pcd"},
    {"PTS, PTX and XYZ", ".pts .ptx .xyz"},
    {"Quake and Doom", ".md2 .md5mesh"},
    {"Rhino", ".3dm"},
    {"SketchUp", ".skp"},
    {"SOG", ".sog"},
    {"SolidWorks", ".sldasm .sldprt"},
    {"STEP", ".step .stp"},
    {"USD", ".usd .usda .usdc"},
    {"USDZ", ".usdz"},
    {"VRML", ".vrml .wrl"},
    {"VTK", ".vtk .vtp .vtu"},
    {"X3D", ".x3d .x3db .x3dv"},
    {"ZBrush", ".zpr .ztl"},
};

// Folders of models hold thousands of these, which are not worth opening.
constexpr Format companions[] = {{"image", ".png .jpg .jpeg .webp .tga .bmp .tif .tiff .exr .npy"}, {"MTL", ".mtl"}};

// Null if there is none.
const Format* findByName(std::span<const Format> formats, const fs::path& path) {
    for (const Format& format : formats)
        for (TextReader suffixes(format.suffixes); !suffixes.atEndOfLine();)
            if (hasSuffix(path, suffixes.word())) return &format;
    return nullptr;
}

std::string readableSuffixes(bool withPacked) {
    std::string list;
    for (const Format& format : readable)
        if (withPacked || format.read != packed::read) list += fmt::format(" {}", format.suffixes);
    return list.substr(1);
}

SharedBytes startOf(const InputFile& file) { return file.read(0, signatureBytes); }

bool isGzipName(const fs::path& path) { return hasSuffix(path, ".gz") && path.has_extension(); }

}  // namespace

std::span<const Format> readableFormats() { return readable; }

const Format& formatOf(const Source& source) {
    const Format* const named = findByName(readable, source.path);
    const SharedBytes start = startOf(source.open());
    if (startsAsGlb(start.text())) return readable[0];
    if (startsAsLfsPointer(start.text()))
        throw Error("it is only a Git LFS pointer: fetch the model with git lfs pull");
    if (named) return *named;
    if (const Format* const format = findByName(unread, source.path))
        throw Error("{} files are not read: export the model as glTF", format->name);
    if (isGzipName(source.path) || hasSuffix(source.path, ".zip"))
        throw Error("archives are not read: unpack it first");
    throw Error("not a kind of model that can be read: the name must end in one of {}", readableSuffixes(true));
}

bool isModelName(const fs::path& path) {
    // Most files that end in .bin are the buffers of other models.
    return !hasSuffix(path, ".bin") && findByName(readable, path);
}

bool looksLikeModel(const fs::path& file) try {
    const fs::path name = isGzipName(file) ? file.stem() : file;
    if (isModelName(name) || findByName(unread, name)) return true;
    return !findByName(companions, file) && startsAsGlb(startOf(InputFile(file)).text());
} catch (const Error&) {
    return false;
}

std::string suffixFor(std::string_view contents, std::string_view format) {
    if (format.empty()) return std::string(suffixByContents(contents));
    std::string suffix = (format.starts_with('.') ? "" : ".") + inLowerCase(std::string(format));
    const Format* const named = findByName(readable, "model" + suffix);
    require(named && named->read != packed::read && suffix.find_first_of("./", 1) == suffix.npos,
            "the format must be one of {}, not {}", readableSuffixes(false), inQuotes(format));
    return suffix;
}

Model readModel(const fs::path& path, const LoadOptions& options) {
    Source source(path, options);
    return readModel(source);
}

Model readModel(Source& source) {
    const LoadOptions& options = source.options;
    Model model = formatOf(source).read(source);
    std::ranges::copy(source.namedFiles(), std::back_inserter(model.files));
    if (options.animation && model.clips.empty()) warn(model.warnings, "the model has no animations");
    if (options.variant && model.variants.empty()) warn(model.warnings, "the model has no variants");
    checkModel(model);
    return model;
}

}  // namespace lanegl::scene
