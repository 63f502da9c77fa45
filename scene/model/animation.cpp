// glTF 2.0, section 3.11 and appendix C. Only the keyframes around the time are decoded.
#include "model/animation.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <ranges>

#include "model/accessors.hpp"

namespace lanegl::scene {
namespace {

glm::dvec4 hold(glm::dvec4 from, glm::dvec4, double) { return from; }

glm::dvec4 lerp(glm::dvec4 from, glm::dvec4 to, double t) { return from * (1 - t) + to * t; }

// By the shorter way round.
glm::dvec4 slerp(glm::dvec4 from, glm::dvec4 to, double t) {
    if (glm::dot(from, to) < 0) to = -to;
    const double angle = std::acos(std::min(glm::dot(from, to), 1.0));
    if (angle < 1e-6) return lerp(from, to, t);
    return (from * std::sin((1 - t) * angle) + to * std::sin(t * angle)) / std::sin(angle);
}

// A channel at one time.
class Curve {
public:
    Curve(const Model& model, const Channel& channel, double time) : buffers(model.buffers), channel(channel) {
        findKeyframe(time);
    }

    glm::dvec4 value(decltype(lerp) blend, size_t column = 0) const {
        const bool isSpline = channel.interpolation == Interpolation::CubicSpline;
        const auto row = [&](size_t step) {
            return element(channel.output,
                           ((isSpline ? 3 * keyframe + 1 : keyframe) + step) * channel.columns() + column);
        };
        const double t = progress;
        if (!(t > 0)) return row(0);
        if (!isSpline) return blend(row(0), row(1), t);
        return lerp(row(0), row(3), t * t * (3 - 2 * t)) + duration * t * (1 - t) * ((1 - t) * row(1) - t * row(2));
    }

    std::vector<float> weights() const {
        std::vector<float> values(channel.columns());
        for (size_t column = 0; column < values.size(); ++column) values[column] = float(value(lerp, column).x);
        return values;
    }

private:
    glm::dvec4 element(const Accessor& accessor, size_t index) const {
        return decodeVectors(buffers, slice(accessor, index, 1))[0];
    }

    // Before the first keyframe and after the last, the value is held.
    void findKeyframe(double time) {
        const Accessor& input = channel.input;
        // Keyframes are floats, and the one at 0.1 must count as reached at 0.1.
        const auto isReached = [&](size_t index) { return element(input, index).x <= double(float(time)); };
        const auto keyframes = std::views::iota(size_t(0), input.count);
        const auto reached = size_t(std::ranges::partition_point(keyframes, isReached) - keyframes.begin());
        keyframe = reached == 0 ? 0 : reached - 1;
        if (reached == 0 || reached == input.count || channel.interpolation == Interpolation::Step) return;
        const double start = element(input, keyframe).x;
        duration = element(input, reached).x - start;
        progress = (time - start) / duration;
    }

    std::span<const SharedBytes> buffers;
    const Channel& channel;
    size_t keyframe = 0;
    double duration = 0;  // until the next keyframe
    double progress = 0;  // towards it, from 0 to 1
};

}  // namespace

glm::dmat4 Trs::matrix() const {
    const glm::dquat turn = glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z));
    return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(turn), scale);
}

double lastTimeIn(std::span<const SharedBytes> buffers, const Accessor& input) {
    const double time = decodeVectors(buffers, slice(input, input.count - 1, 1))[0].x;
    return std::isfinite(time) ? std::max(time, 0.0) : 0;
}

void animate(Model& model, double time) {
    using enum Channel::Property;
    std::map<size_t, Trs> moved = model.animation.restPoses;
    for (const Channel& channel : model.animation.channels) {
        const Curve curve(model, channel, time);
        if (channel.property == Translation) moved.at(channel.node).translation = curve.value(lerp);
        if (channel.property == Rotation) moved.at(channel.node).rotation = curve.value(slerp);
        if (channel.property == Scale) moved.at(channel.node).scale = curve.value(lerp);
        if (channel.property == Weights) model.nodes[channel.node].morphWeights = curve.weights();
        if (channel.property == Visibility) model.nodes[channel.node].isVisible = curve.value(hold).x != 0;
    }
    for (const auto& [node, trs] : moved) model.nodes[node].transform = trs.matrix();
}

}  // namespace lanegl::scene
