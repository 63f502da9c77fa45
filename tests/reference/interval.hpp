// The specification allows a little error nearly everywhere, so the reference works out every value that is allowed.
#pragma once

#include <algorithm>
#include <array>

namespace lanegl::test {

struct Interval {
    double low, high;

    Interval(double value = 0) : low(value), high(value) {}
    Interval(double low, double high) : low(low), high(high) {}

    double middle() const { return (low + high) / 2; }
    double width() const { return high - low; }
    Interval widened(double margin) const { return {low - margin, high + margin}; }
    Interval clamped() const { return {std::clamp(low, 0.0, 1.0), std::clamp(high, 0.0, 1.0)}; }
    Interval magnitude() const { return {std::max({low, -high, 0.0}), std::max(-low, high)}; }
};

inline Interval operator+(Interval a, Interval b) { return {a.low + b.low, a.high + b.high}; }
inline Interval operator-(Interval a, Interval b) { return {a.low - b.high, a.high - b.low}; }
inline Interval operator*(Interval a, Interval b) {
    const auto [low, high] = std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    return {low, high};
}
inline Interval lesser(Interval a, Interval b) { return {std::min(a.low, b.low), std::min(a.high, b.high)}; }
inline Interval greater(Interval a, Interval b) { return {std::max(a.low, b.low), std::max(a.high, b.high)}; }
inline Interval either(Interval a, Interval b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

using Color = std::array<Interval, 4>;

// In this order, "and" is the minimum.
enum class Verdict { No, Maybe, Yes };

inline Verdict verdict(bool canBeTrue, bool canBeFalse) {
    return !canBeTrue ? Verdict::No : canBeFalse ? Verdict::Maybe : Verdict::Yes;
}
inline Verdict isPositive(Interval value) { return verdict(value.high >= 0, value.low <= 0); }

}  // namespace lanegl::test
