#include <algorithm>
#include <string_view>

#include "kernels/basis/rows.hpp"
#include "kernels/simd/permute.hpp"
#include "kernels/texel/partitioned_blocks.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

// A vector of the block's texels, from the given one on.
[[gnu::always_inline]] inline Uints texelsOf(const Etc1sRow& row, Etc1sBlock block, int first) {
    const Etc1sPalette& palette = row.palettes[block.endpoint];
    const Uints selectors = row.selectors[block.selector] >> 2 * first;
    const auto isClear = [&](int bit) {
        return (selectors & byLane<Uints>([&](int lane) { return 1u << (2 * lane + bit); })) == Uints(0);
    };
    return choose(isClear(1), choose(isClear(0), Uints(palette[0]), Uints(palette[1])),
                  choose(isClear(0), Uints(palette[2]), Uints(palette[3])));
}

void decodeEtc1sRow(const Etc1sRow& row, const BlockRowTarget& to) {
    writeBlockRow<1>(to.width, to.height, to.first, to.rowBytes, [row](size_t block, uint32_t* texels) {
#pragma GCC unroll 4
        for (int first = 0; first < blockTexels; first += lanes) {
            Uints rgba = texelsOf(row, row.color[block], first);
            if (row.alpha) rgba &= texelsOf(row, row.alpha[block], first) << 16 | 0x00ffffff;
            store(texels + first, rgba);
        }
    });
}

void mapChannels(ChannelMapping mapping, const BlockRowTarget& texels) {
    constexpr uint8_t zero = 0x80;
    const auto sources = tabulate<uint8_t, 4 * lanes>([&](int byte) {
        const size_t channel = std::string_view("rgba").find(mapping[byte % 4]);
        return channel == std::string_view::npos ? zero : byte % 16 / 4 * 4 + channel;
    });
    uint32_t ones = 0;
    for (int channel = 0; channel < 4; ++channel) ones |= mapping[channel] == '1' ? 0xffu << 8 * channel : 0;
    const auto mapVector = [&](std::byte* at) { store(at, shuffleQuadBytes(load<Uints>(at), sources) | ones); };

    const size_t bytes = size_t(texels.width) * 4, left = bytes % sizeof(Uints);
    for (int y = 0; y < texels.height; ++y) {
        std::byte* const row = texels.first + y * texels.rowBytes;
        for (size_t at = 0; at < bytes - left; at += sizeof(Uints)) mapVector(row + at);
        std::byte last[sizeof(Uints)]{};
        std::copy_n(row + bytes - left, left, last);
        mapVector(last);
        std::copy_n(last, left, row + bytes - left);
    }
}

}  // namespace
}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA

template <>
const lanegl::BasisKernels& lanegl::kernelsBuiltFor<lanegl::BasisKernels, lanegl::simd::isa>() {
    static constexpr BasisKernels table = {simd::decodeUastcRow, simd::decodeEtc1sRow, simd::mapChannels};
    return table;
}
