#pragma once

#include "cli/model/model.hpp"

namespace lanegl::cli {

// The checks that are the same for every format: of accessors, indices and the hierarchy.
void checkModel(const Model& model);

}  // namespace lanegl::cli
