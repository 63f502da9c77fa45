#pragma once

#include "cli/model/model.hpp"
#include "cli/model/source.hpp"

namespace lanegl::cli::pack {

// A layout file and its .bin file, named by either, as a model in a plain two-sided material.
Model read(Source& source);

}  // namespace lanegl::cli::pack
