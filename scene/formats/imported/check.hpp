#pragma once

#include "formats/imported/message.hpp"

namespace lanegl::scene::imported {

// A damaged file may have corrupted the importer's memory, so nothing in its answer is trusted. Throws unless the
// indices between its lists are in range, its accessors lie in their buffers, and it is within the limits.
void checkImport(const Import& import);

}  // namespace lanegl::scene::imported
