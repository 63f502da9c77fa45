// Turns the 4x4 blocks of Basis Universal's two formats into RGBA8.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/isa.hpp"

namespace lanegl {

inline constexpr size_t uastcBlockBytes = 16;

// Where a row of blocks goes. Texels beyond these sizes are dropped.
struct BlockRowTarget {
    std::byte* first;
    size_t rowBytes;
    int width, height;
};

// The colours that a selector chooses between, darkest first.
using Etc1sPalette = std::array<uint32_t, 4>;

// Indices into the two codebooks.
struct Etc1sBlock {
    uint16_t endpoint, selector;
};

struct Etc1sRow {
    const Etc1sPalette* palettes;
    const uint32_t* selectors;  // two bits for each texel, row by row
    const Etc1sBlock* color;
    const Etc1sBlock* alpha;  // whose green is taken; null if the row is opaque
};

// For red, green, blue and alpha, one of "rgba01".
using ChannelMapping = std::array<char, 4>;

struct BasisKernels {
    // An invalid block is magenta.
    void (*decodeUastc)(const std::byte* blocks, const BlockRowTarget& to);
    void (*decodeEtc1s)(const Etc1sRow& row, const BlockRowTarget& to);
    void (*mapChannels)(ChannelMapping mapping, const BlockRowTarget& texels);
};

}  // namespace lanegl
