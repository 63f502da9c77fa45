// Rasterization and blending.
#include "desktop/parts.hpp"

namespace lanegl::desktop {

bool* rasterCapability(ContextState&, GLenum) { return nullptr; }

OptionalValue rasterParameter(ContextState&, GLenum) { return {}; }

std::vector<EntryPoint> rasterEntryPoints() { return {}; }

}  // namespace lanegl::desktop
