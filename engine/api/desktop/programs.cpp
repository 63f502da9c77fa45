// Shaders and programs.
#include "desktop/parts.hpp"

namespace lanegl::desktop {

bool* programCapability(ContextState&, GLenum) { return nullptr; }

OptionalValue programParameter(ContextState&, GLenum) { return {}; }

std::vector<EntryPoint> programEntryPoints() { return {}; }

}  // namespace lanegl::desktop
