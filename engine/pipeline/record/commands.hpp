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
#include "pipeline/record/resources.hpp"
#include "shader/executable.hpp"

namespace lanegl {

struct IndexRange;

// Where a pass has put its copy of a table that draws share. Whoever changes the table resets this.
template <class T>
struct RecordedCopy {
    Serial pass = 0;
    const T* records = nullptr;
};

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
    // In a layered target the attachments are those of layer 0, and every image has this many layers from there on.
    int layers = 1;
    // Or else it is the first face of one of these, and the others are its further layers.
    std::vector<std::array<Image*, 6>> cubes{};

    Attachment inLayer(Attachment first, int layer) const {
        for (const std::array<Image*, 6>& faces : cubes)
            if (faces[0] == first.image) return {faces[layer]};
        return {first.image, first.slice + layer * first.image->shape.samples};
    }

    bool operator==(const RenderTarget&) const = default;
};

// A texture and sampler state, frozen. Made again whenever either changes.
struct BoundTexture : Resource {
    const Reservation reservation{sizeof(BoundTexture) + (2 << 10)};  // with the list of a cube's images
    Sampler sampler;
    std::vector<std::shared_ptr<const Image>> images;  // those that `sampler` points into
    std::shared_ptr<const BufferStorage> buffer;       // or this, for a buffer texture

    // For the pass that read it last: a bit for each image of its target that is among these, and whether earlier work
    // was still to write any.
    mutable uint32_t targetImages = 0;
    mutable bool isBeingWritten = false;

    size_t size() const override { return sizeof *this; }
};

// One attribute location that the vertex shader reads. Elements outside their buffer read as zeros.
struct AttributeFeed {
    int firstRow;
    int fetched;     // components that come from a stream; 0 for a generic value
    int components;  // that the shader reads; those not fetched come from `fill`
    std::array<uint32_t, 4> fill;
    FetchKernel fetch;
    uint32_t stream;
    uint32_t offset;  // from the start of the stream's element
    uint32_t stride, divisor;
};

// How vertices are decoded, whichever buffers hold them. Many draws share one.
struct VertexLayout {
    std::array<AttributeFeed, maxVertexAttribs> feeds;
    size_t count = 0;
    bool hasDivisor = false;
    RecordedCopy<AttributeFeed> recorded;
};

// The bytes behind attributes that are interleaved, or behind a lone one.
struct VertexStream {
    const BufferStorage* buffer;  // null for the program's own memory, where offsets are addresses
    int64_t offset;               // of element 0; negative if the buffer holds a copy that starts at a later element
    ByteRange read;
    // Not 0 for client memory of which only the indexed elements are to be copied. `read` is then element 0.
    uint32_t gatheringStride = 0;
};

// By unit; null where no sampler uniform names the unit.
struct TextureTable {
    std::array<const BoundTexture*, maxTextureUnits> units;
    size_t count = 0;
    RecordedCopy<const Sampler*> recorded;
    // For that pass, of all the textures together.
    uint32_t targetImages = 0;
    bool isBeingWritten = false;
};

struct BufferOffset {
    const BufferStorage* buffer = nullptr;
    size_t offset = 0;
};

// All `count` indices lie inside the buffer, at any alignment.
struct IndexSource {
    const BufferStorage* buffer = nullptr;  // null for the program's own memory, where the offset is an address
    size_t offset = 0;
    int bytesPerIndex = 0;  // 0 for drawArrays
    bool restart = false;
    uint32_t restartIndex = UINT32_MAX;  // only as many low bits count as an index has

    uint32_t largestIndex() const { return UINT32_MAX >> (32 - 8 * bytesPerIndex); }
    std::optional<uint32_t> restartValue() const {
        return restart ? std::optional(restartIndex & largestIndex()) : std::nullopt;
    }
    const std::byte* first() const {
        return buffer ? buffer->data() + offset : reinterpret_cast<const std::byte*>(offset);
    }
};

struct IndexBounds {
    uint32_t lowest, highest;
};

// Gains the number of samples that pass, by the time its last reader is done.
struct SampleCounter : Resource {
    std::atomic<uint64_t> passed = 0;

    size_t size() const override { return sizeof *this; }
};

// What transform feedback, and a query of generated primitives, ask of a draw and learn from it.
struct Capture {
    std::span<std::byte* const> places{};  // where to write, one for each buffer, from Renderer::writable
    uint64_t room = 0;                     // for so many primitives
    bool countsAll = false;                // or else `generated` may leave out some that were not written
    uint64_t generated = 0, written = 0;
};

struct DrawCommand {
    const RenderTarget& target;
    const RenderState& state;
    const std::shared_ptr<const Executable>& program;
    // From Renderer::newStateSerial. Commands with the same one have the same target, state and program.
    uint64_t stateSerial;

    std::span<const uint32_t> uniforms;           // ProgramInterface::uniformWords of them
    std::span<const BufferOffset> uniformBlocks;  // by block index; each holds its whole block
    TextureTable& textures;
    VertexLayout& layout;
    std::span<const VertexStream> streams{};

    GLenum mode = GL_TRIANGLES;
    uint32_t first = 0;  // for drawArrays
    uint32_t count = 0;
    uint32_t instances = 1;
    IndexSource indices{};
    int32_t baseVertex = 0;            // added to each index that does not restart
    IndexRange* indexRange = nullptr;  // from Renderer::analyzeIndices, and with bounds

    SampleCounter* counter = nullptr;
    Capture* capture = nullptr;
};

// Clears every layer. Follows the scissor, the colour masks, the depth mask and the front stencil write mask of
// `state`.
struct ClearCommand {
    const RenderTarget& target;
    const RenderState& state;
    uint32_t drawBuffers = 0;         // a bit for each
    std::array<uint32_t, 4> color{};  // the bits of floats, or integers for an integer format
    std::optional<float> depth{};
    std::optional<int> stencil{};
};

}  // namespace lanegl
