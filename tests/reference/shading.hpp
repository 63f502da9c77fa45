// Each material twice: as a fragment shader, and as the values that the shader may give.
#pragma once

#include <string>

#include "reference/shape.hpp"

namespace lanegl::test {

struct Fragment {
    Color color;
    Verdict isKept = Verdict::Yes;
    std::optional<Interval> depth{};
};

std::string fragmentShaderOf(Material material);
// Makes the textures that the shaders read, on units 0 and 1.
void makeTextures(Context& gl);

Fragment shade(Material material, const Shape& shape, int column, int row, bool isFront, int samples);

}  // namespace lanegl::test
