// Framebuffers, and reading pixels from them.
#include "desktop/parts.hpp"

namespace lanegl::desktop {

bool* framebufferCapability(ContextState&, GLenum) { return nullptr; }

OptionalValue framebufferParameter(ContextState&, GLenum) { return {}; }

std::vector<EntryPoint> framebufferEntryPoints() { return {}; }

}  // namespace lanegl::desktop
