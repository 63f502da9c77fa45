#pragma once

#include <optional>

#include "kernels/blend/blend.hpp"

namespace lanegl {

// Blending that adds, by factors which depend on nothing but the source's alpha.
struct AlphaBlend {
    struct Factor {
        float base, slope;
    };
    std::array<Factor, 2> source, destination;  // for colour, and for alpha
    TexelWords changedBits;

    // Empty unless the state has this form, and the kernel knows the format.
    static std::optional<AlphaBlend> of(const BlendState& state, const TexelFormat& format,
                                        const TexelWords& changedBits);
};

struct AlphaBlendKernels {
    // Blends a batch of shaded quads, which are in drawing order and may overlap.
    void (*blend)(const TilePlanes& tile, const AlphaBlend& blend, const Fragments& quads, const Row* rgba,
                  const Row& coverage);
};

}  // namespace lanegl
