// A vector of a fragment list, with a whole quad (or a single pixel) in each lane. So a primitive's vertices are read
// and set up once for four pixels. The lanes may all belong to different primitives, so nothing is kept from the
// rasterizer's setup.
#pragma once

#include "kernels/raster/raster.hpp"
#include "kernels/setup/outline.hpp"
#include "kernels/simd/lists.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

// What the lanes of a batch have in common.
enum class Sharing {
    Nothing,    // single pixels
    Quads,      // each four lanes have one primitive
    Primitive,  // quads, all of one primitive
};

template <Sharing sharing>
class FragmentLanes {
public:
    static constexpr int pixels = sharing == Sharing::Nothing ? 1 : 4;
    using Values = std::array<Floats, pixels>;

    // Quads are dealt to the lanes so that transposing puts them back in order.
    static constexpr int fragmentIn(int lane) { return pixels == 1 ? lane : lane % 4 * quads + lane / 4; }

    FragmentLanes(const Fragments& list, int first)
        : first(first),
          places(permuted<fragmentIn>(load<Ints>(list.places + first) & wordsOf(firstLanes(list.count - first)))) {}

    // Within the tile.
    Points pixel(int member) const {
        const Ints first = pixels == 1 ? places : places & ~3;  // which tells the compiler that it is a quad's
        return {columnOf(first) + (member & 1), rowOf(first) + (member >> 1)};
    }
    // Bit 4 * s for sample s.
    Ints coverage(int member) const { return (places >> (Fragments::coverageShift + member)) & 0x1111; }

    void write(Row& row, const Values& values) const {
        Values inOrder = values;
        if constexpr (pixels == 4) inOrder = transposeQuads(values);
        for (int i = 0; i < pixels; ++i) store(row, pixels * first + i * lanes, inOrder[i]);
    }

    // Gives each pixel valueOf(member).
    template <class Function>
    void writeEach(Row& row, Function valueOf) const {
        Values values;
#pragma GCC unroll 4
        for (int member = 0; member < pixels; ++member) values[member] = as<Floats>(valueOf(member));
        write(row, values);
    }

private:
    int first;
    Ints places;
};

// Of a pixel of the tile.
inline Points subpixelAt(const TileDraw& draw, const Points& pixel, SamplePosition position = pixelCenter) {
    return {(pixel.x << subpixelBits) + (draw.x * subpixels + position.x),
            (pixel.y << subpixelBits) + (draw.y * subpixels + position.y)};
}

// Calls use(fragments, corners) for each vector of a batch.
template <PrimitiveKind kind, Sharing sharing, class Use>
void forEachWithCorners(const TileDraw& draw, const Fragments& list, Use use) {
    const auto recordOf = [&](int fragment, int corner) {
        return draw.heap + primitiveAt(draw.heap, list.primitives[fragment]).vertices[corner];
    };
    Corners corners;
    if constexpr (sharing == Sharing::Primitive)
        corners = readCorners<kind>(*draw.setup, [&](int corner, int offset) {
            const auto* words = reinterpret_cast<const float*>(recordOf(0, corner) + offset);
            return Floats4{words[0], words[1], words[2], words[3]};
        });
    for (int first = 0; first < list.count; first += lanes) {
        if constexpr (sharing != Sharing::Primitive)
            corners = readCorners<kind>(*draw.setup, [&](int corner, int offset) {
                return loadRecords([&](int lane) {
                    return recordOf(first + FragmentLanes<sharing>::fragmentIn(lane), corner) + offset;
                });
            });
        use(FragmentLanes<sharing>(list, first), corners);
    }
}

template <PrimitiveKind kind>
Mask isClockwise(const Corners& corners) {
    if constexpr (kind == PrimitiveKind::Triangle) return asMask(corners.doubleArea() < 0);
    return corners.ofClockwisePolygon;
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
