// Copies a rectangle with scaling, mirroring and filtering (OpenGL ES 3.0, section 4.3.3).
#pragma once

#include "kernels/texel/texel.hpp"
#include "pipeline/schedule/renderer.hpp"

namespace lanegl::transfer {

// Two opposite corners, in any order, anywhere. Mapping one to another mirrors the axes on which their orders differ.
struct Corners {
    int x0, y0, x1, y1;

    bool operator==(const Corners&) const = default;
};

struct BlitSide {
    Attachment attachment;
    Corners corners;
    Rect bounds;  // nothing outside is touched; a source's begin at (0, 0)
};

struct BlitMode {
    GLenum filter = GL_NEAREST;
    Aspects aspects = Aspects::All;
    bool convertsSrgb = true;  // or else the encoded values are filtered, averaged and moved
};

// A pixel whose centre maps outside the source's bounds stays as it is. If either side is multisampled, the rectangles
// have one size, and samples are resolved, repeated or copied one for one.
void blit(Renderer& renderer, const BlitSide& from, const BlitSide& to, BlitMode mode);

}  // namespace lanegl::transfer
