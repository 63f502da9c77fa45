// What the levels of an ETC1S image share (KTX 2.0, "BasisLZ Global Data").
#pragma once

#include "image/ktx2/container.hpp"
#include "image/ktx2/huffman.hpp"

namespace lanegl::scene::image::ktx2 {

// The codes in which slices are written.
struct SliceCodes {
    HuffmanCode predictions, endpointDeltas, selectors, selectorRuns;
    uint32_t historySize;
};

struct Codebooks {
    std::vector<std::array<File, 2>> slices;  // colour and alpha, for each level
    std::vector<Etc1sPalette> palettes;       // one for each endpoint
    std::vector<uint32_t> selectors;
    SliceCodes codes;
};

Codebooks readCodebooks(const Container& container);

}  // namespace lanegl::scene::image::ktx2
