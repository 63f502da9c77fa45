#pragma once

#include <span>
#include <string>

#include "shapes.hpp"

namespace demo {

// Gathers the binary data of a GLB file, and the JSON that describes it.
class GlbWriter {
public:
    // Positions are stored as fractions of this, so the root node has to scale by it.
    static constexpr double positionRange = 2.5;

    // Returns the JSON of a primitive: one triangle strip of 20-byte vertices, all of them 16-bit integers.
    std::string addPrimitive(const Grid& grid, int material);
    // Images and textures are numbered in the order of these calls.
    void addTexture(std::span<const std::byte> jpeg);

    // `members` is the rest of the JSON: materials, meshes, nodes and scenes.
    std::string finish(const std::string& members) const;

private:
    size_t addView(std::span<const std::byte> bytes, const std::string& members);
    size_t addAccessor(size_t view, size_t count, const std::string& members);

    std::string binary;
    std::vector<std::string> views, accessors, images, textures;
};

}  // namespace demo
