#pragma once

#include <map>

#include "kernels/texel/compressed_format.hpp"
#include "storage/image_storage.hpp"

namespace lanegl::desktop {

// What glGetTexLevelParameter reports of an image, a buffer texture or a proxy.
struct LevelDescription {
    ImageShape shape{.depth = 0};
    GLenum internalFormat = GL_RGBA;
    const TexelFormat* format = nullptr;  // null if the level is undefined
    const CompressedFormat* compressed = nullptr;
    bool fixedSampleLocations = true;
};

// By proxy target and level.
using ProxyLevels = std::map<std::pair<GLenum, int>, LevelDescription>;

}  // namespace lanegl::desktop
