// The overloads of GLSL's texture functions, which follow from their names and from the kinds of sampler.
#pragma once

#include <string>

#include "shader/desktop/built_in_variables.hpp"

namespace lanegl::glsl::desktop {

struct TextureFunction {
    enum class Kind { Sample, Fetch, Size } kind = Kind::Sample;
    bool isProjective = false, hasLod = false, hasGradients = false, hasOffset = false;

    bool operator==(const TextureFunction&) const = default;
};

struct TextureOverloads {
    TextureFunction function;
    std::string prototypes;  // empty if the dialect has no such function
};

// Only for the samplers among `words`.
TextureOverloads declareTextureFunction(std::string_view name, const Dialect& dialect, const Words& words);

}  // namespace lanegl::glsl::desktop
