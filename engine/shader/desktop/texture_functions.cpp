#include "shader/desktop/texture_functions.hpp"

#include <algorithm>

namespace lanegl::glsl::desktop {
namespace {

using enum TextureFunction::Kind;

struct Target {
    std::string_view name;
    int dimensions;
    bool hasLevels, isFiltered;
    Since byName{Since::never};  // of the functions that have the target in their names, such as texture2D

    bool isArray() const { return name.ends_with("Array"); }
    bool isCube() const { return name == "Cube"; }
    bool isMultisample() const { return name.starts_with("2DMS"); }
};

// Longer names first, where one starts with another.
constexpr Target targets[] = {
    {"1DArray", 1, true, true, {Since::never, extension::textureArray}},
    {"2DArray", 2, true, true, {Since::never, extension::textureArray}},
    {"2DRect", 2, false, true, {Since::never, extension::rectangle}},
    {"2DMSArray", 2, false, false},
    {"2DMS", 2, false, false},
    {"1D", 1, true, true, {110}},
    {"2D", 2, true, true, {110}},
    {"3D", 3, true, true, {110}},
    {"Cube", 3, true, true, {110}},
    {"Buffer", 1, false, false},
};

std::string floats(int count) { return count == 1 ? "float" : concat("vec", count); }
std::string ints(int count) { return count == 1 ? "int" : concat("ivec", count); }

// What follows the sampler, in each overload.
using Parameters = std::vector<std::string>;

Parameters fetchParameters(const TextureFunction& function, const Target& target) {
    if (target.isCube() || (function.hasOffset && !target.isFiltered)) return {};
    return {concat(",", ints(target.dimensions + target.isArray()),
                   target.hasLevels || target.isMultisample() ? ",int" : "",
                   function.hasOffset ? "," + ints(target.dimensions) : "")};
}

Parameters sampleParameters(const TextureFunction& function, const Target& target, bool isShadow, Stage stage) {
    const int place = target.dimensions + target.isArray();
    const int coordinates = isShadow ? std::max(place, 2) + 1 : place;
    const bool isFull = isShadow && coordinates == 4;
    if (!target.isFiltered || (function.isProjective && (target.isArray() || target.isCube())) ||
        (function.hasOffset && target.isCube()) || (function.hasLod && (!target.hasLevels || isFull)))
        return {};

    std::string rest = function.hasLod ? ",float" : "";
    if (function.hasGradients) rest = concat(",", floats(target.dimensions), ",", floats(target.dimensions));
    if (function.hasOffset) rest += "," + ints(target.dimensions);
    const bool takesBias = stage == Stage::Fragment && target.hasLevels && !function.hasLod && !function.hasGradients &&
                           !(isFull && target.isArray());
    Parameters overloads;
    for (int count = coordinates + function.isProjective; count <= 4; ++count) {
        // The divisor may also be the last of four.
        if (count != coordinates + function.isProjective && !(function.isProjective && count == 4)) continue;
        overloads.push_back(concat(",", floats(count), rest));
        if (takesBias) overloads.push_back(overloads.back() + ",float");
    }
    return overloads;
}

class Declarer {
public:
    Declarer(std::string_view name, const Dialect& dialect, const Words& words)
        : name(name), rest(name), dialect(dialect), words(words) {}

    TextureOverloads run() {
        const bool isShadow = take("shadow");
        if (!isShadow && take("texelFetch")) {
            function.kind = Fetch;
        } else if (!isShadow && !take("texture")) {
            return {};
        }
        const Target* target = std::ranges::find_if(targets, [&](const Target& row) { return take(row.name); });
        if (target != std::end(targets)) {
            declareForNamedTarget(*target, isShadow);
        } else if (!isShadow && dialect.has({130})) {
            declareForAllTargets();
        }
        return {function, prototypes};
    }

private:
    bool take(std::string_view part) {
        if (!rest.starts_with(part)) return false;
        rest.remove_prefix(part.size());
        return true;
    }

    void declareForNamedTarget(const Target& target, bool isShadow) {
        if (function.kind != Sample || !dialect.has(target.byName) || (isShadow && target.dimensions == 3)) return;
        function.isProjective = take("Proj");
        function.hasLod = take("Lod");
        function.hasGradients = !function.hasLod && take("GradARB");
        const bool isFragment = dialect.language.stage == Stage::Fragment;
        if (!rest.empty() || (function.hasLod && isFragment && !dialect.has({130, extension::textureLod})) ||
            (function.hasGradients && !dialect.has({Since::never, extension::textureLod})))
            return;
        declare("vec4", "", target, isShadow);
    }

    void declareForAllTargets() {
        if (function.kind == Sample && take("Size")) function.kind = Size;
        function.isProjective = function.kind == Sample && take("Proj");
        function.hasLod = function.kind == Sample && take("Lod");
        function.hasGradients = function.kind == Sample && !function.hasLod && take("Grad");
        function.hasOffset = function.kind != Size && take("Offset");
        if (!rest.empty()) return;
        for (const Target& target : targets) {
            const std::string size = ints(target.dimensions + target.isArray() - target.isCube());
            for (const std::string_view prefix : {"", "i", "u"})
                declare(function.kind == Size ? size : concat(prefix, "vec4"), prefix, target, false);
            if (function.kind != Fetch) declare(function.kind == Size ? size : "float", "", target, true);
        }
    }

    void declare(std::string_view result, std::string_view prefix, const Target& target, bool isShadow) {
        const std::string sampler = concat(prefix, "sampler", target.name, isShadow ? "Shadow" : "");
        if (!words.contains(sampler) || !findBasicType(sampler)) return;
        const Parameters overloads = function.kind == Size ? Parameters{target.hasLevels ? ",int" : ""}
                                     : function.kind == Fetch
                                         ? fetchParameters(function, target)
                                         : sampleParameters(function, target, isShadow, dialect.language.stage);
        for (const std::string& parameters : overloads)
            prototypes += concat(result, " ", name, "(", sampler, parameters, ");");
    }

    std::string_view name, rest;
    const Dialect& dialect;
    const Words& words;
    TextureFunction function;
    std::string prototypes;
};

}  // namespace

TextureOverloads declareTextureFunction(std::string_view name, const Dialect& dialect, const Words& words) {
    return Declarer(name, dialect, words).run();
}

}  // namespace lanegl::glsl::desktop
