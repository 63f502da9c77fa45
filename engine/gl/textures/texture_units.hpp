#pragma once

#include <array>
#include <memory>

namespace lanegl::core {

struct SamplerObject;
struct TextureObject;

// One for each of 2D, cube, 3D and array.
using TexturesByTarget = std::array<std::shared_ptr<TextureObject>, 4>;

struct TextureUnit {
    TexturesByTarget textures;  // never null
    std::shared_ptr<SamplerObject> sampler;
};

}  // namespace lanegl::core
