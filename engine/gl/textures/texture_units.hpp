#pragma once

#include <array>
#include <memory>

namespace lanegl::core {

struct SamplerObject;
struct TextureObject;

inline constexpr size_t textureTargetCount = 10;

// In the order of textureTargets.
using TexturesByTarget = std::array<std::shared_ptr<TextureObject>, textureTargetCount>;

struct TextureUnit {
    TexturesByTarget textures;  // never null
    std::shared_ptr<SamplerObject> sampler;
};

}  // namespace lanegl::core
