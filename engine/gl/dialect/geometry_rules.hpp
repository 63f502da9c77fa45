// Rules of drawing modes and transform feedback.
#pragma once

#include "gl/dialect/rules.hpp"

namespace lanegl::core::rule {

inline constexpr Rule adjacencyModes{inDesktop};
inline constexpr Rule feedbackRecordsIndices{inDesktop};
// Otherwise a draw records the primitives that fit, and leaves out the rest.
inline constexpr Rule feedbackMustFit{allBut(inDesktop)};

}  // namespace lanegl::core::rule
