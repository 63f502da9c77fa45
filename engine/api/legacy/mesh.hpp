#pragma once

#include <memory>

#include "legacy/bounds.hpp"
#include "legacy/legacy_state.hpp"

namespace lanegl::legacy {

// The primitives of a display list as static, indexed buffers, in which no vertex appears twice.
class Mesh {
public:
    Mesh(LegacyState& gl, const VertexBatch& batch);

    void draw(LegacyState& gl);

private:
    struct Buffers {
        Reservation reservation{sizeof(Buffers) + attributeCount * (sizeof(BufferObject) + sizeof(BufferStorage))};
        VertexArrayObject arrays;
        GLenum indexType;
        IndexRun filled;
        std::vector<IndexRun> unfilled;  // for a polygon mode, unless the same run will do
    };
    // Triangles that follow each other, and are skipped together when they are out of view.
    struct Part {
        IndexRun run;
        BoundingBox box;
    };
    class Welding;

    static std::unique_ptr<Buffers> makeBuffers(LegacyState& gl, const VertexBatch& batch, const Welding& welding);
    void findParts(const VertexBatch& batch);

    GLenum mode;
    // Creases and seams split vertices that a pass with no colour can share. The second is null if there are few.
    std::unique_ptr<Buffers> whole, positionsOnly;
    CountedVector<Part> parts;  // none unless it is made of triangles whose w is 1
};

}  // namespace lanegl::legacy
