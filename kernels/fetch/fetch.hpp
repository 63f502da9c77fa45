// Decodes vertex attributes from buffer bytes into planes of 32-bit words, one plane a component.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/batch.hpp"
#include "kernels/fetch/vertex_format.hpp"
#include "kernels/isa.hpp"

namespace lanegl {

// Element i starts at first + i * stride, at any alignment. No byte outside [first, first + bytes) is read, and an
// element that does not lie wholly inside decodes as zeros.
struct VertexArray {
    const std::byte* first = nullptr;
    size_t bytes = 0;
    size_t stride = 0;  // below 2^32; 0 repeats one element
};

// Component c of the n-th element decoded goes to words[c * stride + n]. Kernels write VertexFormat::size planes, and
// may round the count up to a multiple of maxLanes.
struct Planes {
    uint32_t* words;
    size_t stride = batchLanes;
};

// Both round to nearest only if the thread does, and are fastest while the planes fit in L1.
struct FetchKernel {
    void (*range)(const VertexArray& array, size_t firstElement, size_t count, Planes out);
    // Reads exactly `count` indices.
    void (*indexed)(const VertexArray& array, const uint32_t* indices, size_t count, Planes out);
};

struct FetchKernels {
    // The format must be one that vertexAttribPointer or vertexAttribIPointer accepts in some dialect.
    FetchKernel (*select)(const VertexFormat& format);

    // Writes `count` records of 1 to maxFeedbackComponents words each, and not a byte more. Word c of record n is
    // planes[c][n]; the planes are readable up to a multiple of maxLanes. With `bypassCache` the bulk is written by
    // streaming stores, for output that is larger than the caches; `out` must then be aligned to a word, and is fastest
    // aligned to 64 bytes. The writer calls finishStreaming before another thread reads it.
    void (*interleave)(const uint32_t* const* planes, int components, size_t count, void* out, bool bypassCache);
    void (*finishStreaming)();
};

}  // namespace lanegl
