// The fixed-function subset, as the driver sees it.
#pragma once

#include <memory>
#include <span>

#include "es/entry_point.hpp"

namespace lanegl::legacy {

std::shared_ptr<es::EsState> makeState(std::shared_ptr<core::ShareGroup> group, const es::Attributes& attributes);

// A row replaces that of the core profile with the same name.
std::span<const es::EntryPointTable> entryPointTables();

}  // namespace lanegl::legacy
