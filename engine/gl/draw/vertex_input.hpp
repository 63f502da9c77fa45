// The vertices of a draw: what must hold of the attribute arrays and indices, and where the renderer finds them.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "gl/context/handles.hpp"
#include "pipeline/record/commands.hpp"

namespace lanegl::core {

struct BufferObject;
struct ProgramBinary;

// The arguments of one draw, or of one part of a multi-draw.
struct DrawRange {
    GLintptr start;  // the first vertex; or the offset or address of the first index
    GLsizei count;
    GLsizei instances = 1;
    GLint baseVertex = 0;

    bool isEmpty() const { return count == 0 || instances == 0; }
};

// Holds the copies of client memory that a draw reads, until the renderer has taken its share in them.
using TransientStorage = std::vector<std::shared_ptr<BufferStorage>>;

// A vertex array, validated against a program's attributes. It holds nothing of its buffers' contents, so it lasts
// until the array, the attributes or a generic value that it uses changes.
class VertexInput {
public:
    void invalidate() { signature = {}; }

    // Validates the bound vertex array again if need be, and then what can change behind its back.
    // `indexBytes` is 0 for drawArrays and its kin.
    void validate(ContextState& gl, const ProgramBinary& binary, int indexBytes);

    // What `bind` would refuse, without the copies.
    void requireInRange(ContextState& gl, const DrawRange& range, int indexBytes) const;

    // Gives the command its counts, indices and streams, for a range that is not empty. False if it has no vertices.
    bool bind(ContextState& gl, const DrawRange& range, int indexBytes, DrawCommand& command,
              std::span<VertexStream, maxVertexAttribs> bound, TransientStorage& transients) const;

    VertexLayout layout;

private:
    // Arrays that are interleaved, or one that is alone.
    struct Stream {
        const BufferObject* buffer;  // null for client memory
        ByteRange firstElement;      // offsets or addresses
        uint32_t stride, divisor;
        uint32_t locations;  // a bit for each

        ByteRange bytesRead(IndexBounds vertices, uint32_t instances) const;
    };

    void build(ContextState& gl, const ProgramBinary& binary);
    uint32_t streamFor(const ContextState& gl, int location);
    void requireHolds(const ContextState& gl, const Stream& stream, ByteRange read) const;

    std::array<Stream, maxVertexAttribs> streams;
    size_t streamCount = 0;
    std::optional<uint64_t> signature;        // of the program's attributes
    std::optional<uint64_t> genericRevision;  // if any generic value is read
    uint32_t unreadArrays = 0;
};

}  // namespace lanegl::core
