// The read buffer: the source of readPixels, copies and blits.
#pragma once

#include "gl/framebuffers/framebuffer.hpp"
#include "gl/textures/pixel_arguments.hpp"
#include "kernels/texel/client_layout.hpp"
#include "pipeline/transfer/transfer.hpp"

namespace lanegl::core {

struct ReadSource {
    std::shared_ptr<Image> image;
    int slice;
    Rect bounds;
    Image* resolveTo;  // null unless it is the colour of a multisampled surface

    // An image whose slice holds the buffer's pixels, at least in `area`.
    const Image& resolved(Renderer& renderer, Rect area) const;
};

// The image that readBuffer has chosen in a framebuffer; empty for NONE or a missing attachment.
Attachment readAttachment(const FramebufferObject& framebuffer);

// Refuses a read framebuffer that is incomplete or has no image to read, and one that is multisampled and not a
// surface.
ReadSource colorSource(const ContextState& gl);
// The same for a point that has an image.
ReadSource sourceAt(const ContextState& gl, const AttachmentPoint& point);

// The part of a read that lies inside the buffer goes to the destination. The rest of that stays as it is.
void readBox(ContextState& gl, const ReadSource& source, Box box, const ClientLayout& layout,
             const PixelDestination& destination, Packing packing = {});
// The same for a copy to an image.
void copyBox(Renderer& renderer, const ReadSource& source, Box box, Image& image, transfer::Place place,
             bool rowsAsSlices = false);
// An image of the box's size with such a copy, and zeros elsewhere. It is `old` if that can be written whole.
std::shared_ptr<Image> imageOfBox(Renderer& renderer, const ReadSource& source, Box box,
                                  const std::shared_ptr<Image>& old, const TexelFormat& format,
                                  bool rowsAsSlices = false);

// What readPixels takes besides its fixed choices. INVALID_OPERATION if there is nothing to read.
const ClientLayout& preferredReadLayout(const ContextState& gl);

}  // namespace lanegl::core
