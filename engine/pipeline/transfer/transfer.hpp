// Moves texels into, out of and between images, on all threads where that pays. An operation that pending work stands
// in the way of joins the queue, if it can. Arguments have passed validation: every box lies inside its image.
#pragma once

#include <cstddef>

#include "kernels/texel/texel.hpp"
#include "pipeline/schedule/renderer.hpp"

namespace lanegl::transfer {

struct Place {
    int x = 0, y = 0, z = 0;

    bool operator==(const Place&) const = default;
};

struct Size {
    int width = 0, height = 0, depth = 1;

    bool isEmpty() const { return width == 0 || height == 0 || depth == 0; }
    bool operator==(const Size&) const = default;
};

inline Size sizeOf(const Image& image) { return {image.shape.width, image.shape.height, image.shape.depth}; }

// Rows of pixels anywhere in memory, at any alignment.
template <class Byte>
struct Rows {
    const TexelFormat& format;
    Byte* first;
    ptrdiff_t rowBytes, sliceBytes;
    int swapped = 0;  // as in RowPairs

    Byte* at(Place place) const {
        return first + place.z * sliceBytes + place.y * rowBytes + ptrdiff_t(place.x) * format.bytes;
    }
    Rows startingAt(Place place) const { return {format, at(place), rowBytes, sliceBytes, swapped}; }
    Rows flipped(int height) const { return {format, at({.y = height - 1}), -rowBytes, sliceBytes, swapped}; }
};

using SourceRows = Rows<const std::byte>;
using DestinationRows = Rows<std::byte>;

void copyBytes(Renderer& renderer, std::byte* to, const void* from, size_t size);

// These four convert between formats as a Conversion does, and leave sRGB values encoded.
void upload(Renderer& renderer, const SourceRows& from, Image& to, Place place, Size size, bool premultiply = false);
void download(Renderer& renderer, const Image& from, Place place, const DestinationRows& to, Size size,
              Packing packing = {});
// To rows that lie in a buffer. It does not wait.
void download(Renderer& renderer, const Image& from, Place place, const DestinationRows& to, Size size,
              BufferStorage& buffer, Packing packing = {});
// With `rowsAsSlices`, each row of `from` goes to the next slice of `to`.
void copy(Renderer& renderer, const Image& from, Place fromPlace, Image& to, Place toPlace, Size size,
          bool rowsAsSlices = false);

// Writes the mipmap level after `from`. The slices of a volume are averaged too; those of an array stay apart.
void halve(Renderer& renderer, const Image& from, Image& to, bool isVolume);

}  // namespace lanegl::transfer
