#pragma once

#include <optional>
#include <span>

#include "legacy/fixed_state.hpp"
#include "legacy/primitives.hpp"

namespace lanegl::legacy {

// The primitives of a run of glBegin and glEnd, on their way to one draw or one mesh.
class VertexBatch {
public:
    // Their indices, even sorted a second time, can be counted by a GLsizei.
    static constexpr uint32_t maxVertices = 1 << 28;

    bool isEmpty() const { return count == 0; }
    uint32_t vertexCount() const { return count; }

    // A bit for each attribute that the vertices have. The others take their current values when the batch is drawn.
    uint32_t attributes() const { return varying; }
    // The vertices so far get the value, unless they have the attribute.
    void addAttribute(int attribute, const Vec4& value);

    std::span<const Vec4> values(int attribute) const { return {columns[attribute].data(), count}; }
    // How many components of its values differ from the (0, 0, 0, 1) that an array fills in.
    int componentsOf(int attribute) const;

    // Whether primitives of the mode can follow those that it has.
    bool takes(GLenum mode) const { return primitives.indices.empty() || primitives.mode == listModeOf(mode); }
    void begin(GLenum mode);
    void addVertex(const Vec4& position, const AttributeValues& others);
    void end();

    // A mode that has begun stays open.
    void clear();

    PrimitiveList primitives;
    std::optional<GLenum> openMode;  // between begin and end
    uint32_t firstOpenVertex = 0;

private:
    uint32_t varying = 1 << positionAttribute, count = 0;
    std::array<CountedVector<Vec4>, attributeCount> columns;
};

}  // namespace lanegl::legacy
