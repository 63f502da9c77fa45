#pragma once

#include "cli/batch/options.hpp"

namespace lanegl::cli {

// Draws the inputs, which are sorted by name, and returns how many failed. Each failure has been reported by then.
// Throws if the run as a whole cannot go on. The calling process must have no other thread.
size_t runBatch(std::vector<Input> inputs, const BatchOptions& options);

}  // namespace lanegl::cli
