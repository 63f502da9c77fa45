// What the API layer asks of the renderer. These are views, valid for one call: the renderer copies what it needs and
// keeps the resources alive. All of it has passed validation.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "kernels/fetch/fetch.hpp"
#include "kernels/render_state.hpp"
#include "kernels/sample/sampler.hpp"
#include "shader/executable.hpp"
#include "storage/buffer_storage.hpp"
#include "storage/image.hpp"

namespace lanegl {

struct Attachment {
    Image* image = nullptr;
    int slice = 0;

    bool operator==(const Attachment&) const = default;
};

// A complete framebuffer. Its images have the same number of samples, and are at least width x height.
struct RenderTarget {
    int width = 0, height = 0;
    std::array<Attachment, maxDrawBuffers> colors{};  // by draw buffer; empty for NONE
    Attachment depth, stencil;

    bool operator==(const RenderTarget&) const = default;
};

// A texture and sampler state, frozen. Made again whenever either changes.
struct BoundTexture : Resource {
    const Charge charge{sizeof(BoundTexture) + (2 << 10)};  // with the list of a cube's images
    Sampler sampler;
    std::vector<std::shared_ptr<const Image>> images;  // those that `sampler` points into

    size_t size() const override { return sizeof *this; }
};

// Where one attribute location gets its values. Elements outside the buffer read as zeros.
struct VertexSource {
    const BufferStorage* buffer = nullptr;  // null: every vertex gets `constant`
    VertexFormat format;
    int64_t offset = 0;   // of element 0; negative if the buffer holds a copy that starts at a later element
    uint32_t stride = 0;  // the real distance between elements
    uint32_t divisor = 0;
    std::array<uint32_t, 4> constant{};
};

struct BufferOffset {
    const BufferStorage* buffer = nullptr;
    size_t offset = 0;
};

// All `count` indices lie inside the buffer, at any alignment.
struct IndexSource {
    const BufferStorage* buffer = nullptr;  // null for drawArrays
    size_t offset = 0;
    int bytesPerIndex = 0;
    bool restart = false;
};

struct IndexBounds {
    uint32_t lowest, highest;
};

// Gains the number of samples that pass, by the time Renderer::finish returns.
struct SampleCounter : Resource {
    std::atomic<uint64_t> passed = 0;

    size_t size() const override { return sizeof *this; }
};

struct DrawCommand {
    const RenderTarget& target;
    const RenderState& state;
    const std::shared_ptr<const Executable>& program;
    std::span<const uint32_t> uniforms;             // ProgramInterface::uniformWords of them
    std::span<const BufferOffset> uniformBlocks;    // by block index; each holds its whole block
    std::span<const BoundTexture* const> textures;  // by unit; null where no sampler uniform names the unit
    std::span<const VertexSource, maxVertexAttribs> attributes;  // only those that the program reads matter

    GLenum mode = GL_TRIANGLES;
    uint32_t first = 0;  // for drawArrays
    uint32_t count = 0;
    uint32_t instances = 1;
    IndexSource indices{};

    SampleCounter* counter = nullptr;
    // While transform feedback records: where to write, one place for each buffer, from Renderer::writable. Only whole
    // primitives are written, and there is room for all of them.
    std::span<std::byte* const> feedback{};
};

// Follows the scissor, the colour mask, the depth mask and the front stencil write mask of `state`.
struct ClearCommand {
    const RenderTarget& target;
    const RenderState& state;
    uint32_t drawBuffers = 0;         // a bit for each
    std::array<uint32_t, 4> color{};  // the bits of floats, or integers for an integer format
    std::optional<float> depth{};
    std::optional<int> stencil{};
};

}  // namespace lanegl
