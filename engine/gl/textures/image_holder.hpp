// What textures and renderbuffers have in common: images, and the way that they get storage.
#pragma once

#include <memory>

#include "gl/context/names.hpp"
#include "kernels/texel/compressed_format.hpp"
#include "pipeline/schedule/renderer.hpp"

namespace lanegl::core {

struct ContextState;

// One face of one level of a texture, or the contents of a renderbuffer.
struct DefinedImage {
    std::shared_ptr<Image> storage;                // null until it is defined
    GLenum internalFormat = GL_NONE;               // as the program named it, which may be unsized
    const CompressedFormat* compressed = nullptr;  // if so, the storage holds the decoded texels
    std::shared_ptr<Memory> blocks{};              // that decoded to them, where the program can ask for those
    bool fixedSampleLocations = true;              // as the program asked; they always are

    bool hasTexels() const { return storage && storage->size() > 0; }
    bool isUnsized() const { return !compressed && internalFormat != storage->format.name; }
    bool hasFormatOf(const DefinedImage& other) const {
        return &storage->format == &other.storage->format && compressed == other.compressed;
    }
    bool operator==(const DefinedImage&) const = default;
};

struct ImageHolder : Object {
    // Rises with every change that can matter to a framebuffer that it is attached to.
    uint64_t revision = 0;
};

// Throws std::bad_alloc if it does not fit even after pending work has let go of old images.
std::shared_ptr<Image> allocateImage(Renderer& renderer, const TexelFormat& format, ImageShape shape,
                                     Contents contents = Contents::Zeros);

// For an image that is defined with no data: zeroed, but for WebGL's depth of 1.
std::shared_ptr<Image> blankImage(ContextState& gl, const TexelFormat& format, ImageShape shape);

// For contents that a transfer from another image is about to write whole: `old` if it suits, or else a new image,
// which is not zeroed.
std::shared_ptr<Image> imageToRefill(Renderer& renderer, const std::shared_ptr<Image>& old, const TexelFormat& format,
                                     ImageShape shape);

// The same for the caller's own pixels, which need an image that nothing pending uses.
std::shared_ptr<Image> imageToOverwrite(Renderer& renderer, const std::shared_ptr<Image>& old,
                                        const TexelFormat& format, ImageShape shape);

// For a change to some texels of an image: a copy, if that is cheaper than following the draws that read it.
std::shared_ptr<Image> imageToEdit(Renderer& renderer, const std::shared_ptr<Image>& old, size_t texels);

}  // namespace lanegl::core
