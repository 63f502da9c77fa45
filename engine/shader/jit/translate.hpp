#pragma once

#include <memory>

#include "shader/jit/routine.hpp"
#include "shader/linked_program.hpp"

namespace lanegl::jit {

// One stage's SPIR-V as a routine, with every call inlined and short loops unrolled.
std::unique_ptr<Routine> translate(const LinkedProgram& program, Stage stage);

}  // namespace lanegl::jit
