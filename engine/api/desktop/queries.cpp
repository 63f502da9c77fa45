// Queries and conditional rendering.
#include "desktop/parts.hpp"

namespace lanegl::desktop {

std::vector<EntryPoint> queryEntryPoints() { return {}; }

}  // namespace lanegl::desktop
