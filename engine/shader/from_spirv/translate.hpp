#pragma once

#include <memory>

#include "shader/ir/routine.hpp"
#include "shader/linked_program.hpp"

namespace lanegl::jit {

// The stages as routines, with every call inlined and short loops unrolled.
// Throws a glsl::CompileError if the program passes one of the size limits that only translating it can measure.
std::shared_ptr<const TranslatedProgram> translate(const LinkedProgram& program);

}  // namespace lanegl::jit
