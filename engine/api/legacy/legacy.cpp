#include "legacy/legacy.hpp"

#include "desktop/desktop_state.hpp"

namespace lanegl::legacy {

std::shared_ptr<es::EsState> makeState(std::shared_ptr<core::ShareGroup> group, const es::Attributes& attributes) {
    return std::make_shared<desktop::DesktopState>(core::glLegacy, std::move(group), attributes);
}

std::span<const es::EntryPointTable> entryPointTables() { return {}; }

}  // namespace lanegl::legacy
