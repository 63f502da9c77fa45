#include "gl/textures/kept_blocks.hpp"

#include <cstring>

#include "gl/context/context_state.hpp"

namespace lanegl::core {

std::shared_ptr<Memory> keptBlocks(ContextState& gl, const CompressedFormat& format, Size size,
                                   const std::byte* blocks) {
    if (!gl.has(Feature::Desktop)) return nullptr;
    auto kept = std::make_shared<Memory>(format.bytesOfSlice(size.width, size.height) * size.depth,
                                         gl.renderer().budget(), blocks ? Contents::ToBeWritten : Contents::Zeros);
    if (blocks) transfer::copyBytes(gl.renderer(), kept->data(), blocks, kept->size());
    return kept;
}

void replaceKeptBlocks(const DefinedImage& image, const std::byte* blocks, Place place, Size size) {
    const CompressedFormat& format = *image.compressed;
    const ImageShape& shape = image.storage->shape;
    const size_t rowBytes = format.bytesOfBlockRow(size.width);
    for (int z = place.z; z < place.z + size.depth; ++z) {
        std::byte* slice = image.blocks->data() + format.bytesOfSlice(shape.width, shape.height) * z;
        for (int y = place.y; y < place.y + size.height; y += format.blockHeight, blocks += rowBytes)
            std::memcpy(slice + format.bytesOfSlice(shape.width, y) + format.bytesOfBlockRow(place.x), blocks,
                        rowBytes);
    }
}

}  // namespace lanegl::core
