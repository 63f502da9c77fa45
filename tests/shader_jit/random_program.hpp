// Random integer programs with every kind of control flow, each as GLSL and as a C++ function of one lane.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace lanegl::test {

using Ivec4 = std::array<int32_t, 4>;

// What the program expects its `isampler2D t` to give, in the first component, for a fetch at (x, 0).
constexpr int32_t texelAt(int32_t x) { return int32_t(uint32_t(x) * 5 + 3); }

struct RandomProgram {
    // For linkFragment. It reads the bits of v[0] and `uniform ivec4 u`, and writes the bits of `o`.
    std::string glsl;
    // Gives nothing if the lane is discarded.
    std::function<std::optional<Ivec4>(Ivec4 varying, Ivec4 uniform)> evaluate;
};

RandomProgram makeRandomProgram(uint32_t seed);

}  // namespace lanegl::test
