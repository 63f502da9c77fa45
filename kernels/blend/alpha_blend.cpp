#include "kernels/blend/alpha_blend.hpp"

namespace lanegl {
namespace {

std::optional<AlphaBlend::Factor> factorOf(GLenum factor) {
    switch (factor) {
        case GL_ZERO: return {{0, 0}};
        case GL_ONE: return {{1, 0}};
        case GL_SRC_ALPHA: return {{0, 1}};
        case GL_ONE_MINUS_SRC_ALPHA: return {{1, -1}};
        default: return std::nullopt;
    }
}

}  // namespace

std::optional<AlphaBlend> AlphaBlend::of(const BlendState& state, const TexelFormat& format,
                                         const TexelWords& changedBits) {
    if (format.name != GL_RGBA8 && format.name != GL_RGB8 && format.name != GL_SRGB8_ALPHA8 &&
        format.name != GL_RGBA16F)
        return std::nullopt;
    AlphaBlend blend{.changedBits = changedBits};
    // Padding stays as it is.
    const BlendFunction alpha = format.isPadded() ? BlendFunction{GL_FUNC_ADD, GL_ZERO, GL_ONE} : state.alpha;
    for (int i = 0; const BlendFunction& function : {state.color, alpha}) {
        const auto source = factorOf(function.source), destination = factorOf(function.destination);
        if (function.equation != GL_FUNC_ADD || !source || !destination) return std::nullopt;
        blend.source[i] = *source;
        blend.destination[i++] = *destination;
    }
    return blend;
}

}  // namespace lanegl
