#pragma once

#include <memory>

#include "shader/jit/routine.hpp"
#include "shader/linked_program.hpp"

namespace lanegl::jit {

// One stage's SPIR-V as a routine, with every call inlined and short loops unrolled.
std::unique_ptr<Routine> translate(const LinkedProgram& program, Stage stage);

// Throws a glsl::Refusal if a stage passes one of the size limits that only translating it can measure.
void checkSize(const LinkedProgram& program);

}  // namespace lanegl::jit
