// Where desktop OpenGL treats formats and framebuffers differently.
#pragma once

#include "gl/dialect/rules.hpp"

namespace lanegl::core::rule {

// Every format of red, green, blue and alpha, but RGB9_E5.
inline constexpr Rule rendersToEveryFormat{inDesktop};
inline constexpr Rule filterableDepth{inDesktop};
// Whatever the texture's other levels are.
inline constexpr Rule attachesAnyLevel{inDesktop};
inline constexpr Rule multisampledIntegers{inDesktop};
// Otherwise more than MAX_SAMPLES is INVALID_OPERATION, as too many for the format.
inline constexpr Rule sampleLimitIsOfValues{inDesktop};
// A renderbuffer with no storage reports RGBA, and not RGBA4.
inline constexpr Rule unsizedInitialRenderbuffers{inDesktop};
// A buffer takes the bits of a clear colour of another type, as EXT_texture_integer needs.
inline constexpr Rule clearsWithAnyType{inDesktop};
// A blit may stay within an image, write samples, and resolve to another place or format. Of a depth-stencil format,
// only the aspect that it moves must match.
inline constexpr Rule generalBlits{inDesktop};

}  // namespace lanegl::core::rule
