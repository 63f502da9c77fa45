#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "kernels/texel/compressed_format.hpp"
#include "kernels/texel/format.hpp"
#include "storage/memory.hpp"
#include "storage/resource.hpp"

namespace lanegl {

struct ImageShape {
    int width = 0, height = 0;
    int depth = 1;    // slices of a 3D texture, or layers of an array
    int samples = 1;  // 1 or 4; a multisampled image has one slice for each sample, and depth 1

    bool operator==(const ImageShape&) const = default;
};

// The compressed blocks of a whole image.
struct EncodedTexels {
    const CompressedFormat& format;
    std::optional<Memory> blocks;  // empty for blocks whose bytes are all zero
};

// One level of a texture (one face, for a cube), or a renderbuffer. Rows run from y = 0 upwards.
// Call Renderer::beforeReading or beforeWriting before touching its texels.
class Image : public Resource {
public:
    Image(const TexelFormat& format, ImageShape shape, std::shared_ptr<MemoryBudget> budget,
          Contents contents = Contents::Zeros)
        : format(format),
          shape(shape),
          rowBytes(pitchFor(size_t(shape.width) * format.bytes)),
          sliceBytes(rowBytes * shape.height),
          memory(sliceBytes * shape.depth * shape.samples, std::move(budget), contents) {
        memory.preferHugePages();
    }

    std::byte* texel(int x, int y, int slice = 0) const {
        return memory.data() + slice * sliceBytes + y * rowBytes + size_t(x) * format.bytes;
    }
    size_t size() const override { return memory.size(); }

    const TexelFormat& format;
    const ImageShape shape;
    const size_t rowBytes, sliceBytes;

    // The pipeline's notes: for each tile of the first slice, the one texel that it is known to hold throughout.
    mutable std::vector<std::optional<std::array<uint32_t, 4>>> evenTiles;
    // Set until the first use of a compressed image, before which its texels are not written.
    mutable std::unique_ptr<EncodedTexels> encoded;

private:
    // Rows that are a large power of two apart would compete for the same few cache sets.
    static size_t pitchFor(size_t bytes) { return bytes > 0 && bytes % 2048 == 0 ? bytes + 64 : bytes; }

    Memory memory;
};

}  // namespace lanegl
