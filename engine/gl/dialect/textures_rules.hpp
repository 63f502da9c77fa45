#pragma once

#include "gl/dialect/rules.hpp"

namespace lanegl::core::rule {

// As OES_depth_texture and WEBGL_depth_texture have it.
inline constexpr Rule unsizedDepthIsLuminance{allBut(inDesktop)};
// Otherwise depth of a sized format is filtered only when it is compared.
inline constexpr Rule filtersAllDepth{inDesktop};
// A texture of one row that repeats in t is read as a 1D texture, which is faster. Its sums round differently.
inline constexpr Rule singleRowsClamp{inDesktop};
// generateMipmap also takes depth, compressed formats and those that cannot be rendered to.
inline constexpr Rule mipmapsAllThatFilters{inDesktop};

}  // namespace lanegl::core::rule
