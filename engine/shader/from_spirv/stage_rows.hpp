// Which of a batch's rows a shader's inputs and outputs are.
#pragma once

#include <vector>

#include "shader/common/spirv_module.hpp"
#include "shader/linked_program.hpp"

namespace lanegl::jit {

// The row of each word of an input or output variable. Empty if the variable is linked to nothing.
std::vector<int> variableRows(const LinkedProgram& program, Stage stage, const spirv::Module& module,
                              spirv::Id variable);

// The output rows that every call must write, or that a geometry shader writes for every vertex.
std::vector<int> outputRows(const LinkedProgram& program, Stage stage);

}  // namespace lanegl::jit
