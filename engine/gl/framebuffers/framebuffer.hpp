// Framebuffer and renderbuffer objects. The default framebuffer is one too, with a surface's renderbuffers attached.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gl/textures/texture.hpp"

namespace lanegl::core {

struct RenderbufferObject : ImageHolder {
    using Handle = RenderbufferHandle;

    DefinedImage image{.internalFormat = GL_RGBA4};
    // In a multisampled surface's colour buffer: where reads resolve it to.
    std::shared_ptr<Image> resolved;
};

struct AttachmentPoint {
    // At most one of the two.
    std::shared_ptr<TextureObject> texture;
    std::shared_ptr<RenderbufferObject> renderbuffer;
    int level = 0, face = 0, layer = 0;
    int views = 0;           // OVR_multiview2: this many layers, from `layer` on
    bool isLayered = false;  // all layers or faces; the other members name the first

    // Null if nothing is attached.
    const ImageHolder* holder() const {
        return texture ? static_cast<ImageHolder*>(texture.get()) : renderbuffer.get();
    }
    // Null too if what is attached has no image there.
    const std::shared_ptr<Image>& image() const;
    // Of a layered point, `index` picks a layer or face. Empty past the last.
    Attachment attachment(int index = 0) const;
    int layerCount() const;

    bool operator==(const AttachmentPoint&) const = default;
};

// Indices of attachment points, after those for colours. Only WebGL 1 has a point for depth and stencil together.
enum : int { depthPoint = maxDrawBuffers, stencilPoint, depthStencilPoint, pointCount };

// The colour point that a draw or read buffer stands for; empty for NONE. A surface has one, under many names.
std::optional<int> pointOfBuffer(GLenum name);

using DrawBuffers = std::array<GLenum, maxDrawBuffers>;

struct Completeness {
    GLenum status = GL_FRAMEBUFFER_COMPLETE;
    const char* reason = "";

    bool isComplete() const { return status == GL_FRAMEBUFFER_COMPLETE; }
};

struct FramebufferObject : Object {
    using Handle = FramebufferHandle;

    // What follows from the attachments and draw buffers.
    struct Summary : Completeness {
        RenderTarget target;
        int samples = 1;
        int views = 0;       // as in its attachment points; `target` is the first view
        int mostLayers = 1;  // of any attachment; `target` has the fewest

        Rect bounds() const { return {0, 0, target.width, target.height}; }
    };

    bool isDefault() const { return id.name == 0; }

    const AttachmentPoint& point(int index) const { return points[index]; }
    void attach(int index, AttachmentPoint point);
    void detach(const ImageHolder& holder);
    // Those with something attached.
    std::span<const AttachmentPoint* const> usedPoints() const { return {used.data(), usedCount}; }

    const DrawBuffers& drawBuffers() const { return drawBufferNames; }
    void setDrawBuffers(const DrawBuffers& names);
    GLenum readBuffer = GL_COLOR_ATTACHMENT0;

    // Worked out again only after a change to the framebuffer, to what is attached or to the extensions.
    const Summary& summary(const ContextState& gl) const;
    // The same, but INVALID_FRAMEBUFFER_OPERATION if it is incomplete.
    const Summary& requireComplete(const ContextState& gl) const;
    // The same again, and if it has several views.
    const Summary& requireReadable(const ContextState& gl) const;
    // One layer of a complete framebuffer, without the attachments that have fewer.
    RenderTarget layer(int index, int width, int height) const;

private:
    struct Cache {
        uint64_t revisions;
        Extensions extensions;
        Summary summary;
    };

    Summary summarize(const ContextState& gl) const;

    std::array<AttachmentPoint, pointCount> points;
    std::array<const AttachmentPoint*, pointCount> used{};
    size_t usedCount = 0;
    DrawBuffers drawBufferNames = {GL_COLOR_ATTACHMENT0};
    mutable std::optional<Cache> cache;
};

Completeness completenessOf(const ContextState& gl, const FramebufferObject& framebuffer);

// INVALID_ENUM unless the target is one that the context has. FRAMEBUFFER means the draw framebuffer.
FramebufferObject& boundFramebuffer(const ContextState& gl, GLenum target);

// The points that an attachment of a framebuffer object names: two for DEPTH_STENCIL_ATTACHMENT in the newer dialects.
struct PointRange {
    int first, last;
};
PointRange pointsNamed(const ContextState& gl, GLenum attachment);

// The i of COLOR_ATTACHMENTi, for any i that has an enumerant.
std::optional<int> colorAttachmentNumber(GLenum name);

// INVALID_VALUE unless a mask holds only the bits for colour, depth and stencil.
void requireBufferBits(GLbitfield mask);

void detachFromBoundFramebuffers(ContextState& gl, const ImageHolder& holder);

// The answer to a query for the bits of red, green, blue, alpha, depth or stencil (0 to 5). The image may be null.
int channelBits(const Image* image, int channel);

}  // namespace lanegl::core
