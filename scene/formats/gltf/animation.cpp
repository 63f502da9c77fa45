#include "formats/gltf/animation.hpp"

#include <algorithm>

#include "formats/gltf/choice.hpp"
#include "formats/gltf/named.hpp"
#include "formats/strings.hpp"
#include "model/animation.hpp"

namespace lanegl::scene::gltf {
namespace {

struct NamedInterpolation {
    std::string_view name;
    Interpolation kind;
};
constexpr NamedInterpolation interpolations[] = {
    {"LINEAR", Interpolation::Linear}, {"STEP", Interpolation::Step}, {"CUBICSPLINE", Interpolation::CubicSpline}};

struct NamedProperty {
    std::string_view name;
    Channel::Property property;
    int size;  // of the output's elements
};
constexpr NamedProperty paths[] = {{"translation", Channel::Property::Translation, 3},
                                   {"rotation", Channel::Property::Rotation, 4},
                                   {"scale", Channel::Property::Scale, 3},
                                   {"weights", Channel::Property::Weights, 1}};
constexpr NamedProperty visibility{"extensions/KHR_node_visibility/visible", Channel::Property::Visibility, 1};

struct Target {
    size_t node;
    NamedProperty path;
};

std::vector<Json> chooseAnimations(std::vector<Json> animations, const LoadOptions& options) {
    if (animations.empty() || (options.animation == "all" && !findNamed(animations, "all"))) return animations;
    return {animations[options.animation ? chooseNamed(animations, *options.animation, "animation") : 0]};
}

// KHR_animation_pointer can name nearly anything in the document. Nothing, unless it is a property of a node.
std::optional<Target> parsePointer(std::string_view pointer, size_t nodes) {
    constexpr std::string_view start = "/nodes/";
    const size_t slash = pointer.find('/', start.size());
    if (!pointer.starts_with(start) || slash == std::string_view::npos) return std::nullopt;
    const std::optional<size_t> node = parseNumber<size_t>(pointer.substr(start.size(), slash - start.size()));
    const std::string_view property = pointer.substr(slash + 1);
    if (!node || *node >= nodes) return std::nullopt;
    if (property == visibility.name) return Target{*node, visibility};
    const auto* path = std::ranges::find(paths, property, &NamedProperty::name);
    return path == std::end(paths) ? std::nullopt : std::optional(Target{*node, *path});
}

std::optional<Target> readTarget(const Json& json, size_t nodes, std::vector<std::string>& warnings) {
    if (const Json pointer = json["extensions"]["KHR_animation_pointer"]["pointer"]) {
        const std::optional<Target> target = parsePointer(pointer.text(), nodes);
        if (!target) warn(warnings, fmt::format("the animation of {} is left out", printable(pointer.text())));
        return target;
    }
    if (!json["node"]) return std::nullopt;  // another extension names the target
    return Target{json["node"].index(nodes, "nodes"), choose(json["path"], paths, &NamedProperty::name)};
}

Channel readChannel(const Json& sampler, const Target& target, Data& data, Budget& weights) {
    Channel channel{.node = target.node, .property = target.path.property, .output = data.vectors(sampler["output"])};
    if (const Json name = sampler["interpolation"])
        channel.interpolation = choose(name, interpolations, &NamedInterpolation::name).kind;
    channel.input = data.vectors(sampler["input"]);
    if (channel.input.size != 1) sampler["input"].fail("must name an accessor of scalars");
    const Accessor& output = channel.output;
    if (channel.property == Channel::Property::Weights) {
        if (output.size != 1 || output.count % channel.rows() != 0)
            sampler["output"].fail(fmt::format("must have a multiple of {} scalars", channel.rows()));
        weights.spend(channel.columns());
    } else if (output.size != target.path.size || output.count != channel.rows()) {
        sampler["output"].fail(fmt::format("must have {} elements of {} components", channel.rows(), target.path.size));
    }
    return channel;
}

// A damaged animation fails only when it is played.
double lastKeyframeOf(const Json& samplers, Data& data, const Model& model) try {
    double seconds = 0;
    for (const Json& sampler : samplers.items()) {
        if (data.isEmpty(sampler["input"])) continue;
        const Accessor times = data.vectors(sampler["input"]);
        seconds = std::max(seconds, lastTimeIn(model.buffers, times));
    }
    return seconds;
} catch (const Error&) {
    return 0;
}

}  // namespace

void readClips(const Json& document, Data& data, bool mayReadKeyframes, Model& model) {
    const std::vector<Json> animations = document["animations"].items();
    if (animations.empty()) return;
    const std::vector<std::optional<double>> stated = document["accessors"].numbersAt("/max/0");
    const auto lengthOf = [&](const Json& samplers) {
        double seconds = 0;
        bool isStated = true;
        for (const std::optional<double> input : samplers.numbersAt("/input")) {
            const auto time = input >= 0 && input < double(stated.size()) ? stated[size_t(*input)] : std::nullopt;
            isStated &= time.has_value();
            seconds = std::max(seconds, time.value_or(0));
        }
        if (isStated) return seconds;
        return mayReadKeyframes ? lastKeyframeOf(samplers, data, model) : 0;
    };
    for (const Json& animation : animations)
        model.clips.push_back({nameOf(animation), lengthOf(animation["samplers"])});
}

std::vector<Channel> readChannels(const Json& document, Data& data, const LoadOptions& options,
                                  std::vector<std::string>& warnings) {
    std::vector<Channel> channels;
    const size_t nodes = document["nodes"].size();
    Budget weights = weightLimit;
    for (const Json& animation : chooseAnimations(document["animations"].items(), options)) {
        const std::vector<Json> samplers = animation["samplers"].items();
        for (const Json& channel : animation["channels"].items()) {
            const std::optional<Target> target = readTarget(channel["target"], nodes, warnings);
            if (!target) continue;
            const Json& sampler = samplers[channel["sampler"].index(samplers.size(), "samplers")];
            if (!data.isEmpty(sampler["input"])) channels.push_back(readChannel(sampler, *target, data, weights));
        }
    }
    return channels;
}

}  // namespace lanegl::scene::gltf
