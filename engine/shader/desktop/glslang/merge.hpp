// Linking within a stage: what its shader objects must agree on.
#pragma once

#include "shader/desktop/glslang/unit.hpp"
#include "shader/parse/declarations.hpp"

namespace lanegl::glsl::desktop {

// A geometry shader's layout, and gl_FragCoord's.
void mergeLayouts(const Units& units, Declarations& declarations);

// One symbol for each global, with what any of the units says of its sizes, location and initial value.
std::vector<TIntermSymbol*> mergeGlobals(const Units& units);

// A fragment shader writes gl_FragColor, gl_FragData or outputs of its own.
void checkColorOutputs(const Units& units);

void checkRecursion(const Units& units);

// The initializers of the globals, main, and the functions that they reach.
std::vector<TIntermNode*> reachableCode(const Units& units);

}  // namespace lanegl::glsl::desktop
