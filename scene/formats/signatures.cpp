#include "formats/signatures.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "formats/strings.hpp"

namespace lanegl::scene {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::string_view text;
    std::string_view suffix;
};

constexpr Signature magicNumbers[] = {
    {"glTF", ".glb"},         {"Kaydara FBX Binary", ".fbx"},
    {"\x1F\x8B\x08", ".spz"}, {"NGSP", ".spz"},
    {"BLENDER", ".blend"},    {"PXR-USDC", ".usdc"},
    {"#usda", ".usda"},       {"ISO-10303-21", ".step"},
    {"#VRML", ".wrl"},        {"DRACO", ".drc"},
    {"LASF", ".las"},         {"\xD0\xCF\x11\xE0", ".max"},
};
// These are in lower case.
constexpr Signature firstWords[] = {{"ply", ".ply"}, {"solid", ".stl"}, {"{", ".gltf"}, {"; fbx", ".fbx"}};
constexpr Signature earlyWords[] = {{"<collada", ".dae"}, {"fbxheaderextension:", ".fbx"}};
constexpr Signature zippedNames[] = {{".model", ".3mf"}, {".dae", ".zae"}, {".usd", ".usdz"}};

template <class T>
T valueAt(std::string_view contents, size_t offset) {
    T value{};
    if (offset + sizeof value <= contents.size()) std::memcpy(&value, contents.data() + offset, sizeof value);
    return value;
}

bool hasSizeOfStl(std::string_view contents) {
    return contents.size() == 84 + 50 * size_t(valueAt<uint32_t>(contents, 80));
}

// A record of 32 bytes starts with a position and three scales, and ends with a unit quaternion in bytes.
bool holdsSplatRecords(std::string_view contents) {
    constexpr size_t recordBytes = 32;
    if (contents.empty() || contents.size() % recordBytes != 0) return false;
    for (size_t at = 0; at < std::min(contents.size(), 16 * recordBytes); at += recordBytes) {
        double squares = 0;
        for (const uint8_t part : contents.substr(at + 28, 4)) squares += std::pow((part - 128) / 128.0, 2);
        const auto scale = valueAt<float>(contents, at + 12);
        if (!(scale >= 0 && scale < 1e6f) || std::abs(squares - 1) > 0.1) return false;
    }
    return true;
}

// Its keyword, after any comments, is OFF with letters before it that say what a vertex has.
bool startsAsOff(std::string_view text) {
    while (text.starts_with('#')) {
        text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
        text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    }
    return text.substr(std::min(text.find_first_not_of("stcn4"), text.size())).starts_with("off");
}

// A ZIP file ends with the list of its names.
std::string_view suffixOfArchive(std::string_view contents) {
    constexpr size_t listBytes = 1 << 16;
    const std::string list =
        inLowerCase(std::string(contents.substr(contents.size() - std::min(contents.size(), listBytes))));
    for (const auto& [text, suffix] : zippedNames)
        if (list.find(text, list.find("pk\1\2")) != list.npos) return suffix;
    return ".zip";
}

}  // namespace

bool startsAsGlb(std::string_view contents) { return contents.starts_with("glTF\2\0\0\0"sv); }

bool startsAsLfsPointer(std::string_view contents) { return contents.starts_with("version https://git-lfs."); }

std::string_view suffixByContents(std::string_view contents) {
    if (hasSizeOfStl(contents) && !startsAsGlb(contents)) return ".stl";
    for (const auto& [text, suffix] : magicNumbers)
        if (contents.starts_with(text)) return suffix;
    if (contents.starts_with("PK\3\4")) return suffixOfArchive(contents);
    if (contents.starts_with("MM") && valueAt<uint32_t>(contents, 2) == contents.size()) return ".3ds";
    if (holdsSplatRecords(contents)) return ".splat";

    std::string start = inLowerCase(std::string(contents.substr(contents.starts_with("\xEF\xBB\xBF") ? 3 : 0, 4096)));
    if (isUtf16(contents)) std::erase(start, '\0');
    start.erase(0, start.find_first_not_of(" \t\r\n"));
    for (const auto& [text, suffix] : firstWords)
        if (start.starts_with(text)) return suffix;
    for (const auto& [text, suffix] : earlyWords)
        if (start.find(text) != start.npos) return suffix;
    if (startsAsOff(start)) return ".off";
    // Binary STL has no signature, but its count of triangles has a zero byte, or else their attributes do.
    return start.find('\0') != start.npos ? ".stl" : ".obj";
}

}  // namespace lanegl::scene
