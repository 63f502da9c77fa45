// What the geometry stage leaves in a pass's heap for the tiles. Records refer to each other by byte offset.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/batch.hpp"
#include "kernels/limits.hpp"
#include "kernels/render_state.hpp"

namespace lanegl {

inline constexpr int subpixels = 1 << subpixelBits;
inline constexpr int tileBits = 6;
inline constexpr int tileSize = 1 << tileBits;

// Window coordinates, in pixels, within which nothing needs clipping at the sides. Any two differ by less than 2^23
// subpixels, which keeps an edge function across one tile within 32 bits.
inline constexpr int guardBandLow = -8128, guardBandHigh = maxImageSize + 8128;

// Where the samples of a pixel lie, in subpixels.
struct SamplePosition {
    int x, y;
};
inline constexpr SamplePosition pixelCenter = {subpixels / 2, subpixels / 2};
inline constexpr std::array<SamplePosition, maxSamples> multisamplePositions = {
    {{96, 32}, {224, 96}, {32, 160}, {160, 224}}};

constexpr SamplePosition samplePosition(int samples, int index) {
    return samples == 1 ? pixelCenter : multisamplePositions[index];
}

// The value is the number of vertices.
enum class PrimitiveKind { Point = 1, Line = 2, Triangle = 3 };

enum class LineShape {
    Aliased,    // a run of pixels in each column or row that it crosses
    Rectangle,  // when multisampled
    Smooth,     // the pixels that the rectangle touches, with their alpha scaled by how much
};
inline constexpr int maxLineWidth = 255;

struct ScreenPoint {
    int32_t x, y;  // subpixels
};

// The start of a vertex record. The varyings follow, padded to a multiple of 16 bytes. A point has its size in place of
// inverseW, which is then the last word of 16 bytes more, if the fragment shader needs it. Either is negated in a line
// or a point that comes from a clockwise polygon, if SetupState::showsFacing.
struct ScreenVertex {
    ScreenPoint at;
    float z, inverseW;
};

// A line or a point repeats its last vertex. Offset 0 holds a primitive of zeros, which is what lists are padded with.
struct Primitive {
    std::array<uint32_t, 3> vertices;
    uint32_t draw;
};

inline const Primitive& primitiveAt(const std::byte* heap, uint32_t offset) {
    return *reinterpret_cast<const Primitive*>(heap + offset);
}

// The tiles that a primitive's bounds touch, ends included.
struct TileRange {
    uint8_t left, bottom, right, top;

    int count() const { return (right - left + 1) * (top - bottom + 1); }
    // Whether a primitive is likely to miss many of them.
    bool isBroad() const { return right - left > 1 && top - bottom > 1; }
};

// The rows of a vertex shader's outputs that bound its primitives: the clip distances that are enabled, and then the
// cull distances.
struct UserPlanes {
    std::array<int16_t, maxDistances> rows{};
    int clipping = 0, count = 0;
};

// How a draw's vertices become shapes on the screen.
struct SetupState {
    PrimitiveKind kind;  // as it is rasterized
    int samples = 1;
    Rect clip;                                // the viewport, the scissor box and the target at once
    std::array<float, 3> scale, center;       // from normalized device coordinates to subpixels and depth
    float nearPlane = -1, farPlane = 1;       // as values of z / w
    float lowestDepth = 0, highestDepth = 1;  // to which samples are clamped
    int provokingCorner = 2;                  // 0 or 2
    bool frontIsClockwise;
    bool keepsClockwise, keepsCounterclockwise;
    bool polygonOffset;
    float offsetFactor, offsetUnits, offsetClamp;
    float depthResolution;  // 0 for a float depth buffer, where it depends on the depth
    VaryingLayout varyings;
    int vertexBytes;
    bool isUnfilled = false;   // the lines or points are the edges or the corners of triangles
    bool showsFacing = false;  // to the fragment shader or the stencil test
    UserPlanes userPlanes{};
    uint8_t boundaryEdges = 0b111;  // as in RasterState
    bool samplesAtCenter = false;   // a multisampled target, with multisampling off
    bool cullsOffToSide = false;    // points and lines whose vertices are all beyond one side of the viewport
    LineShape lineShape = samples == 1 ? LineShape::Aliased : LineShape::Rectangle;
    float lineWidth = 1;  // whole for an aliased line
    float pointSize = 0;  // 0 if the vertices have their own
    bool pointOriginIsLowerLeft = false;

    // The number of places in a pixel at which coverage and depth are found.
    int samplePlaces() const { return samplesAtCenter ? 1 : samples; }
    PrimitiveKind assembledKind() const { return isUnfilled ? PrimitiveKind::Triangle : kind; }
    // The least and the greatest value of a coordinate over w.
    std::array<float, 2> viewVolume(int axis) const { return {axis == 2 ? nearPlane : -1, axis == 2 ? farPlane : 1}; }
    // A bit for each plane of the view volume. `holds` turns the comparison of a position, or of a vector of them, into
    // a bool.
    template <class Position, class Holds>
    uint32_t outcode(const Position& position, Holds holds) const {
        uint32_t planes = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const auto [low, high] = viewVolume(axis);
            planes |= uint32_t(holds(position[axis] < position[3] * low)) << (2 * axis);
            planes |= uint32_t(holds(position[axis] > position[3] * high)) << (2 * axis + 1);
        }
        return planes;
    }
    int varyingsEnd() const { return int(sizeof(ScreenVertex)) + 4 * roundUp(varyings.total(), 4); }
};

}  // namespace lanegl
