#include "cli/info/model_report.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "cli/support/json_writer.hpp"
#include "cli/support/option_values.hpp"
#include "formats/readers.hpp"

namespace lanegl::cli {
namespace {

constexpr std::pair<std::string_view, size_t SceneInfo::*> counts[] = {{"triangles", &SceneInfo::triangles},
                                                                       {"lines", &SceneInfo::lines},
                                                                       {"points", &SceneInfo::points},
                                                                       {"splats", &SceneInfo::splats},
                                                                       {"vertices", &SceneInfo::vertices}};

std::string_view projectionOf(const CameraInfo& camera) { return camera.orthographic ? "orthographic" : "perspective"; }

std::string nameText(const std::string& name) { return name.empty() ? "(no name)" : printable(name); }
std::string textOf(const std::string& name) { return nameText(name); }
std::string textOf(const CameraInfo& camera) {
    return fmt::format("{}, {}", nameText(camera.name), projectionOf(camera));
}
std::string textOf(const AnimationInfo& clip) { return fmt::format("{}, {:g} s", nameText(clip.name), clip.seconds); }

std::string textOf(const TextureInfo& texture) {
    const auto [width, height] = texture.size;
    return nameText(texture.name) + (width > 0 ? fmt::format(", {}x{}", width, height) : ", unreadable");
}

// Six digits, and more for a coordinate that is larger than the model, so that it is as exact wherever the model lies.
std::string coordinatesText(const Vector3& point, double modelSize) {
    const auto exponentOf = [](double value) { return std::floor(std::log10(std::abs(value))); };
    std::vector<std::string> texts;
    for (const double value : point) {
        const double more = std::abs(value) > modelSize ? exponentOf(value) - exponentOf(modelSize) : 0;
        texts.push_back(fmt::format("{:.{}g}", value + 0.0, 6 + int(std::min(more, 9.0))));  // no sign on zero
    }
    return fmt::format("{}", fmt::join(texts, ", "));
}

std::string row(std::string_view label, const auto& value) { return fmt::format("  {:12}{}\n", label, value); }

// Numbered where an option takes the number.
template <class Item>
std::string listText(std::string_view label, const std::vector<Item>& items, bool isNumbered) {
    std::string text = row(label, items.size());
    for (size_t i = 0; i < items.size(); ++i)
        text += fmt::format("    {}{}\n", isNumbered ? fmt::format("{}: ", i) : "", textOf(items[i]));
    return text;
}

std::string jsonOf(const std::string& name) { return jsonString(asUtf8(name)); }
JsonObject named(const std::string& name) { return JsonObject().add("name", jsonOf(name)); }
std::string jsonOf(const AnimationInfo& clip) { return named(clip.name).add("seconds", clip.seconds).text(); }
std::string jsonOf(const CameraInfo& camera) {
    return named(camera.name).addString("type", projectionOf(camera)).text();
}

std::string jsonOf(const TextureInfo& texture) {
    return named(texture.name).add("width", texture.size.width).add("height", texture.size.height).text();
}

template <class Item>
std::string listJson(const std::vector<Item>& items) {
    std::vector<std::string> texts(items.size());
    std::ranges::transform(items, texts.begin(), [](const Item& item) { return jsonOf(item); });
    return jsonArray(texts);
}

}  // namespace

ModelReport reportOn(const Input& input, const LoadOptions& options) try {
    if (!input.fault.empty()) throw Error("{}", input.fault);
    const LoadOptions reading = loadOptionsFor(input, options);
    const Scene scene(input.path, reading);
    return {.input = input.path,
            .format = std::string(formatOf(Source(input.path, reading)).name),
            .contents = scene.info(),
            .bounds = scene.bounds(),
            .up = scene.upAxis(),
            .warnings = scene.warnings(),
            .missing = scene.missing()};
} catch (const std::bad_alloc&) {
    return {.input = input.path, .failure = "out of memory"};
} catch (const std::exception& error) {
    return {.input = input.path, .failure = error.what()};
}

std::string asText(const ModelReport& report) {
    const SceneInfo& contents = report.contents;
    const auto& [low, high] = report.bounds;
    std::string text = printable(report.input) + '\n' + row("format", report.format);
    for (const auto& [label, count] : counts)
        if (contents.*count > 0) text += row(label, contents.*count);
    const Vector3 sides{high[0] - low[0], high[1] - low[1], high[2] - low[2]};
    const double size = std::ranges::max(sides);
    text += row("bounds", coordinatesText(low, size) + " to " + coordinatesText(high, size));
    text += row("size", coordinatesText(sides, size));
    text += row("up", axisNames[int(report.up)]);
    text += listText("materials", contents.materials, false) + listText("textures", contents.textures, false);
    text += listText("animations", contents.animations, true) + listText("cameras", contents.cameras, true);
    text += listText("variants", contents.variants, true);
    if (!report.warnings.empty()) text += listText("warnings", report.warnings, false);
    if (!report.missing.empty()) text += listText("missing", report.missing, false);
    return text;
}

std::string asJson(const ModelReport& report) {
    JsonObject json;
    json.add("input", jsonOf(report.input));
    if (!report.failure.empty()) return json.add("error", jsonOf(report.failure)).text() + '\n';
    const SceneInfo& contents = report.contents;
    json.addString("format", report.format);
    for (const auto& [key, count] : counts) json.add(key, contents.*count);
    json.add("bounds",
             JsonObject().add("min", jsonArray(report.bounds.min)).add("max", jsonArray(report.bounds.max)).text());
    json.addString("up", axisNames[int(report.up)]);
    json.add("materials", listJson(contents.materials)).add("textures", listJson(contents.textures));
    json.add("animations", listJson(contents.animations)).add("cameras", listJson(contents.cameras));
    json.add("variants", listJson(contents.variants));
    return json.add("warnings", listJson(report.warnings)).add("missing", listJson(report.missing)).text() + '\n';
}

}  // namespace lanegl::cli
