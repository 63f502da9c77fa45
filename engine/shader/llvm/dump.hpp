#pragma once

#include <span>
#include <string>

#include "shader/ir/plan.hpp"

namespace llvm {
class Module;
class TargetMachine;
}  // namespace llvm

namespace lanegl::jit {

// Writes program_N.ir, .ll and .s, for the Nth program of this process. A failure is told on standard error.
void dump(const std::string& folder, std::span<const Plan> plans, std::span<const char* const> titles,
          const llvm::Module& module, llvm::TargetMachine& machine);

}  // namespace lanegl::jit
