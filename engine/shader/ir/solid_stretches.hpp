// A full-screen pass over a plain background gives every pixel of a batch the same texels. So a long stretch of
// arithmetic on few values first looks whether each is the same in all lanes. If so it runs on one vector, which is
// then copied.
#pragma once

#include "shader/ir/plan.hpp"

namespace lanegl::jit {

// Sets `solidStretches` of a fragment shader.
void findSolidStretches(Plan& shader);

}  // namespace lanegl::jit
