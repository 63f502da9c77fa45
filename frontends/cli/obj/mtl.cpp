#include "cli/obj/mtl.hpp"

#include <algorithm>
#include <cmath>

#include "cli/model/limits.hpp"

namespace lanegl::cli::obj {
namespace {

template <class Value>
struct Statement {
    std::string_view keyword;
    std::optional<Value> Definition::* member;
};

constexpr Statement<glm::vec3> colors[] = {
    {"Kd", &Definition::diffuse}, {"Ks", &Definition::specular}, {"Ke", &Definition::emissive}};
constexpr Statement<float> numbers[] = {{"Ns", &Definition::shininess},
                                        {"d", &Definition::opacity},
                                        {"Tr", &Definition::transparency},
                                        {"Pr", &Definition::roughness},
                                        {"Pm", &Definition::metallic}};
constexpr Statement<TextureMap> maps[] = {
    {"map_Kd", &Definition::diffuseMap}, {"map_d", &Definition::opacityMap},    {"map_Ke", &Definition::emissiveMap},
    {"norm", &Definition::normalMap},    {"map_Kn", &Definition::normalMap},    {"bump", &Definition::bumpMap},
    {"map_bump", &Definition::bumpMap},  {"map_Pr", &Definition::roughnessMap}, {"map_Pm", &Definition::metallicMap}};
constexpr std::string_view ignoredMaps[] = {"map_Ks",   "map_Ns", "map_Ps", "map_Tr", "map_refl",
                                            "map_disp", "disp",   "decal",  "refl"};
// The options of a map that take one word and are not used.
constexpr std::string_view idleOptions[] = {"-blendu",  "-blendv", "-boost", "-cc",
                                            "-imfchan", "-texres", "-type",  "-colorspace"};

std::string_view peek(TextReader text) { return text.word(); }

// Passes over the next word if it is `keyword`.
bool take(TextReader& text, std::string_view keyword) {
    const bool isNext = equalIgnoringCase(peek(text), keyword);
    if (isNext) text.word();
    return isNext;
}

float readNumber(TextReader& text) {
    take(text, "-halo");
    const auto value = float(text.number());
    if (!std::isfinite(value)) throw Error("a number is not finite");
    return value;
}

// One number, and up to two more.
glm::vec3 readUpToThree(TextReader& text, float fallback) {
    glm::vec3 values(readNumber(text), fallback, fallback);
    for (int i = 1; i < 3 && parseReal(peek(text)); ++i) values[i] = readNumber(text);
    return values;
}

glm::vec3 readColor(TextReader& text) {
    const float red = readNumber(text);
    if (text.atEndOfLine()) return glm::vec3(red);
    const float green = readNumber(text);
    return {red, green, readNumber(text)};
}

// Returns false, having read nothing, if the file's name is next.
bool readOption(TextReader& text, TextureMap& map) {
    if (take(text, "-o"))
        map.offset = readUpToThree(text, 0);
    else if (take(text, "-s"))
        map.scale = readUpToThree(text, 1);
    else if (take(text, "-bm"))
        map.bumpScale = readNumber(text);
    else if (take(text, "-clamp"))
        map.isClamped = equalIgnoringCase(text.word(), "on");
    else if (take(text, "-t") || take(text, "-mm"))
        readUpToThree(text, 0);
    else if (std::ranges::any_of(idleOptions, [&](std::string_view option) { return take(text, option); }))
        text.word();
    else
        return false;
    return true;
}

// Options come before the name, which may have spaces. Some exporters put -bm after it.
std::optional<TextureMap> readMap(TextReader& text) {
    TextureMap map;
    while (readOption(text, map)) {
    }
    map.file = text.rest();
    if (const size_t place = map.file.find(" -bm "); place != std::string_view::npos) {
        TextReader option(map.file.substr(place));
        readOption(option, map);
        map.file = TextReader(map.file.substr(0, place)).rest();
    }
    return map.file.empty() ? std::nullopt : std::optional(map);
}

void readStatement(TextReader& text, std::string_view keyword, Definition& definition) {
    const auto is = [&](std::string_view name) { return equalIgnoringCase(keyword, name); };
    const auto readAny = [&](const auto& statements, auto read) {
        for (const auto& statement : statements)
            if (is(statement.keyword)) definition.*statement.member = read(text);
    };
    readAny(colors, readColor);
    readAny(numbers, readNumber);
    readAny(maps, readMap);
    if (std::ranges::any_of(ignoredMaps, is)) definition.ignoredMap = keyword;
}

}  // namespace

void readLibrary(std::string_view contents, std::string_view library, Definitions& definitions) {
    TextReader text(contents);
    text.namingLines([&] {
        for (Definition* definition = nullptr; text.findWord(); text.nextLine()) {
            const std::string_view keyword = text.word();
            if (equalIgnoringCase(keyword, "newmtl"))
                definition = &(definitions[text.rest()] = {.library = library});
            else if (definition)
                readStatement(text, keyword, *definition);
            materialLimit.check(definitions.size());
        }
    });
}

}  // namespace lanegl::cli::obj
